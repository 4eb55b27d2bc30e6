// Hearing a segment from report.html.
import assert from "node:assert/strict";
import { readFileSync, renameSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { isInSight, open, press, search, texts } from "./reader.js";
import {
  audioFolder,
  rows,
  score,
  scoreRecording,
  scoreTexts,
  serve,
  transcript,
} from "./support.js";

/** Presses Play, waits until it has stopped, and gives the link and the seconds that were played. */
async function hear(page, id) {
  await page.evaluate(() => {
    window.heard = null;
    const note = ({ target }) => (window.heard ??= { audio: target, start: target.currentTime });
    document.addEventListener("play", note, { capture: true });
  });
  await press(page, `Play ${id}`);
  await page.waitForFunction(() => window.heard?.audio.paused);
  return page.evaluate(() => {
    const { audio, start } = window.heard;
    return [decodeURIComponent(audio.getAttribute("src")), start, audio.currentTime];
  });
}

test("a segment plays its clip of the recording, which is linked and not copied", async (context) => {
  const scored = scoreRecording();
  const page = await open(context, scored);
  const [link, start, end] = await hear(page, "u2");
  assert.equal(link, relative(scored.folder, join(scored.audio, "چیرۆک 50%?.wav")));
  assert.ok(start >= 21 && end > 21.49 && end < 30, `${start} to ${end}`);
  assert.deepEqual(
    readdirSync(scored.folder, { recursive: true }).filter((name) => /wav$/.test(name)),
    [],
  );
  assert.ok(
    !readFileSync(join(scored.folder, "report.html"), "utf8").includes(dirname(scored.audio)),
  );
  assert.deepEqual(
    await texts(page, '.toggle[aria-expanded="true"], .segment .warning:visible'),
    [],
  );
});

test("the reader can choose the folder of audio that the links do not lead to", async (context) => {
  const scored = scoreRecording();
  const moved = `${scored.audio} moved`;
  renameSync(scored.audio, moved);
  const expected = ["Failed to load resource: net::ERR_FILE_NOT_FOUND"];
  const page = await open(context, scored, { expected });
  await press(page, "Play u2");
  await page.getByLabel("Choose the folder of the audio").setInputFiles(moved);
  await page.waitForFunction(() => document.querySelector("audio")?.currentTime > 21);
});

test("playing stops on a second press, and L plays the open segment", async (context) => {
  const page = await open(context, scoreRecording());
  await press(page, "u1");
  await page.keyboard.press("l");
  await press(page, "Stop u1");
  assert.equal(await page.locator("audio").count(), 0);
  await press(page, "Play u1");
  await page.waitForFunction(() => document.querySelector("audio").currentTime > 0);
  await hear(page, "u2");
  assert.equal(await page.getByRole("button", { name: /^Stop/ }).count(), 0);
});

test("clips named by id or by a column play whole, and a segment without one says so", async (context) => {
  const audio = audioFolder({ "u1.wav": 0.25, "other.wav": 0.5 });
  const lines = rows(["a", "b", "c"]);
  const reference = transcript(
    "ref",
    lines.map((line, at) => ({ ...line, audio: ["", "clips/other.wav", ""][at] })),
  );
  const page = await open(context, score(reference, transcript("hyp", lines), "--audio", audio));
  assert.equal((await hear(page, "u1"))[2], 0.25);
  assert.equal((await hear(page, "u2"))[2], 0.5);
  assert.deepEqual(await texts(page, ".segment .id"), ["u1", "u2", "u3no audio"]);
});

test("a segment without audio names the files that were looked for", async (context) => {
  const reference = transcript("ref", [{ id: "u1", audio: "private/<b>take.wav", text: "a" }]);
  const audio = audioFolder({ "other.wav": 0.5 });
  const page = await open(
    context,
    score(reference, transcript("hyp", rows(["a"])), "--audio", audio),
  );
  assert.match((await texts(page, ".sought"))[0], /named <b>take\.wav or u1$/);
});

test("from a server without byte ranges, only the right clip sounds", async (context) => {
  const served = await serve(context, scoreRecording());
  const page = await open(context, served);
  const [, start, end] = await hear(page, "u2");
  assert.ok(start >= 21 && start < 21.3 && end > 21.49 && end < 23, `${start} to ${end}`);
  const requests = served.requests.length;
  assert.ok((await hear(page, "u4"))[1] >= 29.7);
  assert.equal(served.requests.length, requests);
});

test("when the server does not give the whole file either, nothing sounds and it says why", async (context) => {
  const isFetch = ({ headers }) => headers["sec-fetch-dest"] === "empty";
  const served = await serve(context, scoreRecording(), isFetch);
  const expected = ["Failed to load resource: net::ERR_EMPTY_RESPONSE"];
  const page = await open(context, served, { expected });
  await page.evaluate(() => document.addEventListener("play", () => (window.played = true), true));
  await press(page, "Play u2");
  assert.match(
    await page.getByRole("alert").textContent(),
    /wav cannot be played from this segment's start/,
  );
  assert.equal(await page.evaluate(() => window.played), undefined);
});

test("from a server, a file that has gone is told from one that cannot be played", async (context) => {
  const scored = scoreRecording();
  const file = join(scored.audio, "چیرۆک 50%?.wav");
  const served = await serve(context, scored);
  const gone = "Failed to load resource: the server responded with a status of 404 (Not Found)";
  for (const [spoil, message, expected] of [
    [() => writeFileSync(file, "no sound"), /wav is in a format that this browser cannot play/, []],
    [() => rmSync(file), /wav cannot be found: the server answers 404/, [gone, gone]],
  ]) {
    spoil();
    const page = await open(context, served, { expected });
    await press(page, "Play u2");
    assert.match(await page.getByRole("alert").textContent(), message);
  }
});

test("playing can be stopped when its row has gone", async (context) => {
  const page = await open(context, scoreRecording(), { width: 360 });
  for (const stop of [() => press(page, "Stop playing u1"), () => page.keyboard.press("Escape")]) {
    await search(page, "");
    await press(page, "Play u1");
    await search(page, "u2");
    assert.ok(await isInSight(page, ".stop"));
    assert.equal(await page.locator("audio").count(), 1);
    await stop();
    assert.equal(await page.locator("audio, .stop:visible").count(), 0);
  }
});

test("it says when the file is too short, is no audio, or has gone", async (context) => {
  const scored = scoreRecording();
  const file = join(scored.audio, "چیرۆک 50%?.wav");
  const expected = ["Failed to load resource: net::ERR_FILE_NOT_FOUND"];
  for (const [spoil, id, message, options] of [
    [() => {}, "u3", /50%\?\.wav ends before this segment starts/],
    [() => {}, "u4", /50%\?\.wav ends 2\.0 s before this segment does/],
    [() => writeFileSync(file, "no sound"), "u1", /50%\?\.wav cannot be found .* cannot play it/],
    [() => rmSync(file), "u1", /50%\?\.wav cannot be found/, { expected }],
  ]) {
    spoil();
    const page = await open(context, scored, options);
    await press(page, `Play ${id}`);
    assert.match(await page.getByRole("alert").textContent(), message);
  }
});

test("without --audio there is no button", async (context) => {
  const page = await open(context, scoreTexts(["a"], ["b"]));
  assert.deepEqual(await texts(page, ".segment .id button"), ["u1"]);
});
