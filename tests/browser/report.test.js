// Uses report.html as a reader would. Every test also fails on a console error or a request.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { EXAMPLE, launch, run, score, transcript } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function open(context, { url }, width = 1280) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

const ids = (page) => page.locator(".segment .toggle").allTextContents();
const status = (page) => page.getByRole("status").textContent();
const sortBy = (page, title) => page.locator("#segments th").getByText(title).click();
const choose = (page, menu, label) =>
  page.locator("#segments").getByLabel(menu, { exact: true }).selectOption({ label });
const search = (page, text) => page.getByLabel("Search segments").fill(text);

/** Opens a segment, and reads the first system's columns as [reference, hypothesis, label]. */
async function alignment(page, id) {
  await search(page, id);
  await page.getByRole("button", { name: id, exact: true }).click();
  return page
    .locator(".alignment")
    .first()
    .locator(".column")
    .evaluateAll((columns) =>
      columns.map(({ children }) => [...children].map((part) => part.textContent)),
    );
}

function rows(texts) {
  return texts.flatMap((text, at) =>
    text === null ? [] : [{ id: `u${at + 1}`, speaker: at < 2 ? "A" : "B", text }],
  );
}

function scoreTexts(reference, hypothesis, ...options) {
  return score(
    transcript("ref", rows(reference)),
    transcript("system", rows(hypothesis)),
    ...options,
  );
}

const small = score(
  transcript("ref", rows(["the cat sat down", "one two three", "a b c d e f", "Green tea"])),
  transcript("first", rows(["the hat sat down", "one two three", "b c x e f g", "red wine"])),
  transcript("second", rows(["the cat sat down", "one", "a b c d e f", null])),
);

test("the headline has the summary's rates and intervals", async (context) => {
  const scored = score(...EXAMPLE);
  const page = await open(context, scored);
  const shown = await page.locator(".rate.wer").allTextContents();
  const percent = (rate) => (rate * 100).toFixed(2);
  assert.deepEqual(
    shown,
    scored.summary.systems.map(({ stages }) => {
      const { rate, ci95 } = stages.at(-1).words;
      return `WER${percent(rate)}%95% interval ${percent(ci95[0])} to ${percent(ci95[1])}`;
    }),
  );
  assert.match(await page.locator("#headline").textContent(), /only for these speakers/);
});

test("a system's card counts its edits, and warns of what was not scored", async (context) => {
  const page = await open(
    context,
    score(
      transcript("ref", rows(["a b c", "d", "e f", "g"])),
      transcript("hyp", rows(["a x c y", "d", null, "g", "h"])),
    ),
  );
  assert.deepEqual(await page.locator(".card .facts div").allTextContents(), [
    "Substituted1",
    "Deleted2",
    "Inserted1",
    "Segments with errors50.0%",
  ]);
  assert.deepEqual(await page.locator(".card .warning").allTextContents(), [
    "1 segment missing, scored as empty",
    "1 segment not in the reference, left out",
  ]);
});

test("an exact half rounds as it does on the terminal", async (context) => {
  const page = await open(context, scoreTexts(["a ".repeat(32)], ["a ".repeat(31)]));
  assert.equal(await page.locator(".rate.wer strong").textContent(), "3.12%");
});

test("search finds ids, reference words and phrases of the hypothesis", async (context) => {
  const page = await open(context, small);
  for (const [query, found] of [
    ["u2", ["u2"]],
    ["green", ["u4"]],
    [" HAT  sat", ["u1"]],
    ["zebra", []],
  ]) {
    await search(page, query);
    assert.deepEqual(await ids(page), found);
  }
  assert.match(await status(page), /No segment matches/);
});

test("segments sort both ways", async (context) => {
  const page = await open(context, small);
  assert.deepEqual(await ids(page), ["u3", "u4", "u1", "u2"]);
  await sortBy(page, "WER %");
  assert.deepEqual(await ids(page), ["u4", "u3", "u1", "u2"]);
  await sortBy(page, "WER %");
  assert.deepEqual(await ids(page), ["u2", "u1", "u3", "u4"]);
  await sortBy(page, "Segment");
  assert.deepEqual(await ids(page), ["u1", "u2", "u3", "u4"]);
});

test("filters combine, and follow the system", async (context) => {
  const page = await open(context, small);
  await choose(page, "Speaker", "A");
  await choose(page, "Show", "with errors");
  assert.deepEqual(await ids(page), ["u1"]);
  await choose(page, "System", "second");
  assert.deepEqual(await ids(page), ["u2"]);
  await choose(page, "Speaker", "all");
  await choose(page, "Show", "missing");
  assert.deepEqual(await ids(page), ["u4"]);
  assert.match(
    await page.locator("#comparison").textContent(),
    /only the segments that both systems have/,
  );
});

test("a confusion leads to its segments", async (context) => {
  const page = await open(context, small);
  await page.getByRole("button", { name: "cat → hat" }).click();
  assert.deepEqual(await ids(page), ["u1"]);
  await page.getByLabel("Remove this filter").click();
  assert.equal((await ids(page)).length, 4);
});

test("a segment opens to its alignment", async (context) => {
  const page = await open(context, small);
  const columns = (await alignment(page, "u3")).map(
    ([ref, hyp, label]) => ref + hyp + label.slice(0, 1),
  );
  assert.deepEqual(columns, ["a—D", "bb", "cc", "dxS", "ee", "ff", "—gI"]);
});

test("alignments, causes and stages are those of the align command", async (context) => {
  const page = await open(context, score(EXAMPLE[0], EXAMPLE[2]));
  const { segments } = JSON.parse(run("align", EXAMPLE[0], EXAMPLE[2], "--worst", "6", "--json"));
  assert.equal(segments.length, 6);
  for (const { id, alignment: columns, stages, status: scored } of segments) {
    assert.deepEqual(
      await alignment(page, id),
      columns.map(({ ref, hyp, edit, cause }) => [
        ref || "—",
        hyp || "—",
        edit === "hit" ? "" : edit[0].toUpperCase() + cause,
      ]),
    );
    const texts = await page.locator(".result .texts dd").allTextContents();
    assert.ok(scored === "missing" || stages.every(({ text }) => texts.includes(text)), id);
  }
});

test("choices and optional words show the path that was scored", async (context) => {
  const page = await open(
    context,
    scoreTexts(["{ a / b c } (uh) Dog"], ["b c dog"], "--nist", "--optional-words"),
  );
  const columns = await alignment(page, "u1");
  assert.deepEqual(
    columns.map(([, hyp, label]) => hyp + label),
    ["b", "c", "—", "dog"],
  );
});

test("markup in a transcript stays text", async (context) => {
  const words = [
    "</script><script>alert(1)</script>",
    "<!--<script>",
    "<img/src=x/onerror=alert(2)>",
    "&amp;",
    "{{script}}",
    '\\u0041"',
  ];
  const name = "<b>__proto__";
  const page = await open(
    context,
    score(
      transcript("ref", [{ id: "<i>", speaker: words[2], text: words.join(" ") }]),
      transcript(name, [{ id: "<i>", text: "x" }]),
    ),
  );
  assert.deepEqual(
    (await alignment(page, "<i>")).map(([reference]) => reference),
    words,
  );
  assert.equal(await page.locator(".card h3").textContent(), name);
  assert.equal(await page.locator("img, main script").count(), 0);
});

test("right-to-left words run from the right", async (context) => {
  const page = await open(context, scoreTexts(["ئەم کتێبە باشە"], ["ئەو کتێبە باشە"]));
  await alignment(page, "u1");
  const lefts = await page
    .locator(".column")
    .evaluateAll((columns) => columns.map((column) => column.getBoundingClientRect().left));
  assert.ok(lefts[0] > lefts[1] && lefts[1] > lefts[2], String(lefts));
});

test("a long segment closes up its hits, and can show them", async (context) => {
  const words = Array.from({ length: 300 }, (_, at) => `w${at}`);
  const page = await open(
    context,
    scoreTexts([words.join(" ")], [words.join(" ").replace("w100", "x")]),
  );
  assert.equal((await alignment(page, "u1")).length, 13);
  await page.getByRole("button", { name: "94 correct" }).click();
  await page.getByRole("button", { name: "193 correct" }).click();
  assert.deepEqual(await page.locator(".column > :first-child").allTextContents(), words);
});

test("every chart saves as a whole SVG file", async (context) => {
  const page = await open(context, score(...EXAMPLE));
  const buttons = await page.getByRole("button", { name: "Save as SVG" }).all();
  assert.equal(buttons.length, 3);
  for (const button of buttons) {
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    const text = readFileSync(await download.path(), "utf8");
    const root = await page.evaluate((source) => {
      const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
      return parsed.querySelector("parsererror")?.textContent ?? parsed.firstChild.namespaceURI;
    }, text);
    assert.equal(root, "http://www.w3.org/2000/svg");
    assert.match(download.suggestedFilename(), /\.svg$/);
    assert.doesNotMatch(text, /NaN|undefined|var\(|class=/);
  }
});

test("nothing runs off a phone's screen", async (context) => {
  const page = await open(context, score(...EXAMPLE), 360);
  await page.locator(".toggle").first().click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("results with nothing to show still make a page", async (context) => {
  for (const scored of [
    scoreTexts(["a"], ["a"]),
    scoreTexts(["", ""], ["a", ""]),
    scoreTexts(["a b", ""], ["", "c"], "--resamples", "0", "--no-attribution"),
  ]) {
    const page = await open(context, scored);
    assert.equal((await ids(page))[0], "u1");
    assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|null|Infinity/);
  }
});

/** Every thousandth segment has an error. */
function scoreMany(count) {
  const texts = Array.from({ length: count }, (_, at) => `word number n${at + 1}`);
  return scoreTexts(
    texts,
    texts.map((text, at) => (at % 1000 === 999 ? `${text} more` : text)),
  );
}

test("100,000 segments are all there, a page at a time", async (context) => {
  const page = await open(context, scoreMany(100000));
  assert.equal(await status(page), "1 to 25 of 100,000 segments");
  await page.getByRole("button", { name: "Next" }).click();
  assert.equal((await ids(page))[0], "u26000");
  await search(page, "n99999");
  assert.deepEqual(await ids(page), ["u99999"]);
});

test("a page that holds only some segments says which", async (context) => {
  const page = await open(context, scoreMany(203000));
  assert.match(
    await page.locator("#segments .warning").textContent(),
    /only the 200,000 of 203,000 segments with the most word errors/,
  );
  await search(page, "n203000");
  assert.deepEqual(await ids(page), ["u203000"]);
});
