// What the page and its worker send each other.

/**
 * @typedef {object} Job one command, with its options as name and value; a switch's value is empty
 * @property {string} command
 * @property {string[]} arguments
 * @property {[string, string][]} options
 * @property {Map<string, Blob>} files by their paths
 *
 * @typedef {{option: string, value: string, sample: string}} Choice
 * @typedef {{cause: string, choices: Choice[], file: string, line: number}} Refusal as an of_error
 *
 * @typedef {object} Outcome
 * @property {any} [result] what the command prints under --json
 * @property {Refusal} [refusal] in its place
 * @property {string} text what it prints otherwise
 * @property {string[]} warnings
 * @property {Map<string, Blob>} written
 *
 * @typedef {{task: string, share: number}} Progress
 *
 * @typedef {object} Option as an of_option
 * @property {string} name
 * @property {string} value
 * @property {string} group
 * @property {string} help
 * @property {boolean} repeats
 * @property {"switch" | "text" | "path" | "count" | "number"} takes
 */

/** The commands that the page runs. */
export const COMMANDS = ["score", "inspect", "verify", "audit", "sample", "learn", "tables"];

/** Where a job runs, among the files that it is given. */
export const WORKING_FOLDER = "files";

/** @param {string} path gives its names from the root, with no "." or ".." */
export function partsOf(path) {
  const parts = path.startsWith("/") ? [] : [WORKING_FOLDER];
  for (const part of path.split("/")) {
    if (part === "..") {
      parts.pop();
    } else if (part && part !== ".") {
      parts.push(part);
    }
  }
  return parts;
}

/**
 * A fault that the library could not report itself, as a refusal.
 * @param {unknown} error
 * @returns {Outcome}
 */
export function failure(error) {
  const message = error instanceof Error ? error.message : String(error);
  const cause = /memory|allocation/i.test(message)
    ? "The browser ran out of memory. Your files, answers and typed work are still here. Close " +
      "other tabs, score fewer files at a time, or use the orthofold command, which can hold more."
    : `The work stopped unexpectedly (${message}). Your files, answers and typed work are still here.`;
  const refusal = { cause, choices: [], file: "", line: 0 };
  return { refusal, text: "", warnings: [], written: new Map() };
}
