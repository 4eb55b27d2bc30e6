// Giving the page files, and answering its questions.
import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { after, test } from "node:test";
import { launch, run } from "../support.js";
import { CAREFUL, HASTY, SOURCE, STORY, WHISPER, files, nativeRates, tsv } from "./inputs.js";
import { open } from "./visitor.js";

const browser = await launch();
after(() => browser.close());

test("the example gives the native program's figures", async (context) => {
  const user = await open(context, browser);
  await user.press("Try the example");
  await user.sees(/Read as TSV.*: 40 segments, 156 words.\s+Emřo hewa/, "#reference");
  await user.press("Score");
  assert.deepEqual(await user.rates(), nativeRates(SOURCE, CAREFUL, HASTY, "--profile", "ckb"));
});

test("the tutorial's tiers and language are questions with samples", async (context) => {
  const user = await open(context, browser);
  await user.drop("reference", STORY);
  await user.drop("outputs", WHISPER);
  await user.sees(/tx@B\s+2 segments: Małî ême dûr e./, "#reference");
  await user.press("Continue");
  await user.sees(/Tick at least one/, "#reference");
  await user.answer("Which tiers hold the speech?", "tx@A", "tx@B");
  await user.sees(/8 segments, 34 words/, "#reference");
  await user.press("Score");
  await user.sees(/it gives 'emro hewa/);
  await user.answer("Which language is it?", "ckb");
  const expected = nativeRates(STORY, WHISPER, "--tier", "tx@*", "--profile", "ckb");
  assert.deepEqual([await user.rates(), expected[0]], [expected, "38.24%"]);
});

test("one sheet may hold both texts, and an answer can be changed", async (context) => {
  const path = files({ "all.csv": "id,anna,bahar,output\n1,a b c d,a b,a b c x\n" })("all.csv");
  const user = await open(context, browser);
  await user.add("reference", path);
  await user.add("outputs", path);
  await user.sees(/all.csv\s+Remove\s+Read as CSV.*text in 'output'/, "#outputs");
  await user.answer("Which column holds the speech?", "anna");
  await user.press("Score");
  assert.equal((await user.rates())[0], "25.00%");
  await user.press("Change an answer", "Change ref-text-column");
  await user.answer("Which column holds the speech?", "bahar");
  await user.press("Score");
  assert.equal((await user.rates())[0], "100.00%");
});

test("gaps between the segments are a question", async (context) => {
  const cue = (from, to, text) => `1\n00:00:${from},000 --> 00:00:${to},000\n${text}\n\n`;
  const [first, last] = [cue(10, 12, "one two three four"), cue(50, 52, "five six seven eight")];
  const path = files({
    "ref/a.srt": first + last,
    "hyp/a.srt": first + cue(30, 32, "some more talk here") + last,
  });
  const user = await open(context, browser);
  await user.start(path("ref/a.srt"), [path("hyp/a.srt")]);
  await user.answer("What are the gaps between your segments?", "count");
  assert.equal((await user.rates())[0], "50.00%");
  await user.press("Files", "Change gaps");
  await user.answer("What are the gaps between your segments?", "ignore");
  await user.press("Score");
  assert.equal((await user.rates())[0], "0.00%");
});

test("folders can be dropped or picked, and loose files can be one system", async (context) => {
  const path = files({
    "mine/a.txt": "one two three",
    "mine/b.txt": "four five",
    "theirs/a.txt": "one two tree",
    "theirs/b.txt": "four five",
  });
  const expected = nativeRates(path("mine"), path("theirs"));
  assert.equal(expected[0], "20.00%");
  const user = await open(context, browser);
  await user.drop("reference", path("mine"));
  await user.add("outputs", path("theirs"));
  await user.sees(/mine \(2 files\).*2 segments, 5 words/s, "#reference");
  await user.press("Score");
  assert.deepEqual(await user.rates(), expected);
  await user.press("Files", "Remove theirs");
  await user.add("outputs", path("theirs/a.txt"), path("theirs/b.txt"));
  await user.press("Score");
  assert.deepEqual(await user.rates(), expected);
  await user.press("Files");
  await user.page.getByLabel("all from one recogniser").uncheck();
  await user.sees(/a.txt\s+Remove.*b.txt\s+Remove/s, "#outputs");
});

test("outputs that have one name stay apart", async (context) => {
  const path = files({
    "out.tsv": tsv("a b c d"),
    "x/out.tsv": tsv("a b c"),
    "y/out.tsv": tsv("a b"),
  });
  const user = await open(context, browser);
  await user.add("outputs", path("x/out.tsv"));
  await user.start(path("out.tsv"), [path("y/out.tsv")]);
  assert.deepEqual(
    (await user.rates()).filter((_, at) => at % 2 === 0),
    ["25.00%", "50.00%"],
  );
});

test("the further options are those of the command, and take effect", async (context) => {
  const user = await open(context, browser);
  const offered = await user.page.locator(".option label").allTextContents();
  const all = [...run("score", "--help").matchAll(/^ {2}--([a-z-]+)/gm)].map((found) => found[1]);
  assert.deepEqual(
    all
      .filter((name) => !offered.includes(name))
      .sort()
      .join(" "),
    "audio color csv export full json max-unmapped max-wer no-text out replace style threads",
  );
  await user.press("Try the example");
  await user.setOption("where", "speaker=A");
  await user.setOption("cer-no-spaces", true);
  await user.press("Score");
  const options = ["--profile", "ckb", "--where", "speaker=A", "--cer-no-spaces"];
  assert.deepEqual(await user.rates(), nativeRates(SOURCE, CAREFUL, HASTY, ...options));
});

test("files as Windows saves them give the same figures", async (context) => {
  const utf16 = Buffer.from(`\uFEFF${tsv("café au lait").replaceAll("\n", "\r\n")}`, "utf16le");
  const path = files({ "ref.txt": utf16, "hyp.tsv": Buffer.from(tsv("café o lait"), "latin1") });
  const user = await open(context, browser);
  await user.start(path("ref.txt"), [path("hyp.tsv")]);
  await user.answer("Which of these looks right?", "windows-1252");
  assert.equal((await user.rates())[0], "33.33%");
});

test("two files that differ only in their bytes stay apart", async (context) => {
  const path = files({ "ref/a.tsv": tsv("a b c d"), "hyp/a.tsv": tsv("a b c x") });
  ["ref", "hyp"].forEach((side) => utimesSync(path(`${side}/a.tsv`), 1e9, 1e9));
  const user = await open(context, browser);
  await user.start(path("ref/a.tsv"), [path("hyp/a.tsv")]);
  assert.equal((await user.rates())[0], "25.00%");
});

test("the user's own files get nothing of the example", async (context) => {
  const user = await open(context, browser);
  await user.press("Try the example");
  await user.start(SOURCE, [HASTY], "sdh");
  assert.deepEqual(await user.rates(), nativeRates(SOURCE, HASTY, "--profile", "sdh"));
});
