// Times each action in a report, from the event until the page is laid out again:
//   node bench.js [REF HYP... OPTION...]
// Without arguments it scores a made-up call of 14,000 words.
import { launch, score, scoreLong } from "./support.js";

const LIMIT_MS = 100;
const RUNS = 7;

/** Runs in the page. Each action is [name, what to do first, what to time]. */
async function timeActions(runs) {
  const find = (selector) => document.querySelector(selector);
  const click = (selector) => () => find(selector).click();
  const enter =
    (selector, value, event = "input") =>
    () => {
      find(selector).value = value;
      find(selector).dispatchEvent(new Event(event));
    };
  const type = (text) => enter("input[type=search]", text);
  const menu = (name, place) => () => {
    const selector = `[aria-label="${name}"]`;
    enter(selector, [...find(selector).options].at(place).value, "change")();
  };
  const word = [...document.querySelectorAll(".preview mark")].at(-1).textContent;
  const actions = [
    ["open a segment", [], click(".toggle")],
    ["next error", [click(".toggle")], click('[aria-label="Next error"]')],
    ["type a first letter", [], type(word[0])],
    ["type a word's last letter", [type(word.slice(0, -1))], type(word)],
    ["next match", [type(word[0])], click('[aria-label="Next match"]')],
    ["follow a confusion of words", [menu("Unit", 0)], click(".confusions button")],
    ["follow a confusion of characters", [menu("Unit", 1)], click(".confusions button")],
    ["sort", [], click("#segments th button")],
    ["filter", [], menu("Show", 1)],
    ["change the system", [click(".toggle")], menu("System", -1)],
    ["turn to later words", [click(".toggle")], () => find(".turner button:last-of-type")?.click()],
  ];
  const settle = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)));
  const results = [];
  for (const [name, before, act] of actions) {
    const times = [];
    while (times.length < runs) {
      location.hash = `#segments?run=${times.length}`;
      await settle();
      before.forEach((step) => step());
      await settle();
      const start = performance.now();
      act();
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    results.push([name, times[0], times.sort((a, b) => a - b)[runs >> 1]]);
  }
  return results;
}

const words = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
await page.goto((words.length ? score(...words) : scoreLong()).url);
// The time that a reader takes to reach the table, in which the page prepares its search.
await page.waitForTimeout(3000);
console.log(`${"Action".padEnd(34)}First ms  Median ms`);
for (const [name, first, median] of await page.evaluate(timeActions, RUNS)) {
  const times = first.toFixed(0).padStart(8) + median.toFixed(0).padStart(11);
  console.log(`${name.padEnd(34)}${times}${median > LIMIT_MS ? `  over ${LIMIT_MS}` : ""}`);
}
await browser.close();
