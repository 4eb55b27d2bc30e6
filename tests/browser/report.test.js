// The figures and charts of report.html, and its table of segments.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { alignment, choose, ids, open, search, sortBy, status } from "./reader.js";
import { EXAMPLE, rows, run, score, scoreSmall, scoreTexts, transcript } from "./support.js";

const small = scoreSmall();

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
  assert.match(await page.locator("#headline").textContent(), /percentile bootstrap by segment/);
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
    ["Green", ["u4"]],
    [" hat  sat", ["u1"]],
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

test("a segment opens to its alignment", async (context) => {
  const page = await open(context, small);
  const columns = (await alignment(page, "u3")).map(
    ([ref, hyp, label]) => ref + hyp + label.slice(0, 1),
  );
  assert.deepEqual(columns, ["a—D", "bb", "cc", "dxS", "ee", "ff", "—gI"]);
});

test("alignments, causes and stages are those of the align command", async (context) => {
  const page = await open(context, score(EXAMPLE[0], EXAMPLE[2]));
  const { segments } = JSON.parse(run("align", EXAMPLE[0], EXAMPLE[2], "--worst", "20", "--json"));
  assert.equal(segments.length, 20);
  for (const { id, explanation: columns, stages, status: scored } of segments) {
    assert.deepEqual(
      await alignment(page, id),
      columns.map(({ ref, hyp, edit, cause }) => [
        ref || "—",
        hyp || "—",
        edit === "hit" ? "" : (cause === "recognition" ? edit[0].toUpperCase() : "~") + cause,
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
      "--markup=none",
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

test("runs of 90 hits and more are read whole", async (context) => {
  const words = Array.from({ length: 120 }, (_, at) => `w${at}`);
  const wrong = words.with(95, "x");
  const page = await open(context, scoreTexts([words.join(" ")], [wrong.join(" ")]));
  const columns = await alignment(page, "u1");
  assert.deepEqual(
    columns.map(([ref, hyp]) => [ref, hyp]),
    words.map((word, at) => [word, wrong[at]]),
  );
});

test("words that differ by a space are one unit with its cause", async (context) => {
  const page = await open(context, scoreTexts(["le ser meze bu"], ["leser meze x"]));
  assert.deepEqual(await alignment(page, "u1"), [
    ["le ser", "leser", "~spacing"],
    ["meze", "meze", ""],
    ["bu", "x", "Srecognition"],
  ]);
  assert.match(
    await page.locator(".result h4").textContent(),
    /3 errors \(2 spacing, 1 recognition\)/,
  );
});

/** Each chart's file name, and what a program that opens the file finds. */
async function savedCharts(page) {
  const charts = [];
  for (const button of await page.getByRole("button", { name: "Save as SVG" }).all()) {
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    const source = readFileSync(await download.path(), "utf8");
    assert.doesNotMatch(source, /NaN|undefined|var\(|class=/);
    const found = await page.evaluate((text) => {
      const image = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      document.body.append(image);
      const frame = image.getBoundingClientRect();
      const labels = [...image.querySelectorAll("text")];
      const scale = frame.width / image.viewBox.baseVal.width;
      const measured = {
        millimetres: (frame.width * 25.4) / 96,
        points:
          Math.min(...labels.map((one) => parseFloat(getComputedStyle(one).fontSize))) *
          scale *
          0.75,
        outside: labels
          .filter((one) => {
            const box = one.getBoundingClientRect();
            return (
              box.left < frame.left - 2 ||
              box.right > frame.right + 1 ||
              box.bottom > frame.bottom + 1
            );
          })
          .map((one) => one.textContent),
        text: labels.map((one) => one.textContent).join(""),
      };
      image.remove();
      return measured;
    }, source);
    charts.push({ name: download.suggestedFilename(), ...found });
  }
  return charts;
}

test("a saved chart is legible in 8 cm, with its caption and a name of its own", async (context) => {
  const page = await open(context, score(...EXAMPLE));
  const charts = await savedCharts(page);
  const captions = await page.locator("figcaption").allTextContents();
  assert.equal(charts.length, 3);
  charts.forEach(({ millimetres, points, outside, text }, at) => {
    assert.ok(Math.abs(millimetres - 80) < 0.1 && points >= 8, `${millimetres} mm, ${points} pt`);
    assert.deepEqual(outside, []);
    assert.ok(text.includes(captions[at].trim()), text);
  });
  await choose(page, "System", "hasty");
  charts.push((await savedCharts(page))[2]);
  await page.getByLabel("Against", { exact: true }).selectOption("duration");
  charts.push((await savedCharts(page))[2]);
  assert.equal(new Set(charts.map(({ name }) => name)).size, 5);
  assert.match(charts[4].name, /^wer-by-duration-hasty-.*\.svg$/);
});

test("long names that differ in one place can be told apart", async (context) => {
  const names = ["small-checkpoint-1000", "small-checkpoint-2000", "large-checkpoint-2000"].map(
    (end) => `whisper-finetuned-on-garrusi-field-recordings-${end}-beam-search-with-a-model`,
  );
  const speakers = ["1", "2"].map(
    (end) => `a speaker from the village by the river, no. ${end}, at home`,
  );
  const lines = speakers.map((speaker, at) => ({ id: `u${at}`, speaker, text: "a b" }));
  const scored = score(transcript("ref", lines), ...names.map((name) => transcript(name, lines)));
  const page = await open(context, scored, { width: 360 });
  const options = await page
    .locator("#segments")
    .getByLabel("System", { exact: true })
    .locator("option")
    .allTextContents();
  assert.equal(new Set(options).size, 3);
  assert.ok(
    options.every(({ length }) => length <= 32),
    String(options),
  );
  assert.match(options[0], /1000/);
  const labels = await page.locator('#groups-1 .chart [text-anchor="end"]').allTextContents();
  assert.equal(new Set(labels).size, 2);
  for (const { text, outside } of (await savedCharts(page)).slice(0, 2)) {
    assert.ok(
      names.every((name) => text.includes(name)),
      text,
    );
    assert.deepEqual(outside, []);
  }
  await page.setViewportSize({ width: 688, height: 800 });
  await page.emulateMedia({ media: "print" });
  const rights = await page
    .locator("table")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  assert.ok(Math.max(...rights) <= 689, String(rights));
});

test("every warning of the run comes before the figures", async (context) => {
  const scored = score(
    transcript("ref", rows(["ał b", "c", "d"])),
    transcript("<b>hyp", rows(["a b", "c", null, "e"])),
    "--profile",
    "garrusi-2026",
  );
  const page = await open(context, scored);
  assert.ok(scored.summary.warnings.length > 1);
  assert.deepEqual(
    await page.locator("main > :first-of-type:is(section) li").allTextContents(),
    scored.summary.warnings.map((warning) => warning.replace("\n", "")),
  );
  assert.equal(
    await (await open(context, scoreTexts(["a"], ["a"]))).locator("#warnings").count(),
    0,
  );
});

test("each cause is defined", async (context) => {
  const page = await open(context, small);
  assert.deepEqual(await page.locator(".meanings dt").allTextContents(), [
    "unmapped",
    "reading",
    "spacing",
    "recognition",
  ]);
  const meanings = await page.locator(".meanings dd").allTextContents();
  assert.equal(new Set(meanings.filter(Boolean)).size, 4);
});

test("character errors have their causes too", async (context) => {
  const page = await open(context, scoreTexts(["le ser abc"], ["leser abx"]));
  const cells = await page.locator("#stages h3 + .scroller td").allTextContents();
  assert.deepEqual(cells.slice(3), ["10.00 (1)", "10.00 (1)"]);
});

test("quotes, backslashes and control characters survive at any place", async (context) => {
  const written = ['"', "\\", "\u0001"].flatMap((mark) =>
    [0, 3, 7, 8, 12].map((at) => `${"é".padEnd(at, "a").slice(0, at)}${mark}b`),
  );
  const page = await open(context, scoreTexts(written, written));
  assert.deepEqual(
    await page.locator(".preview > div:first-of-type").allTextContents(),
    written.map((text) => `${text} `),
  );
});

/** Learns a made-up language, in which ю is a word of its own in Latin letters only. */
function learnedProfile() {
  const syllables = [
    ["ка", "ka"],
    ["ми", "mi"],
    ["ро", "ro"],
    ["ну", "nu"],
    ["те", "te"],
    ["да", "da"],
    ["ли", "li"],
  ];
  const word = (number, side) =>
    [1, 7, 49].map((unit) => syllables[Math.floor(number / unit) % 7][side]).join("");
  const text = (side, prefix) =>
    Array.from(
      { length: 300 },
      (_, at) => `${word(at, side)} ${prefix}${word(at * 5 + 1, side)} ${word(at * 11 + 2, side)}`,
    );
  const reference = transcript("latin", rows(text(1, "yu ")));
  const folder = join(dirname(reference), "learned");
  run("learn", reference, "--pairs", transcript("cyrillic", rows(text(0, "ю"))), "--out", folder);
  return join(folder, "profile.json");
}

test("a learned profile says how far to trust it, and its words are traced", async (context) => {
  const profile = learnedProfile();
  const { words } = JSON.parse(readFileSync(profile, "utf8")).held_out;
  const page = await open(
    context,
    scoreTexts(["yu kami roda linu"], ["юками рода , лину"], "--profile", profile),
  );
  assert.ok((await page.locator("#headline").textContent()).includes(` ${words} held-out`));
  await search(page, "roda");
  assert.equal(await page.locator(".result .texts mark.found").first().textContent(), "рода");
  await search(page, "юками");
  assert.deepEqual(await page.locator(".column.found > :first-child").allTextContents(), [
    "yu",
    "kami",
  ]);
});

test("flagged segments are named, and a click lists them", async (context) => {
  const page = await open(
    context,
    scoreTexts(
      ["one two", "good morning to you", "so long"],
      ["one two", "доброе утро вам всем", `so ${"long ".repeat(40)}`],
    ),
  );
  await page.getByLabel("Show the flagged segments of system").click();
  assert.deepEqual(await ids(page), ["u3", "u2"]);
  assert.deepEqual(await page.locator(".flag").allTextContents(), ["loops", "another script"]);
});

test("several references and the moving denominator have their tables", async (context) => {
  const other = transcript("other", rows(["a b c x"]));
  const page = await open(
    context,
    scoreTexts(
      ["a-b c d"],
      ["a b y x"],
      "--profile",
      "basic",
      "--also-ref",
      other,
      "--denominator",
    ),
  );
  const cells = (place) =>
    page
      .locator(`${place} tbody tr`)
      .evaluateAll((all) => all.map((row) => row.innerText.trim().split("\t").join(" ")));
  const references = await cells("#references");
  assert.match(references[0], /^system ref 4 2 50.00/);
  assert.match(references[1], /^other 4 1 25.00/);
  const denominator = await cells("#denominator");
  assert.match(denominator[0], / 3 4 133.33/);
  assert.match(denominator.at(-1), /^folded 4 2 50.00/);
});

test("nothing runs off a phone's screen", async (context) => {
  const page = await open(context, score(...EXAMPLE), { width: 360 });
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
  await page.getByRole("button", { name: "Next page" }).click();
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
