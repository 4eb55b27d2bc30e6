// The page's main jobs in Firefox, through Puppeteer.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { audioFolder, findBrowser, newFolder, run } from "../support.js";
import { CORRECT, HASTY, PAGE, SOURCE, STORY, WHISPER, native, nativeRates } from "./inputs.js";

const downloads = newFolder();
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findBrowser("firefox-esr", "firefox"),
  defaultViewport: { width: 1280, height: 1200 },
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
});
after(() => browser.close());

async function open(context) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(https?|wss?):/.test(request.url()) && faults.push(request.url()),
  );
  context.after(async () => {
    await (page.isClosed() || page.close());
    assert.deepEqual(faults, []);
  });
  await page.goto(PAGE);
  await page.waitForSelector("#reference");
  return page;
}

const sees = (page, text) =>
  page.waitForFunction(
    (wanted) =>
      document.querySelector(".working").hidden &&
      document.querySelector("main").textContent.includes(wanted),
    {},
    text,
  );

async function press(page, ...names) {
  for (const name of names) {
    await page.locator(`::-p-xpath(//button[.="${name}"] | //label[b[.="${name}"]])`).click();
  }
}

async function add(page, zone, path) {
  await (await page.$(`#${zone} input`)).uploadFile(path);
  await page.waitForSelector(`#${zone} .source`);
  await sees(page, "");
}

/** Runs a function on the report's document, until it gives something. */
async function inReport(page, find) {
  const found = await page.waitForFunction(
    `(${find})(document.querySelector("iframe")?.contentDocument ?? document)`,
    { polling: 50 },
  );
  return found.jsonValue();
}

const rates = (page) =>
  inReport(
    page,
    (report) =>
      report.querySelector(".rate") &&
      [...report.querySelectorAll(".rate strong")].map((one) => one.textContent),
  );

async function download(page, label, name) {
  const path = join(downloads, name);
  await press(page, label);
  for (let tries = 0; !existsSync(path) || !statSync(path).size; tries++) {
    assert.ok(tries < 400, `${name} was not saved`);
    await pause(50);
  }
  return path;
}

async function scoreExample(page) {
  await add(page, "reference", SOURCE);
  await add(page, "outputs", HASTY);
  await press(page, "Score", "ckb", "Continue");
}

async function correct(page, count) {
  for (let done = 0; done < count; done++) {
    const id = await page.$eval(".checking .caption bdi", (one) => one.textContent);
    await page.$eval("#sample-text", (field) => field.select());
    await page.keyboard.type(`${CORRECT.get(id)}\n`);
  }
}

test("Firefox asks, scores, finds the audio, and saves a ZIP file that verifies", async (context) => {
  const page = await open(context);
  await add(page, "reference", STORY);
  await press(page, "tx@A", "tx@B", "Continue");
  await add(page, "outputs", WHISPER);
  await add(page, "audio", join(audioFolder({ "story.wav": 40 }), "story.wav"));
  await press(page, "Score", "ckb", "Continue");
  assert.deepEqual(
    await rates(page),
    nativeRates(STORY, WHISPER, "--tier", "tx@*", "--profile", "ckb"),
  );
  // A machine without a sound device cannot play, so this stops at the place where it would.
  const duration = await inReport(page, (report) => {
    report.addEventListener("seeked", ({ target }) => (window.loaded = target.duration), {
      capture: true,
    });
    report.querySelector("button.play:not(.playing)")?.click();
    return new Promise((done) => setTimeout(() => done(window.loaded), 1000));
  });
  assert.equal(duration, 40);
  await press(page, "Save");
  assert.match(
    run("verify", await download(page, "Save as a ZIP file", "orthofold-results.zip")),
    /^Verified/,
  );
  await press(page, "Files");
  await add(page, "reference", join(downloads, "orthofold-results.zip"));
  await sees(page, "A frozen reference, with the profile ckb@");
});

test("Firefox measures a sample, and keeps it when the page is closed", async (context) => {
  const page = await open(context);
  await scoreExample(page);
  await press(page, "Measure the recogniser's share");
  await sees(page, "Done: 0 of 40");
  await correct(page, 6);
  await sees(page, "Done: 6 of 40");
  await page.close();
  const later = await open(context);
  await scoreExample(later);
  await rates(later);
  await press(later, "Check a sample");
  await sees(later, "Done: 6 of 40");
  const sheet = await download(later, "Save the sheet", "checked.csv");
  assert.ok(readFileSync(sheet, "utf8").includes(`,${CORRECT.get("c06")}\r\n`));
  const { rate } = native("score", SOURCE, HASTY, "--profile", "ckb", "--control", sheet).systems[0]
    .own_script;
  await sees(later, `hasty: ${(100 * rate).toFixed(2)}%`);
  await later.evaluate(() => localStorage.clear());
});

test("Firefox accepts a rule, and learns a profile", async (context) => {
  const page = await open(context);
  await scoreExample(page);
  await press(page, "Look at 1 unmapped character", "Accept");
  await sees(page, "29.49%");
  await press(page, "Teach your spelling");
  await sees(page, "Done: 0 of");
  await correct(page, 8);
  await press(page, "Learn from these pairs", "Score with this profile");
  const found = await rates(page);
  await press(page, "Teach your spelling");
  const [pairs, profile] = [await download(page, "Save the sheet", "pairs.csv"), newFolder()];
  run("learn", SOURCE, "--pairs", pairs, "--out", join(profile, "learned"));
  assert.deepEqual(found, nativeRates(SOURCE, HASTY, "--profile", join(profile, "learned")));
});

test("Firefox lets no request out", async (context) => {
  const requests = [];
  const server = createServer((request, response) =>
    response.end(String(requests.push(request.url))),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  const fetching = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "sent",
      () => "stopped",
    );
  const address = `http://127.0.0.1:${server.address().port}`;
  const page = await browser.newPage();
  await page.goto(PAGE);
  assert.equal(await page.evaluate(fetching, `${address}/page`), "stopped");
  await page.goto(`${address}/other`);
  assert.ok(requests.includes("/other") && !requests.includes("/page"));
});
