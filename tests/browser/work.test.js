// Working in report.html: its address, stepping, searching, filtering and printing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  choose,
  current,
  ids,
  isInSight,
  open,
  openId,
  press,
  search,
  sortBy,
  status,
  texts,
} from "./reader.js";
import { EXAMPLE, rows, score, scoreLong, scoreSmall, scoreTexts, transcript } from "./support.js";

const small = scoreSmall();
const long = scoreLong();
const errorPlace = (page) => page.locator(".error-steps span").textContent();
const chips = async (page) => (await texts(page, ".chip")).map((text) => text.slice(0, -1));
const menus = (page) => texts(page, "#segments option:checked");
const confusion = (page, name) =>
  page.locator("#confusions").getByRole("button", { name, exact: true }).click();

async function view(page) {
  const typed = await page.getByLabel("Search segments").inputValue();
  return [await menus(page), typed, await ids(page), await openId(page), await current(page)];
}

test("a link, a reload, Back and Forward all restore the view", async (context) => {
  const page = await open(context, small);
  const views = [await view(page)];
  for (const act of [
    () => choose(page, "System", "second"),
    () => choose(page, "Speaker", "A"),
    () => sortBy(page, "Segment"),
    () => page.getByLabel("Search segments").pressSequentially("two th"),
  ]) {
    await act();
    views.push(await view(page));
  }
  const last = [["second", "A", "all"], "two th", ["u2"], ["u2"], ["two", "three"]];
  assert.deepEqual(views.at(-1), last);
  const linked = await open(context, small, { hash: new URL(page.url()).hash });
  assert.deepEqual(await view(linked), last);
  assert.ok(await isInSight(linked, ".column.current >> nth=0"));
  await page.reload();
  assert.deepEqual(await view(page), last);
  for (const earlier of views.slice(0, -1).reverse()) {
    await page.goBack();
    assert.deepEqual(await view(page), earlier);
  }
  await page.goForward();
  assert.deepEqual(await view(page), views[1]);
});

test("going to a section keeps the filters, and Back closes a segment", async (context) => {
  const page = await open(context, small, { hash: "#segments?show=errors" });
  await page.getByRole("link", { name: "Confusions" }).click();
  assert.ok(page.url().endsWith("#confusions?show=errors"));
  assert.ok(await isInSight(page, "#confusions h2"));
  await press(page, "u1");
  assert.deepEqual(await openId(page), ["u1"]);
  await page.goBack();
  assert.deepEqual(await openId(page), []);
});

test("an address that names what is not there says so, and runs nothing", async (context) => {
  const hash =
    "#segments?system=<b>x&open=<img>&at=1e9&page=-3&sort=%&show=__proto__&unmapped=FFFFFFF";
  const page = await open(context, small, { hash });
  assert.match(await status(page), /4 segments.*<img> is not among them.*no system <b>x/);
  const beyond = await open(context, long, { hash: "#segments?open=u1&at=99999" });
  assert.equal((await texts(beyond, ".result:first-of-type .column bdi")).at(-1), "w13999");
});

test("errors are stepped through by button and key, from one segment to the next", async (context) => {
  const page = await open(context, small);
  await press(page, "Next error");
  assert.deepEqual(
    [await openId(page), await current(page), await errorPlace(page)],
    [["u3"], ["a"], "error 1 of 3"],
  );
  await page.keyboard.type("nnn");
  assert.deepEqual([await openId(page), await current(page)], [["u4"], ["Green", "red"]]);
  await page.keyboard.press("p");
  assert.deepEqual([await current(page), await errorPlace(page)], [["g"], "error 3 of 3"]);
  await press(page, "Previous error");
  assert.deepEqual(await current(page), ["d", "x"]);
  // The key that is N on a Latin keyboard.
  await page.locator("body").dispatchEvent("keydown", { key: "ن", code: "KeyN" });
  assert.deepEqual(await current(page), ["g"]);
  await page.getByLabel("Search segments").pressSequentially("np");
  assert.deepEqual(await ids(page), []);
});

test("of a call of 14,000 words, only an excerpt is ever drawn", async (context) => {
  const page = await open(context, long, { hash: "#segments" });
  const drawn = () => page.locator("#segments tbody *").count();
  await page.keyboard.type("n".repeat(57));
  assert.deepEqual(
    [await errorPlace(page), await current(page)],
    ["error 57 of 2,800", ["w284", "x284"]],
  );
  assert.ok(await isInSight(page, ".column.current"));
  assert.ok((await texts(page, ".result >> nth=1 >> .column bdi")).includes("w284"));
  await page.waitForURL(/at=284/);
  assert.ok((await drawn()) < 1000);
  await search(page, "w");
  assert.equal(await page.locator(".match-steps span").textContent(), "match 1 of 14,000");
  assert.ok((await drawn()) < 1000);
  await search(page, "w13001 w13002");
  assert.deepEqual(await current(page), ["w13001", "w13001", "w13002", "w13002"]);
  assert.ok((await drawn()) < 1000);
});

test("turning a long segment over shows every word", async (context) => {
  const words = Array.from({ length: 333 }, (_, at) => `w${at}`);
  const page = await open(context, scoreTexts([words.join(" ")], [words.join(" ")]));
  await press(page, "u1");
  const later = page.getByRole("button", { name: "Later" });
  const seen = await texts(page, ".column > :first-child");
  while (await later.isEnabled()) {
    await later.click();
    seen.push(...(await texts(page, ".column > :first-child")));
    assert.ok(await isInSight(page, ":focus"));
  }
  assert.deepEqual([...new Set(seen)], words);
  await page.getByLabel("Place in the segment").fill("0");
  assert.match(await page.locator(".turner span").textContent(), /^Words 1 to \d+ of 333$/);
});

test("printing with a long segment open takes a few pages", async (context) => {
  const page = await open(context, long, { hash: "#segments?open=u1&at=7000" });
  const pages = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length;
  assert.ok(pages >= 2 && pages <= 6, `${pages} pages`);
});

test("a search goes from match to match", async (context) => {
  const page = await open(
    context,
    scoreTexts(["to be or not to be", "be"], ["to bee or not to be", "be"]),
  );
  await search(page, "be");
  assert.deepEqual(await current(page), ["be", "bee"]);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".match-steps span").textContent(), "match 2 of 2");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+M");
  assert.equal(await page.locator(".match-steps span").textContent(), "match 1 of 2");
  await page.keyboard.press("m");
  await press(page, "Next match");
  assert.deepEqual(await openId(page), ["u2"]);
  await page.keyboard.press("Shift+M");
  assert.deepEqual([await openId(page), await current(page)], [["u1"], ["be", "be"]]);
});

test("what is found is marked in both scripts, where words split and go", async (context) => {
  // The comma becomes nothing, the tag is dropped, and the study's tables split the word at ڵ.
  const page = await open(
    context,
    scoreTexts(
      ["[laugh] bełam , gund baş e"],
      ["<unk> بەڵام ، شار باش ە"],
      "--profile",
      "garrusi-2026",
      "--drop-tags",
    ),
  );
  const marked = () => texts(page, ".detail .texts mark.found");
  const everywhere = ["gund", "gund", "شار", "شار", "şar", "sar"];
  for (const query of ["gund", "şar", "شار"]) {
    await search(page, query);
    assert.deepEqual(await marked(), everywhere, query);
    assert.deepEqual(await current(page), ["gund", "sar"]);
  }
  assert.ok((await texts(page, ".preview mark.found")).includes("شار"));
  await confusion(page, "gund → sar");
  assert.deepEqual(await marked(), everywhere);
  await search(page, "،");
  assert.deepEqual(await marked(), ["،"]);
});

test("search follows the profile, and says which system it searches", async (context) => {
  const found = async (page, query) => (await search(page, query), (await ids(page)).sort());
  const buckwalter = await open(
    context,
    scoreTexts(
      ["Sbr", "sbr", "x", "ktb"],
      ["صبر", "سبر", "أهلا", ""],
      "--profile",
      "ar-buckwalter",
    ),
  );
  assert.deepEqual(await found(buckwalter, "Sbr"), ["u1"]);
  assert.deepEqual(await found(buckwalter, "كتب"), ["u4"]);
  assert.deepEqual(await found(buckwalter, "sbr"), ["u2"]);
  assert.match(await status(buckwalter), /Searched the reference and system; case matters/);
  assert.deepEqual(await found(buckwalter, "اهلا"), ["u3"]);
  assert.ok((await texts(buckwalter, ".detail mark.found")).includes("أهلا"));
  const arabic = await open(
    context,
    scoreTexts(["أَهْلاً", "اهلا", "سهلا"], ["", "", ""], "--profile", "ar"),
  );
  assert.deepEqual(await found(arabic, "اهلا"), ["u1", "u2"]);
  assert.deepEqual(await found(arabic, "إهلا"), ["u1", "u2"]);
  const kurdish = await open(context, scoreTexts(["Çû", "x"], ["", "کورد"], "--profile", "ckb"));
  assert.deepEqual(await found(kurdish, "كورد"), ["u2"]);
  assert.deepEqual(await found(kurdish, "c\u0327u\u0302"), ["u1"]);
  const basic = await open(
    context,
    scoreTexts(["Well-Known", "well"], ["", ""], "--profile", "basic"),
  );
  assert.deepEqual(await found(basic, "WELL known!"), ["u1"]);
  assert.doesNotMatch(await status(basic), /case matters/);
});

test("a confusion of words goes to where it happens", async (context) => {
  const page = await open(context, scoreTexts(["cat hat cat", "cat"], ["cat hat hat", "cat"]));
  await confusion(page, "cat → hat");
  assert.deepEqual([await ids(page), await current(page)], [["u1"], ["cat", "hat"]]);
  assert.equal(await page.locator(".column.found").count(), 1);
  assert.ok((await isInSight(page, ".column.current")) && (await isInSight(page, ":focus")));
});

for (const options of [[], ["--cer-no-spaces"], ["--cer-graphemes"], ["--costs", "sclite"]]) {
  test(`a confusion of characters goes to its word ${options.join(" ")}`, async (context) => {
    const reference = ["äa 𐌰b same cat b̃ig dog end", "cat"];
    const page = await open(
      context,
      scoreTexts(reference, ["äa 𐌰b same c1t b̂ig dogs nd", "cat"], ...options),
    );
    await page.getByLabel("Unit", { exact: true }).selectOption("characters");
    const marks = options[0] === "--cer-graphemes" ? "b̃ → b̂" : "◌̃ → ◌̂";
    for (const [name, words] of [
      ["a → 1", ["cat", "c1t"]],
      [marks, ["b̃ig", "b̂ig"]],
    ]) {
      await confusion(page, name);
      assert.deepEqual([await ids(page), await current(page)], [["u1"], words]);
    }
  });
}

test("every confusion leads to the segment that confusions.csv gives for it", async (context) => {
  const scored = score(EXAMPLE[0], EXAMPLE[2], "--exact-csv");
  const lines = readFileSync(join(scored.folder, "confusions.csv"), "utf8").trim().split(/\r?\n/);
  const page = await open(context, scored);
  assert.ok(lines.length > 40);
  for (const line of lines.slice(1)) {
    const cells = line.split(",").map((cell) => cell.replaceAll('"', ""));
    const [, unit, , ref, hyp] = cells;
    const query = new URLSearchParams({ unit: `${unit}s`, ref, hyp, open: cells[8] });
    await page.goto(`${scored.url}#segments?${query}`);
    const found = (await texts(page, ".column.found bdi")).join(" ");
    assert.ok(found && found.includes(ref.trim()) && (ref || found.includes(hyp.trim())), line);
  }
});

test("unmapped characters of both sides lead to their words", async (context) => {
  const page = await open(
    context,
    scoreTexts(["ktb @ktb", "ktb", "ktb"], ["كتب", "كتب ڵ", "@ كتب"], "--profile", "ar-buckwalter"),
  );
  const follow = (side, name) =>
    page
      .locator("#unmapped tr", { hasText: new RegExp(`^${side}.*${name}`) })
      .getByRole("button")
      .click();
  await follow("Reference", "COMMERCIAL AT");
  assert.deepEqual([await ids(page), await current(page)], [["u1"], ["@ktb"]]);
  await follow("system", "LAM WITH SMALL V");
  assert.deepEqual([await ids(page), await current(page)], [["u2"], ["ڵ"]]);
});

test("systems differ where their texts do, whatever the counts", async (context) => {
  const page = await open(
    context,
    score(
      transcript("ref", rows(["a b", "c d", "e"])),
      transcript("first", rows(["a x", "c x", "e"])),
      transcript("second", rows(["a y", "c x", "e"])),
    ),
  );
  await choose(page, "Show", "where systems differ");
  assert.deepEqual(await ids(page), ["u1"]);
});

test("each filter has a chip that removes it alone, and the menus agree", async (context) => {
  const page = await open(context, small);
  await page
    .locator("#groups-1 tr", { hasText: /^Afirst/ })
    .getByRole("button")
    .click();
  assert.deepEqual([await chips(page), await menus(page)], [["speaker A"], ["first", "A", "all"]]);
  await choose(page, "Speaker", "B");
  await choose(page, "Show", "with errors");
  await search(page, "c");
  assert.deepEqual(
    [await chips(page), await ids(page)],
    [["speaker B", "with errors", "“c”"], ["u3"]],
  );
  await press(page, "Remove the filter speaker B");
  assert.deepEqual(
    [await chips(page), await ids(page)],
    [
      ["with errors", "“c”"],
      ["u3", "u1"],
    ],
  );
  assert.deepEqual(await menus(page), ["first", "all", "with errors"]);
  await press(page, "Remove the filter “c”");
  assert.equal(await page.getByLabel("Search segments").inputValue(), "");
  assert.deepEqual(await chips(page), ["with errors"]);
  assert.ok(await isInSight(page, ":focus"));
});

for (const width of [1280, 360]) {
  test(`the focus stays in sight after paging and expanding, at ${width} pixels`, async (context) => {
    const words = Array.from({ length: 60 }, (_, at) => `w${at}`);
    const page = await open(
      context,
      scoreTexts(
        words,
        words.map((word) => `${word}x`),
      ),
      { width },
    );
    for (const name of [
      "Show more",
      "Show fewer",
      "Next page",
      "Next page",
      "Previous page",
      "u49",
      "u50",
      "Next error",
    ]) {
      await page.getByRole("button", { name, exact: true }).focus();
      await page.keyboard.press("Enter");
      assert.ok(await isInSight(page, ":focus"), name);
    }
    assert.deepEqual(await openId(page), ["u50"]);
    await page.keyboard.press("Enter");
    assert.match(await status(page), /^51 to 60/);
  });
}
