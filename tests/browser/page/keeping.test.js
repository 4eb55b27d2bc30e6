// What the browser keeps of typed work, and who can open it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { launch } from "../support.js";
import { CORRECT, HASTY, SOURCE, files, native } from "./inputs.js";
import { open, visit } from "./visitor.js";

const browser = await launch();
after(() => browser.close());

const field = (user) => user.page.locator("#sample-text");
const source = readFileSync(SOURCE, "utf8");

async function checkThree(user, reference = SOURCE) {
  await user.start(reference, [HASTY], "ckb");
  await user.press("Check a sample");
  await user.correct(3, CORRECT);
  return user;
}

/** Closes the page, and opens it again in the same profile. */
async function returnLater(context, user) {
  await user.page.waitForFunction(() =>
    dispatchEvent(new Event("beforeunload", { cancelable: true })),
  );
  await user.page.close();
  return visit(context, user.page.context());
}

test("typed work survives closing the page, half a row too", async (context) => {
  const user = await checkThree(await open(context, browser));
  await field(user).fill("نیوە");
  const later = await returnLater(context, user);
  await later.sees(/3 checked segments of source.tsv.*To open it, add/s, "#kept");
  await later.start(SOURCE, [HASTY], "ckb");
  assert.match(await later.report.locator(".card").first().innerText(), /3 checked segments/);
  await later.press("Check a sample");
  await later.sees(/Segment 4 of 40.*Done: 3 of 40/s, ".checking");
  assert.equal(await field(later).inputValue(), "نیوە");
});

test("another page on the disk can read no word of it", async (context) => {
  const user = await checkThree(await open(context, browser));
  const other = await user.page.context().newPage();
  await other.goto(pathToFileURL(files({ "other.html": "<p>Hello" })("other.html")).href);
  user.faults.pop(); // The request for that page
  const seen = await other.evaluate(() => Object.entries(localStorage).flat().join("\n"));
  assert.match(seen, /source\.tsv/);
  const decoded = seen.match(/[\w+/]{40,}/g)?.map((run) => Buffer.from(run, "base64")) ?? [];
  const readable = [seen, ...decoded].join();
  const words = [source.slice(source.indexOf("\n")), ...CORRECT.values()]
    .join()
    .match(/\p{L}{7,}/gu);
  assert.deepEqual(
    words.filter((word) => readable.includes(word)),
    [],
  );
});

test("other files do not open it or write over it, and any of its own does", async (context) => {
  const user = await checkThree(await open(context, browser));
  // The same name and size, and other texts
  const twin = files({ "source.tsv": source.replace(/(?<=\n.*\t[^\t]*)e(?=[^\t]*$)/gm, "a") })(
    "source.tsv",
  );
  const stranger = await returnLater(context, user);
  const other = files({ "other.tsv": readFileSync(HASTY, "utf8").replaceAll("ە", "ا") });
  await stranger.start(twin, [other("other.tsv")], "ckb");
  await stranger.press("Check a sample");
  await stranger.sees(/3 checked segments of source.tsv.*To open it.*Done: 0 of 40/s);
  await stranger.correct(1, CORRECT);
  let last = stranger;
  for (const [zone, path] of [
    ["reference", SOURCE],
    ["outputs", HASTY],
  ]) {
    last = await returnLater(context, last);
    await last.add(zone, path);
    await last.sees(/3 checked segments of source.tsv\s+Save the sheet/, "#kept");
    await last.sees(/1 checked segment of source.tsv\s+To open it/, "#kept");
    const sheet = await last.download("Save the sheet");
    const { systems } = native("score", SOURCE, HASTY, "--profile", "ckb", "--control", sheet);
    assert.equal(systems[0].own_script.segments, 3);
  }
});

test("a folder opens it after one of its files was edited, but its licence does not", async (context) => {
  const [heading, ...rows] = source.trimEnd().split("\n");
  const half = (lines) => `${[heading, ...lines].join("\n")}\n`;
  const licence = { "corpus/LICENSE": "Permission is granted. ".repeat(100) };
  const folderWith = (first) =>
    files({ ...licence, "corpus/a.tsv": first, "corpus/b.tsv": half(rows.slice(20)) })("corpus");
  const first = half(rows.slice(0, 20));
  const user = await checkThree(await open(context, browser), folderWith(first));
  const later = await returnLater(context, user);
  await later.add("reference", files(licence)("corpus/LICENSE"));
  await later.sees(/To open it/, "#kept");
  await later.add("reference", folderWith(first.replace("Emřo", "Emřoke")));
  await later.sees(/3 checked segments of corpus\s+Use with this transcript/, "#kept");
});

test("a mended transcript gets typed work only on request", async (context) => {
  const user = await checkThree(await open(context, browser));
  const mended = files({ "source.tsv": source.replace("Emřo", "Emřoke") })("source.tsv");
  const later = await returnLater(context, user);
  await later.start(mended, [HASTY], "ckb");
  await later.press("Check a sample");
  await later.sees(/3 checked segments of source.tsv.*Done: 0 of 40/s);
  await later.press("Use with this transcript");
  await later.sees(/Done: 3 of 40/, "#done");
});

test("it opens after both files were edited, and sorted", async (context) => {
  const hasty = readFileSync(HASTY, "utf8");
  const sorted = (text) =>
    text.replace(
      /(?<=\n).*/s,
      (rows) => `${rows.trim().split("\n").sort().reverse().join("\n")}\n`,
    );
  const path = files({
    "source.tsv": sorted(source.replace("Emřo", "Emřa")),
    "hasty.tsv": `${hasty}\n`,
  });
  const later = await returnLater(context, await checkThree(await open(context, browser)));
  await later.start(path("source.tsv"), [path("hasty.tsv")], "ckb");
  await later.press("Check a sample");
  await later.sees(/Done: 3 of 40/, "#done");
  await later.press("Result");
  assert.match(await later.report.locator(".card").first().innerText(), /3 checked segments/);
});

test("two tabs add to one sheet, and Delete leaves nothing", async (context) => {
  const one = await checkThree(await open(context, browser));
  const two = await checkThree(await visit(context, one.page.context()));
  await two.sees(/Done: 6 of 40/, "#done");
  await one.sees(/Add your files/);
  await one.press("Check a sample");
  await one.sees(/Done: 6 of 40/, "#done");
  one.page.once("dialog", (dialog) => dialog.accept());
  await one.press("Files", "Delete");
  assert.equal(await one.page.evaluate(() => localStorage.length), 0);
  await two.press("Check a sample");
  await two.sees(/Done: 0 of 40/, "#done");
});

test("a browser that stores nothing says so, and the sheet can be saved", async (context) => {
  const user = await open(context, browser);
  await user.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await checkThree(user);
  await user.sees(/will not keep your work.*Done: 3 of 40/s, ".checking");
  assert.equal(await user.isAskedBeforeClosing(), true);
  assert.ok(
    readFileSync(await user.download("Save the sheet"), "utf8").includes(
      `,${CORRECT.get("d08")}\r\n`,
    ),
  );
});
