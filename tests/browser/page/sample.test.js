// Checking a sample, and teaching a spelling.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import { audioFolder, launch, run } from "../support.js";
import { CORRECT, HASTY, SOURCE, STORY, WHISPER, files, native, nativeRates } from "./inputs.js";
import { open } from "./visitor.js";

const browser = await launch();
after(() => browser.close());

const field = (user) => user.page.locator("#sample-text");
const figure = async (user) =>
  (await user.text(".share"))
    .match(/([\d.]+)% \(95% interval ([\d.]+) to ([\d.]+)/)
    .slice(1)
    .map(Number);

async function startChecking(user) {
  await user.start(SOURCE, [HASTY], "ckb");
  await user.press("Measure the recogniser's share");
  return user;
}

test("the range narrows to the figure that the native program measures", async (context) => {
  const user = await startChecking(await open(context, browser));
  await user.sees(/not measured yet.*without a check: 0.00 to 30/s, ".share");
  assert.equal(await field(user).evaluate((one) => getComputedStyle(one).direction), "rtl");
  await user.correct(8, CORRECT);
  const early = await figure(user);
  await user.correct(22, CORRECT);
  const late = await figure(user);
  assert.ok(late[2] - late[1] < (early[2] - early[1]) / 2);
  const sheet = await user.download("Save the sheet");
  const own = native("score", SOURCE, HASTY, "--profile", "ckb", "--control", sheet).systems[0]
    .own_script;
  assert.deepEqual([late[0], own.segments], [Number((100 * own.rate).toFixed(2)), 30]);
  await user.press("Result");
  assert.match(await user.report.locator(".card").first().innerText(), /30 checked segments/);
});

test("the saved sheet is the one that `sample` writes, and such a sheet loads", async (context) => {
  const path = files({})("drawn.csv");
  run("sample", SOURCE, HASTY, "--profile", "ckb", "--out", path);
  const user = await startChecking(await open(context, browser));
  const blank = readFileSync(await user.download("Save the sheet"), "utf8");
  assert.equal(blank, readFileSync(path, "utf8"));
  // As a spreadsheet saves it: sorted, with semicolons, and with all rows done.
  const ids = [...blank.matchAll(/^([a-d]\d+),/gm)].map((found) => found[1]).sort();
  const sources = new Map(
    readFileSync(SOURCE, "utf8")
      .split("\n")
      .map((line) => [line.split("\t")[0], line.split("\t").at(-1)]),
  );
  const rows = ids.map((id) => `${id};${sources.get(id)};;${CORRECT.get(id)}\r\n`);
  const done = files({ "done.csv": `id;reference;draft;text\r\n${rows.join("")}` })("done.csv");
  await user.load("Load a sheet", done);
  await user.sees(/40 of 40 segments/, "#done");
  const { rate } = native("score", SOURCE, HASTY, "--profile", "ckb", "--control", done).systems[0]
    .own_script;
  await user.sees(new RegExp(`${(100 * rate).toFixed(2)}%`), ".share");
});

test("each segment is heard from its start to its end", async (context) => {
  const user = await open(context, browser);
  await user.add("audio", audioFolder({ "story.wav": 40 }));
  await user.start(STORY, [WHISPER]);
  await user.answer("Which tiers hold the speech?", "tx@A", "tx@B");
  await user.answer("Which language is it?", "ckb");
  await user.press("Check a sample");
  const [, { start, end }] = native(
    "sample",
    STORY,
    WHISPER,
    "--tier",
    "tx@*",
    "--profile",
    "ckb",
  ).rows;
  await user.page.keyboard.press("PageDown");
  const stopped = await user.page.waitForFunction(() => {
    const { paused, played } = document.querySelector("audio");
    return paused && played.length && [played.start(0), played.end(0)];
  });
  const played = await stopped.jsonValue();
  assert.equal(played[0], start);
  assert.ok(played[1] >= end - 0.01 && played[1] < 40, `${played}`);
  await user.sees(/Done: 0 of 8/, "#done");
});

test("pairs teach a profile that scores as the native one does", async (context) => {
  const user = await open(context, browser);
  await user.start(SOURCE, [HASTY]);
  await user.press("None of these: teach it my spelling");
  await user.correct(18, CORRECT);
  await user.press("Learn from these pairs");
  await user.sees(/Learned learned@1 from \d+ words in 18 pairs/, ".checking");
  const [pairs, profile] = [await user.download("Save the sheet"), files({})("learned")];
  assert.equal(basename(pairs), "pairs.csv");
  run("learn", SOURCE, "--pairs", pairs, "--out", profile);
  await user.press("Score with this profile");
  assert.deepEqual(await user.rates(), nativeRates(SOURCE, HASTY, "--profile", profile));
});

test("drafts that were only passed are not learned until the user vouches for them", async (context) => {
  const user = await open(context, browser);
  await user.press("Try the example", "Teach your spelling");
  for (let row = 0; row < 15; row++) {
    await user.page.keyboard.press("Enter");
  }
  await user.press("Learn from these pairs");
  await user.sees(/draft, unchanged, in 15 of 15 rows/, ".problem");
  await user.press("I have checked them all");
  await user.sees(/in 15 pairs/, ".checking");
});
