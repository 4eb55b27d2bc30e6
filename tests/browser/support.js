// Scoring into a scratch folder, and finding the browsers on the PATH.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const EXAMPLE = ["reference", "careful.tsv", "hasty.tsv"].map((name) =>
  join(ROOT, "refs/example", name),
);
export const PROGRAM = process.env.ORTHOFOLD ?? join(ROOT, "build/orthofold");

const scratch = mkdtempSync(join(tmpdir(), "orthofold-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function findBrowser(...names) {
  const found = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) {
    throw new Error(`${names[0]} is not on the PATH. Run: sh tools/setup.sh install browser`);
  }
  return found;
}

export function newFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

export function launch(...args) {
  return chromium.launch({
    args,
    executablePath: findBrowser("chromium", "chromium-browser", "google-chrome"),
  });
}

/** Writes objects as JSON Lines, and returns the path. */
export function transcript(name, lines) {
  const path = join(mkdtempSync(join(scratch, "input-")), `${name}.jsonl`);
  writeFileSync(path, lines.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return path;
}

export function run(...words) {
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" });
}

export function score(...words) {
  const folder = join(mkdtempSync(join(scratch, "output-")), "results");
  run("score", ...words, "--out", folder);
  return {
    folder,
    url: pathToFileURL(join(folder, "report.html")).href,
    summary: JSON.parse(readFileSync(join(folder, "summary.json"), "utf8")),
  };
}

/** Segments u1, u2 and so on, of whom the first two are speaker A's. A null is left out. */
export function rows(texts) {
  return texts.flatMap((text, at) =>
    text === null ? [] : [{ id: `u${at + 1}`, speaker: at < 2 ? "A" : "B", text }],
  );
}

export function scoreTexts(reference, hypothesis, ...options) {
  return score(
    transcript("ref", rows(reference)),
    transcript("system", rows(hypothesis)),
    ...options,
  );
}

export function scoreSmall() {
  return score(
    transcript("ref", rows(["the cat sat down", "one two three", "a b c d e f", "Green tea"])),
    transcript("first", rows(["the hat sat down", "one two three", "b c x e f g", "red wine"])),
    transcript("second", rows(["the cat sat down", "one", "a b c d e f", null])),
  );
}

/** A call of 14,000 words w0, w1 and so on. One system has x for every fifth, and one is right. */
export function scoreLong() {
  const words = Array.from({ length: 14000 }, (_, at) => `w${at}`);
  const wrong = words.map((word, at) => (at % 5 === 4 ? `x${at}` : word));
  return score(
    transcript("ref", rows([words.join(" ")])),
    transcript("wrong", rows([wrong.join(" ")])),
    transcript("right", rows([words.join(" ")])),
  );
}

/** A new folder with a silent WAV file of that many seconds for each name. */
export function audioFolder(files) {
  const folder = mkdtempSync(join(scratch, "my #1 audio-"));
  for (const [name, seconds] of Object.entries(files)) {
    const wav = Buffer.alloc(44 + 16000 * seconds);
    wav.write("RIFF....WAVEfmt ....................data");
    const fields = {
      4: wav.length - 8,
      16: 16,
      20: 0x10001,
      24: 8000,
      28: 16000,
      32: 0x100002,
      40: wav.length - 44,
    };
    Object.entries(fields).forEach(([at, value]) => wav.writeUInt32LE(value, Number(at)));
    writeFileSync(join(folder, name), wav);
  }
  return folder;
}

/**
 * Serves a report and its audio on loopback, without byte ranges. `refuses` may hang up on a request.
 * `requests` has the path of each.
 */
export async function serve(context, { folder }, refuses = () => false) {
  const requests = [];
  const server = createServer((request, response) => {
    const path = join(scratch, decodeURIComponent(request.url));
    requests.push(path);
    if (refuses(request)) {
      request.destroy();
    } else {
      response.statusCode = existsSync(path) ? 200 : 404;
      response.end(existsSync(path) ? readFileSync(path) : "");
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  const page = `${relative(scratch, folder)}/report.html`;
  return { url: `http://127.0.0.1:${server.address().port}/${page}`, requests };
}

/** Four clips of a recording of 30 s. The third is past its end, and the last runs over it. */
export function scoreRecording() {
  const timed = [
    [0, 20],
    [21, 21.5],
    [40, 41],
    [29.7, 32],
  ].map(([start, end], at) => ({
    id: `u${at + 1}`,
    recording: "چیرۆک 50%?",
    start,
    end,
    text: "a b",
  }));
  const audio = audioFolder({ "چیرۆک 50%?.wav": 30 });
  const hypothesis = transcript("hyp", rows(["a", "a", "a", "a"]));
  return { audio, ...score(transcript("ref", timed), hypothesis, "--audio", audio) };
}
