// The page, files to give it, and what the native program makes of the same files.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { PROGRAM, ROOT, newFolder, run } from "../support.js";

export const PAGE = pathToFileURL(process.env.PAGE ?? join(ROOT, "build/web/orthofold.html")).href;
export const example = (name) => join(ROOT, "refs/example", name);
export const [SOURCE, CAREFUL, HASTY] = ["source.tsv", "careful.tsv", "hasty.tsv"].map(example);
export const [STORY, WHISPER] = ["story.eaf", "story.json"].map(example);

/** The example's correct texts in Arabic script, by their ids. */
export const CORRECT = new Map(
  readFileSync(example("correct.tsv"), "utf8")
    .split("\n")
    .map((line) => line.split("\t")),
);

/** Writes the files into a new folder, and gives the function that finds them. */
export function files(contents) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = "") => join(folder, name);
}

export const tsv = (...texts) =>
  `id\ttext\n${texts.map((text, at) => `u${at + 1}\t${text}\n`).join("")}`;

export const native = (...words) => JSON.parse(run(...words, "--json"));

/** Each system's WER and CER, as the native program prints them. */
export function nativeRates(...words) {
  return [...run("score", ...words).matchAll(/: WER ([\d.]+%).*?CER\s([\d.]+%)/gs)].flatMap(
    (found) => found.slice(1),
  );
}

/** Unpacks with Python's reader, and gives the one folder inside. */
export function unpack(archive) {
  const folder = newFolder();
  execFileSync("python3", ["-m", "zipfile", "-e", archive, folder]);
  return join(folder, "orthofold-results");
}

/** Runs a command that the page shows. */
export function shell(command, cwd) {
  const env = { ...process.env, PATH: `${dirname(PROGRAM)}:${process.env.PATH}` };
  return execFileSync("sh", ["-c", command], { cwd, env, encoding: "utf8", stdio: "pipe" });
}
