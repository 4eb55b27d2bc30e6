// What report.html leads with: the recogniser's share across scripts, and CER without spaces.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, texts } from "./reader.js";
import { rows, scoreTexts, transcript } from "./support.js";

const reference = ["min nan kurd", "dar bar", "kar", "mal"];
const correct = ["من نان کورد", "دار بار", "کار", "مال"];
const output = ["من نان کورد", "دار شار", "کار", "سەر"];
const text = async (page, selector) => (await texts(page, selector)).join(" | ");

test("across scripts it leads with the range, says how to narrow it, and charts it", async (context) => {
  const scored = scoreTexts(reference, output, "--profile", "ckb");
  const [{ low, high }] = scored.summary.systems.map((system) => system.own_script);
  const [from, to] = [low, high].map((end) => Math.round(end * 100));
  assert.ok(from < to);
  const page = await open(context, scored);
  const lead = await text(page, ".card-head + p");
  assert.ok(lead.includes(`between ${from} and ${to} points are the recogniser's`), lead);
  assert.match(await text(page, "#headline .trust"), /To narrow the range.*orthofold sample/);
  assert.ok((await texts(page, "#stages svg text")).includes(`${from} to ${to}%`));
});

test("with a control it leads with the measured figure", async (context) => {
  const control = transcript("control", rows(correct));
  const page = await open(
    context,
    scoreTexts(reference, output, "--profile", "ckb", "--control", control),
  );
  // Two of the seven words are wrong.
  assert.match(
    await text(page, ".card-head + p"),
    /^Measured .* 28\.57 points are the recogniser's/,
  );
  assert.match(await text(page, "#stages svg text"), /measured \| 28\.6%/);
  assert.doesNotMatch(await text(page, "#headline"), /To narrow/);
});

test("in one script there is no range, and WER comes first", async (context) => {
  const page = await open(context, scoreTexts(["a b"], ["a c"]));
  assert.deepEqual(await texts(page, ".rate > span"), ["WER", "CER"]);
  assert.deepEqual(await texts(page, ".lead, .trust"), []);
});

test("for a script without spaces CER comes first, and it says why", async (context) => {
  const page = await open(context, scoreTexts(["วันนี้อากาศดีมาก"], ["วันนี้อากาศดีมาด"]));
  assert.deepEqual(await texts(page, ".rate > span"), ["CER", "WER"]);
  assert.match(await text(page, "#headline .trust"), /no spaces between words/);
});
