// The screen that checks a sample, which also collects pairs and learns a profile from them.
import { button, html, isolated, note, refill } from "../../report/assets/dom.js";
import { count } from "../../report/assets/format.js";
import { Editor } from "./editor.js";
import { run } from "./engine.js";
import { chooser, download } from "./picking.js";
import { problem, settle, warningList } from "./questions.js";
import { ensureScored, remedyFor, scoreJob } from "./result.js";
import { go, guarded } from "./screens.js";
import { doneFiles, doneRows, openSheet, putAside, sheetFile, storeSheet } from "./sheets.js";
import { changed, jobFor, setOption, systems, work } from "./work.js";
/** @import {Purpose, Row, Sheet} from "./sheets.js" */

export const LEARNED = "learned";
// The two sheets are drawn apart, since what a profile learns from is not scored.
const SEEDS = { checked: "1", pairs: "2" };
const CHECKED_WORDS = 600;
const PAIR_WORDS = 3000;

/** @type {{job: import("../messages.js").Job, text: string} | undefined} the last `learn` */
export let learning;

/**
 * Draws the sheet's rows, with the texts of an earlier sheet. It gives null after a problem.
 * @param {HTMLElement} place
 * @param {Sheet} sheet
 * @param {Map<string, Blob>} earlier its file, or none
 */
function draw(place, { purpose, words }, earlier) {
  const [control = null] = earlier.keys();
  const options = { control, words: String(words), seed: SEEDS[purpose], name: null };
  const unlearned = purpose === "pairs" && { profile: null, model: null };
  const makeJob = () =>
    jobFor("sample", [work.reference, systems()[0]], { ...options, ...unlearned }, earlier);
  return settle(place, "Drawing segments", makeJob, remedyFor);
}

/**
 * Gives the sheet newly drawn rows, and loses none of its work.
 * @param {Sheet} sheet
 * @param {Row[]} rows
 */
function takeRows(sheet, rows) {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const worked = [...sheet.rows, ...sheet.others].filter((row) => row.text || row.unfinished);
  const placed = new Set(rows.map((row) => `${row.reference}\n${row.text}`));
  sheet.others = worked.filter((old) => {
    const row = byId.get(old.id);
    const isHere = row && (old.text ? row.text === old.text : row.reference === old.reference);
    if (isHere && old.unfinished !== undefined) {
      row.unfinished = old.unfinished;
    }
    return !isHere && !(old.text && placed.has(`${old.reference}\n${old.text}`));
  });
  sheet.rows = rows;
  storeSheet(sheet);
}

/** @param {any} system as `score` gives it */
function meter({ name, own_script: own }) {
  if (!own) {
    return note(isolated(name), " has your transcript's script, so its WER needs no such check.");
  }
  const points = (/** @type {number} */ rate) => (100 * rate).toFixed(1);
  /** @type {(look: string, ends: number[]) => HTMLElement} */
  const span = (look, [low, high]) =>
    html("i", {
      class: look,
      style: `left: ${100 * Math.min(low, 1)}%; right: ${100 - 100 * Math.min(high, 1)}%`,
    });
  const [hasRange, isMeasured] = [own.low !== null, own.rate !== null];
  const interval = own.ci95 && ` (95% interval ${own.ci95.map(points).join(" to ")})`;
  return html(
    "div",
    { class: "share" },
    html(
      "p",
      {},
      html("b", {}, isolated(name)),
      ": ",
      isMeasured ? html("b", { class: "figure" }, `${points(own.rate)}%`) : "not measured yet",
      isMeasured && interval,
    ),
    html(
      "div",
      { class: "meter" },
      hasRange && span("range", [own.low, own.high]),
      isMeasured && span("measured", own.ci95 ?? [own.rate, own.rate]),
    ),
    html(
      "div",
      { class: "caption scale" },
      html("span", {}, "0"),
      hasRange &&
        html("span", {}, `estimated without a check: ${points(own.low)} to ${points(own.high)}`),
      html("span", {}, "100%"),
    ),
    own.caveat && note(own.caveat),
  );
}

/**
 * The panel that measures again after each row. While it does, further rows wait for one more run.
 * @param {any} result the latest of `score`
 */
function measuringPanel(result) {
  const meters = html(
    "div",
    { class: "stack", "aria-live": "polite" },
    ...result.systems.map(meter),
  );
  let waiting = 0;
  const measure = async () => {
    for (let seen = 0; seen < waiting;) {
      seen = waiting;
      const outcome = await run("Measuring", scoreJob());
      refill(
        meters,
        outcome.refusal ? [problem(outcome.refusal)] : outcome.result.systems.map(meter),
      );
    }
  };
  const update = () => {
    work.scored = null;
    if (!waiting++) {
      guarded(meters, () => measure().finally(() => (waiting = 0)));
    }
  };
  const about = note(
    "What each would score if your whole transcript were in its own script. More segments narrow the interval.",
  );
  return { parts: [html("h3", {}, "The recogniser's own error rate"), about, meters], update };
}

function learningPanel() {
  const [present] = work.options.get("profile") ?? [];
  const base =
    present === LEARNED ? learning?.job.options.find(([name]) => name === "profile")?.[1] : present;
  const box = html("input", { type: "checkbox" });
  const outcomePlace = html("div", { class: "stack", "aria-live": "polite" });
  const learn = async () => {
    const pairs = doneFiles("pairs");
    if (!pairs.size) {
      refill(outcomePlace, [note("Correct some segments first.")]);
      return;
    }
    // Options for the recogniser's files say nothing of the sheet.
    const unused = [...work.options.keys()].filter((name) => /^(hyp-|name$)/.test(name));
    const own = { pairs: "pairs.csv", out: LEARNED, profile: (box.checked && base) || null };
    const others = (work.optionFiles.get("profile") ?? []).filter(({ name }) => name !== LEARNED);
    const makeJob = () => {
      const job = jobFor(
        "learn",
        [work.reference],
        { ...Object.fromEntries(unused.map((name) => [name, null])), ...own },
        pairs,
      );
      return {
        ...job,
        files: new Map([...job.files].filter(([path]) => !path.startsWith(`${LEARNED}/`))),
      };
    };
    const outcome = await settle(outcomePlace, "Learning", makeJob);
    if (outcome) {
      learning = { job: makeJob(), text: outcome.text };
      setOption("profile", [LEARNED], [...others, { name: LEARNED, files: outcome.written }]);
      changed();
      refill(outcomePlace, [
        ...outcome.text
          .split("\n\n")
          .filter((paragraph) => !paragraph.includes("--profile"))
          .map((one) => html("p", {}, one)),
        ...warningList(outcome.warnings),
        html(
          "div",
          { class: "actions" },
          button("Score with this profile", () => go("result"), { class: "primary" }),
        ),
      ]);
    }
  };
  const parts = [
    html("h3", {}, "Learn a profile"),
    note(
      "Learning can be repeated as the pairs grow. What it learns from is left out of the scores. Never pass a draft uncorrected: its errors would be learned as spellings.",
    ),
    base && base !== "plain"
      ? html("label", {}, box, " Start from the profile ", isolated(base))
      : null,
    html(
      "div",
      { class: "actions" },
      button("Learn from these pairs", () => guarded(outcomePlace, learn)),
    ),
    outcomePlace,
  ];
  return { parts, update() {} };
}

/**
 * @param {Sheet} sheet
 * @param {Editor} editor
 * @param {(words: number) => void} redraw
 */
function sheetActions(sheet, editor, redraw) {
  const place = html("div");
  /** @param {Promise<import("./picking.js").Source[]>} picked */
  const load = async (picked) => {
    const [source] = await picked;
    const file = [...source.files].find(
      ([path]) => path === source.name || path.endsWith(`/${sheet.purpose}.csv`),
    );
    if (!file) {
      throw new Error(`${source.name} has no ${sheet.purpose}.csv.`);
    }
    const loaded = await draw(place, sheet, new Map([[`loaded sheet/${file[0]}`, file[1]]]));
    if (loaded) {
      editor.finishRow();
      putAside(sheet);
      storeSheet({ ...sheet, rows: loaded.result.rows, others: [] });
      changed();
      await go(sheet.purpose === "pairs" ? "teach" : "check");
      document.querySelector(".checking")?.before(...warningList(loaded.warnings));
    }
  };
  const save = () => {
    editor.finishRow();
    download(`${sheet.purpose}.csv`, sheetFile(sheet));
  };
  const actions = html(
    "div",
    { class: "actions" },
    button("Save the sheet", save),
    chooser("Load a sheet", "file", (picked) => guarded(place, () => load(picked))),
    button("Draw more segments", () => redraw(sheet.words + CHECKED_WORDS)),
    note("This browser keeps your work when you close the page."),
  );
  return html("div", { class: "stack" }, actions, place);
}

/** @param {Purpose} purpose */
function heading(purpose) {
  const isPairs = purpose === "pairs";
  return [
    html("h2", {}, isPairs ? "Teach it your spelling" : "Check a sample"),
    note(
      isPairs
        ? "Write some of your segments as the recogniser should have. From these pairs the page learns how your spelling answers to that script."
        : "Across two scripts, the recogniser's share of the errors is only estimated. Write some segments in its script, and it is measured.",
      " Where two spellings are both right, keep the draft's. Skip none for being hard, and stop where you like.",
    ),
  ];
}

/**
 * @param {HTMLElement} place
 * @param {Purpose} purpose
 * @param {number} words to draw, if more than before
 */
export async function showSample(place, purpose, words = 0) {
  const body = html("div", { class: "stack" });
  refill(place, [...heading(purpose), body]);
  const scored = purpose === "checked" ? await ensureScored(body) : undefined;
  const sheet = openSheet(purpose);
  const half = Math.ceil(work.referenceFacts.words / 2) || PAIR_WORDS;
  sheet.words =
    words || sheet.words || (purpose === "pairs" ? Math.min(PAIR_WORDS, half) : CHECKED_WORDS);
  const drawn = scored === null ? null : await draw(body, sheet, doneFiles(purpose));
  if (!drawn) {
    return;
  }
  takeRows(sheet, drawn.result.rows);
  const panel = scored ? measuringPanel(scored.outcome.result) : learningPanel();
  const tally = html("p", { id: "done" });
  const showTally = () => {
    const done = doneRows(sheet);
    const doneWords = done.reduce((sum, row) => sum + row.reference.split(" ").length, 0);
    tally.textContent = `Done: ${count(done.length)} of ${count(sheet.rows.length + sheet.others.length)} segments, ${count(doneWords)} words.`;
  };
  const editor = new Editor(sheet, () => {
    showTally();
    panel.update();
  });
  /** @param {number} more */
  const redraw = (more) => {
    editor.finishRow();
    guarded(place, () => showSample(place, purpose, more));
  };
  const side = html("section", { class: "stack" }, tally, ...panel.parts);
  // A click on the panel acts on all that is typed.
  side.addEventListener("click", () => editor.finishRow(), { capture: true });
  refill(body, [
    html("div", { class: "checking" }, editor.element, side),
    sheetActions(sheet, editor, redraw),
  ]);
  showTally();
  editor.show(true);
}
