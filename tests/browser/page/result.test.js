// The report in the page: its audio, and the rules that are suggested for unmapped characters.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { audioFolder, launch, run } from "../support.js";
import { CAREFUL, HASTY, SOURCE, STORY, WHISPER, files, nativeRates } from "./inputs.js";
import { open } from "./visitor.js";

const browser = await launch();
after(() => browser.close());

async function checkPlaying(user) {
  await user.answer("Which tiers hold the speech?", "tx@A", "tx@B");
  await user.press("Score");
  await user.answer("Which language is it?", "ckb");
  await user.report.locator("button.play").first().click();
  const heard = await user.page.frames()[1].waitForFunction(() => {
    const audio = document.querySelector("audio");
    return audio?.played.length && [audio.src.slice(0, 5), audio.duration];
  });
  assert.deepEqual(await heard.jsonValue(), ["blob:", 40]);
}

test("the report plays the user's own recording", async (context) => {
  const user = await open(context, browser);
  await user.add("reference", STORY);
  await user.add("outputs", WHISPER);
  await user.add("audio", audioFolder({ "story.wav": 40 }));
  await checkPlaying(user);
});

test("a recording that comes with the transcript is taken as one", async (context) => {
  const folder = audioFolder({ "story.wav": 40 });
  cpSync(STORY, join(folder, "story.eaf"));
  for (const paths of [[folder], [join(folder, "story.eaf"), join(folder, "story.wav")]]) {
    const user = await open(context, browser);
    await user.add("reference", ...paths);
    await user.add("outputs", WHISPER);
    await checkPlaying(user);
  }
});

test("the report's own links and search work in the page", async (context) => {
  const user = await open(context, browser);
  await user.press("Try the example", "Score");
  await user.report.getByRole("link", { name: "Segments", exact: true }).click();
  await user.report.locator("input[type=search]").fill("hewa zor");
  assert.deepEqual(await user.report.locator(".toggle").allTextContents(), ["a01"]);
});

test("a suggested rule can be accepted, undone, and replaced by one's own", async (context) => {
  const before = nativeRates(SOURCE, CAREFUL, HASTY, "--profile", "ckb");
  const user = await open(context, browser);
  await user.press("Try the example", "Score", "Look at 2 unmapped characters");
  await user.sees(/U\+06CA.*Read it as u/s, ".letters");
  await user.press("Accept U+06CA -> u");
  // Each system has that letter in one word, which is then right: 26 and 46 errors in 156 words.
  await user.sees(/16.67%.*29.49%.*Nothing is unmapped/s);
  await user.press("See the report");
  assert.equal((await user.rates())[0], "16.67%");
  await user.press("Unmapped characters", /^Undo/, "See the report");
  assert.deepEqual(await user.rates(), before);
  await user.press("Unmapped characters");
  await user.page.getByLabel("Letters for U+06CA").fill("x");
  await user.press("Use");
  await user.sees(/17.31%.*Nothing is unmapped.*Accepted: Read it as x/s);
});

test("a rule can be accepted under a frozen reference, or a profile of one's own", async (context) => {
  const table = "format 1\nname mine\nversion 1\nsource A test\nU+0278 -> f\n";
  const own = {
    format: 1,
    name: "own",
    version: 1,
    extends: "ckb",
    fallback: { hypothesis: "mine.table" },
  };
  const path = files({ "own/own.json": JSON.stringify(own), "own/mine.table": table });
  for (const [name, profile] of [
    ["shipped", "ckb"],
    ["mine", path("own/own.json")],
  ]) {
    run("freeze", SOURCE, "--profile", profile, "--out", path(name));
  }
  for (const [zone, folder] of [
    ["reference", "shipped"],
    ["reference", "mine"],
    ["profile", "own"],
  ]) {
    const user = await open(context, browser);
    await user.add("reference", SOURCE);
    await user.add(zone, path(folder));
    await user.add("outputs", HASTY);
    await user.press("Unmapped characters", "Accept U+06CA -> u");
    await user.sees(/29.49%.*Nothing is unmapped/s);
  }
});
