// Times the offline page in Chromium, by the page's own clock: node bench.js PAGE REF HYP
// It prints the WER, and the median seconds of each step, as JSON.
import { pathToFileURL } from "node:url";
import { launch } from "../support.js";

const RUNS = 5;
const [path, reference, hypothesis] = process.argv.slice(2);

/** Notes when each of those elements first appears, and when the last click was. */
function watchFor(selectors) {
  window.seen = {};
  addEventListener("click", () => (window.seen.click = performance.now()), { capture: true });
  new MutationObserver(() => {
    for (const selector of selectors.filter((one) => document.querySelector(one))) {
      window.seen[selector] ??= performance.now();
    }
  }).observe(document, { childList: true, subtree: true });
}

async function timeOnce() {
  const browser = await launch();
  const page = await browser.newPage();
  // A browser that has just started is still busy with itself.
  await page.waitForTimeout(1000);
  await page.addInitScript(watchFor, ["#reference", "#figures", "iframe"]);
  await page.goto(pathToFileURL(path).href);
  await page.locator("#reference input").first().setInputFiles(reference);
  await page.locator("#outputs input").first().setInputFiles(hypothesis);
  await page.locator("#outputs .excerpt").first().waitFor();
  await page.getByRole("button", { name: "Score" }).click();
  const wer = await page.frameLocator("iframe").locator(".wer strong").textContent();
  const seen = await page.evaluate(() => window.seen);
  await browser.close();
  return {
    wer: wer.replace("%", ""),
    ready: seen["#reference"],
    figures: seen["#figures"] - seen.click,
    report: seen.iframe - seen.click,
  };
}

const runs = [];
while (runs.length < RUNS) {
  runs.push(await timeOnce());
}
const median = (step) => runs.map((run) => run[step] / 1000).sort((a, b) => a - b)[RUNS >> 1];
const seconds = ["ready", "figures", "report"].map((step) => [step, median(step)]);
console.log(JSON.stringify({ wer: runs[0].wer, ...Object.fromEntries(seconds) }));
