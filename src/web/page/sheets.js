// The sheets that the user types into, which the browser keeps. One is for measuring, and one holds
// pairs to learn from.
import { button, html, isolated, note } from "../../report/assets/dom.js";
import { counted } from "../../report/assets/format.js";
import { download } from "./picking.js";
import { discard, keep, lockedSheets, openSheets } from "./store.js";
import { work } from "./work.js";
/** @import {Label} from "./store.js" */

/**
 * @typedef {object} Row as `sample` gives it
 * @property {string} id
 * @property {string} reference
 * @property {string} draft
 * @property {string} text empty until the row is done
 * @property {string} [unfinished] what stood in the field when the page was last open
 * @property {string} [recording]
 * @property {number | null} [start]
 * @property {number | null} [end]
 * @property {{file: string, start: number, end: number | null}} [clip]
 *
 * @typedef {"checked" | "pairs"} Purpose
 *
 * @typedef {object} Sheet
 * @property {string} id
 * @property {number} time of its last change
 * @property {Purpose} purpose
 * @property {string} owner the name of its reference
 * @property {number} size of that reference in bytes, since many files have one name. A sheet that
 *   was put aside has a negative one.
 * @property {number} words to draw; 0 until they are first drawn
 * @property {Row[]} rows
 * @property {Row[]} others rows with work in them that the present files or options lack
 */

/** @param {Sheet} sheet */
export const doneRows = ({ rows, others }) => [...rows, ...others].filter(({ text }) => text);
/** @type {(sheet: Sheet) => Label} */
const labelOf = (sheet) => ({
  purpose: sheet.purpose,
  owner: sheet.owner,
  done: doneRows(sheet).length,
});

/**
 * An empty sheet of the present reference.
 * @param {Purpose} purpose
 * @returns {Sheet}
 */
export function newSheet(purpose) {
  const files = [...(work.reference?.files.values() ?? [])];
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    time: 0,
    purpose,
    owner: work.reference?.name ?? "",
    size: files.reduce((sum, file) => sum + file.size, 0),
    words: 0,
    rows: [],
    others: [],
  };
}

/**
 * The present reference's latest sheet.
 * @param {Purpose} purpose
 */
export function openSheet(purpose) {
  const empty = newSheet(purpose);
  const own = openSheets().filter(
    (one) => one.purpose === purpose && one.owner === empty.owner && one.size === empty.size,
  );
  return own.sort((a, b) => b.time - a.time)[0] ?? empty;
}

/** @param {Sheet} sheet */
const isInUse = (sheet) => sheet.id === openSheet(sheet.purpose).id;

/**
 * @param {Sheet} sheet is kept only if it has work in it
 * @returns {Promise<boolean>} false if the browser refused it
 */
export async function storeSheet(sheet) {
  if (![...sheet.rows, ...sheet.others].some((row) => row.text || row.unfinished)) {
    discard(sheet.id);
    return true;
  }
  sheet.time = Date.now();
  return keep(sheet, labelOf(sheet));
}

/** @param {Sheet} sheet stays in the list of typed work, but no longer belongs to its reference */
export function putAside(sheet) {
  const owner = `${sheet.owner}, put aside ${new Date().toLocaleString()}`;
  storeSheet({ ...sheet, owner, size: -1 });
}

/** @param {string | number | null | undefined} value as report/csv/csv.c writes it */
function csvCell(value) {
  const text =
    typeof value === "string" && /^'*[=+\-@\t\r\n]/.test(value) ? `'${value}` : String(value ?? "");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Sheet} sheet as `sample` writes it */
export function sheetFile(sheet) {
  const rows = [...sheet.rows, ...sheet.others];
  /** @type {("id" | "recording" | "start" | "end" | "reference" | "draft" | "text")[]} */
  const columns = rows.some((row) => "start" in row)
    ? ["id", "recording", "start", "end", "reference", "draft", "text"]
    : ["id", "reference", "draft", "text"];
  const lines = [columns, ...rows.map((row) => columns.map((name) => csvCell(row[name])))];
  return new Blob(["\uFEFF", ...lines.map((cells) => `${cells.join(",")}\r\n`)], {
    type: "text/csv",
  });
}

/**
 * A sheet's file under its name, or nothing if no row is done.
 * @param {Purpose} purpose
 * @returns {Map<string, Blob>}
 */
export function doneFiles(purpose) {
  const sheet = openSheet(purpose);
  return new Map(doneRows(sheet).length ? [[`${purpose}.csv`, sheetFile(sheet)]] : []);
}

/**
 * @param {string} id
 * @param {Label} label
 * @param {(HTMLElement | false | null)[]} actions
 * @param {() => void} afterChange
 */
function keptLine(id, { purpose, owner, done }, actions, afterChange) {
  const what = counted(done, purpose === "pairs" ? "pair" : "checked segment");
  const remove = () => {
    if (confirm(`Delete ${what} of ${owner}? This cannot be undone.`)) {
      discard(id);
      afterChange();
    }
  };
  return html(
    "div",
    { class: "answer actions" },
    html("span", {}, html("b", {}, what), " of ", isolated(owner)),
    ...actions,
    button("Delete", remove),
  );
}

/**
 * @param {Sheet} sheet
 * @param {() => void} afterChange
 */
function openSheetLine(sheet, afterChange) {
  const adopt = () => {
    const present = openSheet(sheet.purpose);
    putAside(present);
    storeSheet({ ...sheet, owner: present.owner, size: present.size });
    afterChange();
  };
  const actions = [
    work.reference && !isInUse(sheet) && button("Use with this transcript", adopt),
    button("Save the sheet", () => download(`${sheet.purpose}.csv`, sheetFile(sheet))),
  ];
  return keptLine(sheet.id, labelOf(sheet), actions, afterChange);
}

/**
 * @param {() => void} afterChange
 * @param {Purpose} [purpose] lists only such sheets, of other references
 */
export function keptSheetList(afterChange, purpose) {
  const locked = `To open it, add the transcript or the recogniser's output that you used${
    purpose ? "" : ". If both have changed, go on to the step where you typed it"
  }.`;
  const lines = [
    ...openSheets()
      .filter((sheet) => !purpose || (sheet.purpose === purpose && !isInUse(sheet)))
      .map((sheet) => openSheetLine(sheet, afterChange)),
    ...lockedSheets()
      .filter(({ label }) => !purpose || label.purpose === purpose)
      .map(({ id, label }) => keptLine(id, label, [note(locked)], afterChange)),
  ];
  const title = purpose
    ? "Work that you typed for another transcript, or another version of this one"
    : "Typed work that this browser keeps";
  return lines.length > 0 && html("div", { id: "kept" }, html("h3", {}, title), ...lines);
}
