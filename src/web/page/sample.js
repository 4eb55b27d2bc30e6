// The screen that checks a sample, which also collects pairs and learns a profile from them.
import { button, html, note, refill } from "../../report/assets/dom.js";
import { count, counted } from "../../report/assets/format.js";
import { Editor } from "./editor.js";
import { learningPanel } from "./learning.js";
import { measuringPanel } from "./measuring.js";
import { chooser, download } from "./picking.js";
import { settle, warningList } from "./questions.js";
import { ensureScored, remedyFor } from "./result.js";
import { go, guarded } from "./screens.js";
import {
  doneFiles,
  doneRows,
  keptSheetList,
  newSheet,
  openSheet,
  putAside,
  sheetFile,
  storeSheet,
} from "./sheets.js";
import { unlockWithTexts } from "./store.js";
import { changed, jobFor, systems, work } from "./work.js";
/** @import {Purpose, Row, Sheet} from "./sheets.js" */

// The two sheets are drawn apart, since what a profile learns from is not scored.
const SEEDS = { checked: "1", pairs: "2" };
const SCREENS = { checked: "check", pairs: "teach" };
const CHECKED_WORDS = 600;
const PAIR_WORDS = 3000;
const ALL_WORDS = 1e9;

/**
 * Draws the sheet's rows, with the texts of an earlier sheet. It gives null after a problem.
 * @param {HTMLElement} place
 * @param {Pick<Sheet, "purpose" | "words">} sheet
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
 * The present files' sheet, with its number of words to draw. It gives null after a problem.
 * @param {HTMLElement} place
 * @param {Purpose} purpose
 */
async function findSheet(place, purpose) {
  const all = await draw(place, { purpose, words: ALL_WORDS }, new Map());
  if (!all) {
    return null;
  }
  const before = openSheet(purpose);
  await unlockWithTexts(all.result.rows);
  const sheet = openSheet(purpose);
  if (sheet.time !== before.time) {
    work.scored = null;
  }
  // Pairs take at most half of the transcript, since they are not scored.
  const pairWords = Math.min(PAIR_WORDS, Math.ceil(all.result.words / 2));
  sheet.words ||= purpose === "pairs" ? pairWords : CHECKED_WORDS;
  return place.isConnected ? sheet : null;
}

/**
 * Gives the sheet newly drawn rows, and loses none of its work.
 * @param {Sheet} sheet
 * @param {Row[]} rows
 */
function takeRows(sheet, rows) {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const worked = [...sheet.rows, ...sheet.others].filter((row) => row.text || row.unfinished);
  // The program may have tidied the spaces.
  const typed = (/** @type {Row} */ { text }) => text.replace(/[\s\p{Cc}\p{Cf}]/gu, "");
  const placed = new Set(rows.map((row) => `${row.reference}\n${typed(row)}`));
  sheet.others = worked.filter((old) => {
    const row = byId.get(old.id);
    const isHere = row && (old.text ? typed(row) === typed(old) : row.reference === old.reference);
    if (isHere && old.unfinished !== undefined) {
      row.unfinished = old.unfinished;
    }
    return !isHere && !(old.text && placed.has(`${old.reference}\n${typed(old)}`));
  });
  sheet.rows = rows;
  storeSheet(sheet);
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
      storeSheet({ ...newSheet(sheet.purpose), words: sheet.words, rows: loaded.result.rows });
      changed();
      await go(SCREENS[sheet.purpose]);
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
  if (scored?.outcome.result.systems.every((/** @type {any} */ one) => !one.own_script)) {
    const needless =
      "The recogniser wrote in your transcript's script, so its WER needs no such check.";
    refill(body, [html("section", {}, html("p", {}, needless))]);
    return;
  }
  const sheet = scored !== null && (await findSheet(body, purpose));
  if (!sheet) {
    return;
  }
  sheet.words = words || sheet.words;
  const drawn = await draw(body, sheet, doneFiles(purpose));
  if (!drawn) {
    return;
  }
  takeRows(sheet, drawn.result.rows);
  const panel = scored ? measuringPanel(scored.outcome) : learningPanel(sheet);
  if (scored && !work.scored) {
    panel.update(); // It was scored before the sheet was unlocked.
  }
  const tally = html("p", { id: "done" });
  const showTally = () => {
    const done = sheet.rows.filter(({ text }) => text);
    const doneWords = done.reduce((sum, row) => sum + row.reference.split(" ").length, 0);
    const apart = doneRows(sheet).length - done.length;
    refill(tally, [
      `Done: ${count(done.length)} of ${count(sheet.rows.length)} segments, ${counted(doneWords, "word")}.`,
      apart > 0 && ` Also kept: ${count(apart)} that this run leaves out.`,
    ]);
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
  const others = keptSheetList(() => {
    changed();
    go(SCREENS[purpose]);
  }, purpose);
  refill(body, [
    !doneRows(sheet).length && others && html("section", {}, others),
    html("div", { class: "checking" }, editor.element, side),
    sheetActions(sheet, editor, redraw),
  ]);
  showTally();
  editor.show(true);
}
