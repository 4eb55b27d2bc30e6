// Scoring into a scratch folder, and opening the report in the Chromium that is on the PATH.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const EXAMPLE = ["reference", "careful.tsv", "hasty.tsv"].map((name) =>
  join(ROOT, "refs/example", name),
);
const PROGRAM = process.env.ORTHOFOLD ?? join(ROOT, "build/orthofold");

const scratch = mkdtempSync(join(tmpdir(), "orthofold-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function launch() {
  const executablePath = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) {
    throw new Error("Chromium is not on the PATH. On Debian, install the package chromium.");
  }
  return chromium.launch({ executablePath });
}

/** Writes objects as JSON Lines, and returns the path. */
export function transcript(name, rows) {
  const path = join(mkdtempSync(join(scratch, "input-")), `${name}.jsonl`);
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return path;
}

export function run(...words) {
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" });
}

export function score(...words) {
  const folder = join(mkdtempSync(join(scratch, "output-")), "results");
  run("score", ...words, "--out", folder);
  return {
    url: pathToFileURL(join(folder, "report.html")).href,
    summary: JSON.parse(readFileSync(join(folder, "summary.json"), "utf8")),
  };
}
