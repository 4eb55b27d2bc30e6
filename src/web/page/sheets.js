// The sheets that the user types into, which the browser keeps. One is for measuring, and one holds
// pairs to learn from.
import { button, html, isolated } from "../../report/assets/dom.js";
import { counted } from "../../report/assets/format.js";
import { download } from "./picking.js";
import { work } from "./work.js";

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
 * @property {Purpose} purpose
 * @property {string} owner the name of its reference
 * @property {number} size of that reference in bytes, since many files have one name. A sheet that
 *   was put aside has a negative one.
 * @property {number} words to draw; 0 until they are first drawn
 * @property {Row[]} rows
 * @property {Row[]} others rows with work in them that the present files or options lack
 */

const PREFIX = "orthofold sheet ";
/** @type {Map<string, Sheet>} those that the browser would not store */
const unstored = new Map();

/** @param {Pick<Sheet, "purpose" | "owner" | "size">} sheet */
const keyOf = ({ purpose, owner, size }) => `${PREFIX}${purpose} ${size} ${owner}`;
/** @param {Sheet} sheet */
export const doneRows = ({ rows, others }) => [...rows, ...others].filter(({ text }) => text);
export const isAllStored = () => !unstored.size;

/** @returns {Sheet[]} */
function allSheets() {
  /** @type {Map<string, Sheet>} */
  const sheets = new Map();
  try {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      sheets.set(key, JSON.parse(localStorage[key]));
    }
  } catch {
    // A browser may be set to store nothing.
  }
  return [...new Map([...sheets, ...unstored]).values()];
}

/**
 * The present reference's sheet, as it is stored now.
 * @param {Purpose} purpose
 * @returns {Sheet}
 */
export function openSheet(purpose) {
  const size = [...(work.reference?.files.values() ?? [])].reduce(
    (sum, file) => sum + file.size,
    0,
  );
  const empty = {
    purpose,
    owner: work.reference?.name ?? "",
    size,
    words: 0,
    rows: [],
    others: [],
  };
  return allSheets().find((sheet) => keyOf(sheet) === keyOf(empty)) ?? empty;
}

/** @param {Sheet} sheet */
const isInUse = (sheet) => keyOf(sheet) === keyOf(openSheet(sheet.purpose));

/** @param {Sheet} sheet */
function deleteSheet(sheet) {
  unstored.delete(keyOf(sheet));
  try {
    localStorage.removeItem(keyOf(sheet));
  } catch {
    // Then it was never stored.
  }
}

/** @param {Sheet} sheet is kept only if it has work in it, since its rows hold the transcript */
export function storeSheet(sheet) {
  if (![...sheet.rows, ...sheet.others].some((row) => row.text || row.unfinished)) {
    deleteSheet(sheet);
    return;
  }
  try {
    localStorage.setItem(keyOf(sheet), JSON.stringify(sheet));
    unstored.delete(keyOf(sheet));
  } catch {
    unstored.set(keyOf(sheet), sheet);
  }
}

/** @param {Sheet} sheet stays in the list of typed work, but no longer belongs to its reference */
export function putAside(sheet) {
  storeSheet({
    ...sheet,
    owner: `${sheet.owner}, put aside ${new Date().toLocaleString()}`,
    size: -Date.now(),
  });
  deleteSheet(sheet);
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
 * @param {Sheet} sheet
 * @param {() => void} afterChange
 */
function keptSheetLine(sheet, afterChange) {
  const what = counted(
    doneRows(sheet).length,
    sheet.purpose === "pairs" ? "pair" : "checked segment",
  );
  const remove = () => {
    if (confirm(`Delete ${what} of ${sheet.owner}? This cannot be undone.`)) {
      deleteSheet(sheet);
      afterChange();
    }
  };
  const adopt = () => {
    const present = openSheet(sheet.purpose);
    putAside(present);
    storeSheet({ ...sheet, owner: present.owner, size: present.size });
    deleteSheet(sheet);
    afterChange();
  };
  return html(
    "div",
    { class: "answer actions" },
    html("span", {}, html("b", {}, what), " of ", isolated(sheet.owner)),
    work.reference && !isInUse(sheet) && button("Use with this transcript", adopt),
    button("Save the sheet", () => download(`${sheet.purpose}.csv`, sheetFile(sheet))),
    button("Delete", remove),
  );
}

/**
 * @param {() => void} afterChange
 * @param {Purpose} [purpose] lists only such sheets, of other references
 */
export function keptSheetList(afterChange, purpose) {
  const lines = allSheets()
    .filter((sheet) => !purpose || (sheet.purpose === purpose && !isInUse(sheet)))
    .map((sheet) => keptSheetLine(sheet, afterChange));
  const title = purpose
    ? "Work that you typed for another transcript, or another version of this one"
    : "Typed work that this browser keeps";
  return lines.length > 0 && html("div", { id: "kept" }, html("h3", {}, title), ...lines);
}
