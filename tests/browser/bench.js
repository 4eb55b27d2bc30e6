// Times each action in a report, from the event until the page is drawn again:
//   node bench.js [REF HYP... OPTION...]
// Without arguments it scores a made-up call of 14,000 words. The times are those of the page's
// thread on the processor, which other programs disturb less than the clock's.
import { launch, score, scoreLong } from "./support.js";

const LIMIT_MS = 100;
const RUNS = 5;

const words = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
await page.goto(`${(words.length ? score(...words) : scoreLong()).url}#segments`);

async function busyTime() {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done))),
  );
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
}

const click = (selector) => () =>
  page.evaluate((wanted) => document.querySelector(wanted)?.click(), selector);
const type = (text) => () =>
  page.evaluate((value) => {
    Object.assign(document.querySelector("input[type=search]"), { value }).dispatchEvent(
      new Event("input"),
    );
  }, text);
const choose = (menu, place) => () =>
  page.evaluate(
    ([name, at]) => {
      const select = document.querySelector(`[aria-label="${name}"]`);
      select.selectedIndex = Math.min(at, select.length - 1);
      select.dispatchEvent(new Event("change"));
    },
    [menu, place],
  );

const word = await page.locator(".preview mark").last().textContent();
// Each has its name, what to do first, and what to time.
const ACTIONS = [
  ["open a segment", [], click(".toggle")],
  ["next error", [click(".toggle")], click('[aria-label="Next error"]')],
  ["turn to later words", [click(".toggle")], click(".turner button:last-of-type")],
  ["type a first letter", [], type(word[0])],
  ["type a word's last letter", [type(word.slice(0, -1))], type(word)],
  ["next match", [type(word[0])], click('[aria-label="Next match"]')],
  ["follow a confusion of words", [choose("Unit", 0)], click(".confusions button")],
  ["follow a confusion of characters", [choose("Unit", 1)], click(".confusions button")],
  ["sort", [], click("#segments th button")],
  ["filter", [], choose("Show", 1)],
  ["change the system", [click(".toggle")], choose("System", 1)],
];

console.log(`${"Action".padEnd(34)}First ms  Median ms`);
for (const [name, before, act] of ACTIONS) {
  const times = [];
  while (times.length < RUNS) {
    await page.evaluate((run) => (location.hash = `#segments?run=${run}`), times.length);
    for (const step of before) {
      await step();
    }
    const start = await busyTime();
    await act();
    times.push((await busyTime()) - start);
  }
  const [first, median] = [times[0], times.sort((a, b) => a - b)[RUNS >> 1]];
  const figures = first.toFixed(0).padStart(8) + median.toFixed(0).padStart(11);
  console.log(`${name.padEnd(34)}${figures}${median > LIMIT_MS ? `  over ${LIMIT_MS}` : ""}`);
}
await browser.close();
