// What the user has given: files, answers and options. Every command is made from it.
import { stopAll } from "./engine.js";
import { renamed } from "./picking.js";
/** @import {Job, Option, Outcome, Refusal} from "../messages.js" */
/** @import {Source} from "./picking.js" */

export const work = {
  /** @type {Source | null} */
  reference: null,
  /** @type {Source[]} */
  outputs: [],
  /** @type {boolean | null} whether the outputs are the parts of one system, once the user has said */
  areParts: null,
  /** @type {Source | null} */
  audio: null,
  /** @type {Map<string, string[]>} by name; a switch that is on has the empty value */
  options: new Map(),
  /** @type {Map<string, Source[]>} the files that an option names, by that option */
  optionFiles: new Map(),
  /** @type {Map<string, Refusal>} the question that an option answered, by that option */
  questions: new Map(),
  /** @type {Source | null} a profile that adds the accepted rules to the one in `options` */
  mended: null,
  /** @type {Record<string, Option[]>} what each command takes */
  optionTable: {},
  /** @type {{outcome: Outcome, report?: Blob} | null} null when out of date */
  scored: null,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher is called after each change */
export function watch(watcher) {
  watchers.push(watcher);
}

/** No figure outlives what it was computed from. */
export function changed() {
  stopAll();
  work.scored = null;
  watchers.forEach((watcher) => watcher());
}

/** @param {string} name */
export function forgetOption(name) {
  work.options.delete(name);
  work.optionFiles.delete(name);
  work.questions.delete(name);
  if (name === "profile" || name === "model") {
    work.mended = null;
  }
}

/**
 * @param {string} name
 * @param {string[]} values none forgets the option
 * @param {Source[]} files
 */
export function setOption(name, values, files = []) {
  forgetOption(name);
  if (values.length) {
    work.options.set(name, values);
    work.optionFiles.set(name, files);
  }
}

/**
 * An answer about one file need not hold for the next, so the question is asked again.
 * @param {(option: string) => boolean} stays
 */
export function forgetAnswers(stays = () => false) {
  [...work.questions.keys()].filter((name) => !stays(name)).forEach(forgetOption);
}

/** The names of what the page writes itself. */
const RESERVED = /^(results|learned|accepted.*|suggested.*|checked\.csv|pairs\.csv|output)$/;

/**
 * Moves a source into a numbered folder if its name is taken. The same file or folder may serve
 * twice under its name, as one spreadsheet may hold both texts.
 * @param {Source} source
 */
export function withFreeName(source) {
  const used = [...allFiles()];
  /** @param {string} name */
  const isTaken = (name) => {
    const there = used.filter(
      ([path]) => path === name || path.startsWith(`${name}/`) || name.startsWith(`${path}/`),
    );
    const isSame =
      there.length === source.files.size &&
      there.every(([path, file]) => file === source.files.get(path));
    return RESERVED.test(name) || (there.length > 0 && !isSame);
  };
  let name = source.name;
  for (let copy = 2; isTaken(name); copy++) {
    name = `${copy}/${source.name}`;
  }
  return renamed(source, name);
}

/**
 * One folder that holds them all.
 * @param {Source[]} sources
 * @param {string} name
 * @returns {Source}
 */
export function gathered(sources, name) {
  const moved = sources.map((source) => renamed(source, `${name}/${source.name}`));
  return { name, files: new Map(moved.flatMap(({ files }) => [...files])) };
}

/** More systems than these are seldom compared at once. */
const MOST_SYSTEMS = 12;
const stemOf = (/** @type {string} */ path) => path.replace(/.*\//, "").replace(/\..*/, "");

/** Unless the user has said otherwise, they are if they are many, or named as the reference's files. */
export function outputsAreParts() {
  const stems = new Set([...(work.reference?.files.keys() ?? [])].map(stemOf));
  const files = work.outputs.filter(({ name, files: own }) => own.has(name));
  const named = new Set(files.map(({ name }) => stemOf(name)).filter((stem) => stems.has(stem)));
  return work.areParts ?? (named.size > 1 || files.length > MOST_SYSTEMS);
}

/** The outputs, as one source for each system. */
export function systems() {
  return outputsAreParts() && work.outputs.length > 1
    ? [gathered(work.outputs, "output")]
    : work.outputs;
}

/** @returns {Map<string, Blob>} */
export function allFiles() {
  const { reference, audio, optionFiles, mended } = work;
  const sources = [
    reference,
    ...work.outputs,
    ...systems(),
    audio,
    mended,
    ...[...optionFiles.values()].flat(),
  ];
  return new Map(sources.flatMap((source) => [...(source?.files ?? [])]));
}

/**
 * @param {string} command
 * @param {string} name
 */
export function findOption(command, name) {
  return work.optionTable[command]?.find((option) => option.name === name);
}

/** A path that starts with a dash would be taken for an option, or for standard input. */
const asWord = (/** @type {string} */ path) => (path.startsWith("-") ? `./${path}` : path);

/**
 * A command with those of the user's options that it takes.
 * @param {string} command
 * @param {(Source | null)[]} sources its arguments
 * @param {Record<string, string | null>} overruling more options; null leaves one out
 * @param {Map<string, Blob>} moreFiles
 * @returns {Job}
 */
export function jobFor(command, sources, overruling = {}, moreFiles = new Map()) {
  const values = new Map(work.options);
  const given = { audio: work.audio?.name, profile: work.mended?.name, ...overruling };
  for (const [name, value] of Object.entries(given)) {
    if (value === null) {
      values.delete(name);
    } else if (value !== undefined) {
      values.set(name, [value]);
    }
  }
  const options = [...values]
    .filter(([name]) => findOption(command, name))
    .flatMap(([name, all]) => all.map((value) => /** @type {[string, string]} */ ([name, value])));
  return {
    command,
    arguments: sources.flatMap((source) => (source ? [asWord(source.name)] : [])),
    options,
    files: new Map([...allFiles(), ...moreFiles]),
  };
}
