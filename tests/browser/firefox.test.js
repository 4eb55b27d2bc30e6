// The main behaviours of report.html in Firefox. Playwright drives only a Firefox of its own
// making, so these tests use Puppeteer.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import {
  EXAMPLE,
  findBrowser,
  score,
  scoreLong,
  scoreRecording,
  scoreSmall,
  scoreTexts,
} from "./support.js";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findBrowser("firefox-esr", "firefox"),
  defaultViewport: { width: 1280, height: 800 },
});
after(() => browser.close());

async function open(context, { url }, hash = "") {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + hash);
  return page;
}

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
const press = (page, name) => page.locator(`[aria-label="${name}"]`).click();

test("Firefox draws the figures and the charts", async (context) => {
  const scored = score(...EXAMPLE);
  const page = await open(context, scored);
  assert.deepEqual(
    await texts(page, ".rate.wer strong"),
    scored.summary.systems.map(({ stages }) => `${(100 * stages.at(-1).words.rate).toFixed(2)}%`),
  );
  assert.equal((await page.$$(".chart > svg")).length, 3);
});

test("Firefox keeps the view in the address, for a reload and for Back", async (context) => {
  const page = await open(context, scoreSmall(), "#segments?system=second");
  await page.type("input[type=search]", "two");
  await page.reload();
  assert.deepEqual(await texts(page, ".toggle"), ["u2"]);
  assert.deepEqual(await texts(page, ".column.current bdi"), ["two"]);
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => document.querySelectorAll(".toggle").length === 4);
  assert.equal((await texts(page, "#segments option:checked"))[0], "second");
});

test("Firefox steps through a long call, and draws only an excerpt", async (context) => {
  const page = await open(context, scoreLong(), "#segments");
  await press(page, "Next error");
  await page.keyboard.type("n".repeat(56));
  assert.deepEqual(await texts(page, ".error-steps span, .column.current bdi"), [
    "w284",
    "x284",
    "error 57 of 2,800",
  ]);
  assert.ok((await page.$$eval("#segments tbody *", (all) => all.length)) < 1000);
  assert.ok(await (await page.$(".column.current")).isIntersectingViewport());
});

test("Firefox searches by the profile, and marks the Arabic script", async (context) => {
  const page = await open(
    context,
    scoreTexts(["Sbr", "x"], ["صبر", "أهلا"], "--profile", "ar-buckwalter"),
  );
  await page.type("input[type=search]", "اهلا");
  assert.deepEqual(await texts(page, ".toggle"), ["u2"]);
  assert.ok((await texts(page, ".detail mark.found")).includes("أهلا"));
  await press(page, "Remove the filter “اهلا”");
  await page.type("input[type=search]", "sbr");
  assert.deepEqual(await texts(page, ".toggle"), []);
});

test("Firefox finds the recording and its clip, and says when it has gone", async (context) => {
  const scored = scoreRecording();
  const page = await open(context, scored, "#segments");
  // A machine without a sound device cannot play, so this stops at the place where it would.
  await page.evaluate(() =>
    document.addEventListener(
      "seeked",
      ({ target }) => (window.loaded = [target.duration, target.currentTime]),
      { capture: true },
    ),
  );
  await press(page, "Play u2");
  assert.deepEqual(await (await page.waitForFunction(() => window.loaded)).jsonValue(), [30, 21]);
  rmSync(scored.audio, { recursive: true });
  const later = await open(context, scored, "#segments");
  await press(later, "Play u1");
  await later.waitForSelector("[role=alert]:not([hidden])");
  assert.match((await texts(later, "[role=alert]"))[0], /cannot be found/);
});
