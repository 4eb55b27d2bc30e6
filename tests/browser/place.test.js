// Keeping the reader's place in report.html, and saying where it is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, current, ids, isInSight, open, openId, press, texts } from "./reader.js";
import { rows, score, scoreTexts, transcript } from "./support.js";

const confusion = (page, name) =>
  page.locator("#confusions").getByRole("button", { name, exact: true }).click();

test("a confusion leads to that very error, in a segment where something is forgiven", async (context) => {
  const page = await open(
    context,
    scoreTexts(["p hit q r s t y same note book"], ["u v hit w x same notebook"]),
  );
  for (const name of ["p → v", "q → w", "r → x", "u", "y"]) {
    await confusion(page, name);
    assert.deepEqual(await current(page), name.split(" → "));
    assert.deepEqual(await texts(page, ".counted"), []);
  }
  await confusion(page, "note → notebook");
  assert.deepEqual(await current(page), ["note book", "notebook"]);
  assert.match((await texts(page, ".counted"))[0], /^The substitution note → notebook is counted/);
});

test("a confusion opens where it is not forgiven, if there is such a place", async (context) => {
  const page = await open(context, scoreTexts(["note book", "note"], ["notebook", "notebook"]));
  await confusion(page, "note → notebook");
  assert.deepEqual([await openId(page), await current(page)], [["u2"], ["note", "notebook"]]);
});

test("where each Han character is a word, a confusion leads to it in every text", async (context) => {
  const page = await open(
    context,
    scoreTexts(["今天 very 好天气 ok"], ["今天 very 好天汽 ok"], "--profile", "basic"),
  );
  await page.getByLabel("Unit", { exact: true }).selectOption("characters");
  await confusion(page, "气 → 汽");
  assert.deepEqual(await current(page), ["气", "汽"]);
  assert.deepEqual(await texts(page, ".texts mark.found"), ["好天气", "气", "好天汽", "汽"]);
});

test("errors and the places that have them are named apart", async (context) => {
  const page = await open(context, scoreTexts(["note book on cat"], ["notebook on hat"]));
  await press(page, "u1");
  assert.match((await texts(page, ".result h4"))[0], /3 errors \(.*\) in 2 places/);
  assert.deepEqual(await texts(page, ".error-steps span"), ["2 places"]);
  await page.keyboard.press("n");
  assert.deepEqual(await texts(page, ".error-steps span"), ["place 1 of 2"]);
});

test("changing the system keeps the place in a long call", async (context) => {
  const words = Array.from({ length: 1000 }, (_, at) => `w${at}`);
  const wordy = words.map((word, at) => (at < 333 ? `${word} um` : word));
  const scored = score(
    transcript("ref", rows([words.join(" ")])),
    transcript("right", rows([words.join(" ")])),
    transcript("wordy", rows([wordy.join(" ")])),
  );
  const page = await open(context, scored, { hash: "#segments?open=u1&at=700" });
  const place = () => page.locator(".turner span").textContent();
  for (const system of ["wordy", "right", "wordy"]) {
    await choose(page, "System", system);
    assert.equal(await place(), "Words 695 to 756 of 1,000", system);
  }
  await press(page, "Earlier");
  assert.equal(await place(), "Words 662 to 723 of 1,000");
});

test("after paging, Tab reaches the first new row", async (context) => {
  const words = Array.from({ length: 60 }, (_, at) => `w${at}`);
  const page = await open(context, scoreTexts(words, words));
  for (const name of ["Next page", "Next page", "Previous page"]) {
    await page.getByRole("button", { name, exact: true }).focus();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    assert.deepEqual(await texts(page, ":focus"), (await ids(page)).slice(0, 1));
    assert.ok(await isInSight(page, ":focus"));
  }
});

test("on a phone, a jump shows which segment it is", async (context) => {
  const words = Array.from({ length: 140 }, (_, at) => `word${at}`).join(" ");
  const page = await open(context, scoreTexts(["a", `${words} cat`], ["a", `${words} hat`]), {
    width: 360,
  });
  await confusion(page, "cat → hat");
  assert.deepEqual(await texts(page, ".open-id"), ["u2"]);
  assert.ok((await isInSight(page, ".open-id")) && (await isInSight(page, ".column.current")));
});
