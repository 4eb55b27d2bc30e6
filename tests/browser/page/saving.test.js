// The ZIP file of results, the command that gives the same, and dropping what was saved.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { launch, run } from "../support.js";
import { CORRECT, HASTY, SOURCE, STORY, WHISPER, example, files, nativeRates } from "./inputs.js";
import { shell, unpack } from "./inputs.js";
import { open } from "./visitor.js";

const browser = await launch();
after(() => browser.close());

function filesBelow(folder) {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  return paths.flatMap((path) => (statSync(path).isDirectory() ? filesBelow(path) : [path]));
}

/** Saves, and checks that the shown command writes the very same folder. */
async function saveAndRepeat(user, ...inputs) {
  await user.press("Save");
  const archive = await user.download("Save as a ZIP file");
  const folder = unpack(archive);
  run("verify", archive);
  run("verify", join(folder, "results"));
  const again = unpack(archive);
  rmSync(join(again, "results"), { recursive: true });
  inputs.forEach((path) => cpSync(path, join(again, basename(path))));
  shell(await user.text("#command"), again);
  const sums = (top) => readFileSync(join(top, "results/SHA256SUMS"), "utf8");
  assert.equal(sums(folder), sums(again));
  return { archive, folder };
}

test("the ZIP file verifies, and has the errors as ELAN tiers", async (context) => {
  const name = "-Şêx's $story.json";
  const output = files({ [name]: readFileSync(WHISPER) })(name);
  const user = await open(context, browser);
  await user.start(STORY, [output]);
  await user.answer("Which tiers hold the speech?", "tx@A", "tx@B");
  await user.answer("Which language is it?", "ckb");
  const { folder } = await saveAndRepeat(user, STORY, output);
  const [elan] = filesBelow(folder).filter((path) => path.endsWith(".eaf"));
  assert.match(readFileSync(elan, "utf8"), /TIER_ID="tx@A".*ئەمرۆ هەوا/s);
});

test("accepted rules and a checked sheet are saved, and the rules come back", async (context) => {
  const user = await open(context, browser);
  await user.start(SOURCE, [HASTY], "ckb");
  await user.press("Unmapped characters", "Accept U+06CA -> u", "Check a sample");
  await user.correct(5, CORRECT);
  assert.equal(await user.isAskedBeforeClosing(), true);
  const { archive } = await saveAndRepeat(user, SOURCE, HASTY);
  assert.equal(await user.isAskedBeforeClosing(), false);
  const later = await open(context, browser);
  await later.drop("profile", archive);
  await later.start(SOURCE, [HASTY]);
  assert.equal((await later.rates())[0], "29.49%");
  await later.press("Check a sample");
  await later.load("Load a sheet", archive);
  await later.sees(/Done: 5 of 40/, "#done");
});

test("rules that were accepted under a frozen reference come back without it", async (context) => {
  const table = "format 1\nname mine\nversion 1\nsource A test\nU+0278 -> f\n";
  const own = {
    format: 1,
    name: "own",
    version: 1,
    extends: "ckb",
    fallback: { hypothesis: "mine.table" },
  };
  const path = files({ "own.json": JSON.stringify(own), "mine.table": table });
  run("freeze", SOURCE, "--profile", path("own.json"), "--out", path("frozen"));
  const user = await open(context, browser);
  await user.add("reference", path("frozen"));
  await user.add("outputs", HASTY);
  await user.press("Unmapped characters", "Accept U+06CA -> u", "Save");
  const archive = await user.download("Save as a ZIP file");
  const later = await open(context, browser);
  await later.add("profile", archive);
  await later.start(SOURCE, [HASTY]);
  assert.equal((await later.rates())[0], "29.49%");
  await later.press("Unmapped characters");
  await later.sees(/Nothing is unmapped/);
});

test("a learned profile and the frozen reference can be dropped in again", async (context) => {
  const user = await open(context, browser);
  await user.start(SOURCE, [HASTY]);
  await user.press("Teach your spelling");
  await user.correct(18, CORRECT);
  await user.press("Learn from these pairs", "Score with this profile");
  const expected = await user.rates();
  const { archive, folder } = await saveAndRepeat(user, SOURCE, HASTY);
  for (const [zone, saved] of [
    ["profile", archive],
    ["profile", join(folder, "learned")],
    ["reference", archive],
    ["reference", join(folder, "results")],
  ]) {
    const later = await open(context, browser);
    await later.add("reference", SOURCE);
    await later.add(zone, saved);
    await later.add("outputs", HASTY);
    await later.press("Score");
    assert.deepEqual(await later.rates(), expected, `${zone} ${saved}`);
  }
});

test("a reference that the command froze opens", async (context) => {
  const user = await open(context, browser);
  await user.drop("reference", example("reference"));
  await user.sees(/frozen reference, with the profile sdh@1: 40 segments/, "#reference");
  await user.add("outputs", HASTY);
  await user.press("Score");
  assert.deepEqual(await user.rates(), nativeRates(example("reference"), HASTY));
});

test("without text, the ZIP file has no word of a transcript or of a sheet", async (context) => {
  const user = await open(context, browser);
  await user.start(SOURCE, [HASTY], "ckb");
  await user.press("Check a sample");
  await user.correct(5, CORRECT);
  await user.press("Save");
  await user.page.getByLabel("Leave out all text").check();
  const archive = await user.download("Save as a ZIP file");
  run("verify", archive);
  const saved = filesBelow(unpack(archive));
  assert.ok(saved.some((path) => path.endsWith("summary.json")));
  assert.deepEqual(
    saved.filter((path) => /ekanim|کەوشەکانم/.test(readFileSync(path, "utf8"))),
    [],
  );
});
