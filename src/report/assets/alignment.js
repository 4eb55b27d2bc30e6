// One segment: two lines of preview, and in full with its stages and alignments.
import { CAUSE_COLOURS } from "./chart.js";
import { columnsOf, summary, textsOf } from "./data.js";
import { button, filled, html, note } from "./dom.js";
import { count, counted, withPercentSign } from "./format.js";
import { systemLabel } from "./overview.js";
/** @import {Column, Result, Segment} from "./data.js" */

const PREVIEW_COLUMNS = 36;
const COLUMNS_AT_FIRST = 150;
const COLUMNS_AT_ONCE = 1000;
// In a long segment, runs of hits are closed up to this many words at each end.
const LONG_SEGMENT = 120;
const CONTEXT = 3;
const RIGHT_TO_LEFT =
  /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;
/** @type {Record<string, string>} */
const EDIT_NAMES = { s: "substitution", d: "deletion", i: "insertion" };

/**
 * That of most of the letters, since a sentence may open with a foreign word.
 * @param {string} text
 */
function direction(text) {
  const letters = text.slice(0, 400).match(/\p{L}/gu) ?? [];
  const leftward = letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length;
  return 2 * leftward > letters.length ? "rtl" : "ltr";
}

/** @param {string} text */
export function searchable(text) {
  return text.normalize("NFC").toLowerCase();
}

/**
 * Where a long segment's preview starts: near what was searched for, or else the first error.
 * @param {Column[]} columns
 * @param {(word: string) => boolean} isFound
 */
function previewStart(columns, isFound) {
  const found = columns.findIndex(
    (column) => isFound(column.reference) || isFound(column.hypothesis),
  );
  const focus = found < 0 ? columns.findIndex((column) => column.edit) : found;
  return Math.max(0, Math.min(focus - 6, columns.length - PREVIEW_COLUMNS));
}

/**
 * @param {Result} result
 * @param {string[]} terms
 */
export function preview(result, terms) {
  const isFound = (/** @type {string} */ word) =>
    terms.some((term) => searchable(word).includes(term));
  const columns = columnsOf(result);
  const from = previewStart(columns, isFound);
  const shown = columns.slice(from, from + PREVIEW_COLUMNS);
  const lines = /** @type {const} */ (["reference", "hypothesis"]).map((side) => {
    const own = shown.filter((column) => column[side]);
    const words = own.flatMap(({ edit, [side]: word }) => [
      html(
        edit ? "mark" : "span",
        { class: `${edit ? `edit-${edit}` : ""} ${isFound(word) ? "found" : ""}` },
        word,
      ),
      " ",
    ]);
    const empty = html("i", {}, side === "hypothesis" && result.missing ? "missing" : "no words");
    return html(
      "span",
      { class: side, dir: direction(own.map((column) => column[side]).join(" ")) },
      from > 0 && "… ",
      ...(words.length ? words : [empty]),
      from + shown.length < columns.length && "…",
    );
  });
  return html(
    "div",
    { class: "preview" },
    html("small", {}, "ref"),
    lines[0],
    html("small", {}, "hyp"),
    lines[1],
  );
}

/** @param {Column} column */
function columnCell({ edit, reference, hypothesis, cause }) {
  const word = (/** @type {string} */ text) =>
    text ? html("bdi", {}, text) : html("span", { class: "gap" }, "—");
  const swatch = cause && html("i", { style: `background: ${CAUSE_COLOURS[cause]}` });
  return html(
    "span",
    edit ? { class: `column edit-${edit}`, title: EDIT_NAMES[edit] } : { class: "column" },
    word(reference),
    word(hypothesis),
    html("small", { dir: "ltr" }, edit && html("b", {}, edit.toUpperCase()), swatch, cause),
  );
}

/**
 * Columns, with an array of them in the place of the middle of each long run of hits.
 * @param {Column[]} columns
 */
function closedUp(columns) {
  /** @type {(Column | Column[])[]} */
  const items = [];
  for (let from = 0; from < columns.length;) {
    let to = from + 1;
    while (!columns[from].edit && to < columns.length && !columns[to].edit) {
      to++;
    }
    const run = columns.slice(from, to);
    items.push(
      ...(run.length < 4 * CONTEXT
        ? run
        : [...run.slice(0, CONTEXT), run.slice(CONTEXT, -CONTEXT), ...run.slice(-CONTEXT)]),
    );
    from = to;
  }
  return items;
}

/**
 * A button that gives its place to more of the alignment.
 * @param {string} text
 * @param {(Column | Column[])[]} items
 */
function opener(text, items) {
  const element = button(
    text,
    () => element.replaceWith(...alignmentCells(items, COLUMNS_AT_ONCE)),
    {
      class: "opener",
      dir: "ltr",
    },
  );
  return element;
}

/**
 * @param {(Column | Column[])[]} items
 * @param {number} most
 * @returns {Element[]}
 */
function alignmentCells(items, most) {
  const rest = items.slice(most);
  const cells = items
    .slice(0, most)
    .map((item) =>
      Array.isArray(item) ? opener(`${count(item.length)} correct`, item) : columnCell(item),
    );
  return rest.length
    ? [...cells, opener(`Show more (${count(rest.flat().length)} to go)`, rest)]
    : cells;
}

/** @param {[string, string][]} texts */
function textList(texts) {
  return (
    texts.length > 0 &&
    html(
      "dl",
      { class: "texts" },
      ...texts.flatMap(([name, text]) => [
        html("dt", {}, name),
        html(
          "dd",
          {},
          text ? html("div", { dir: direction(text) }, text) : html("i", {}, "no words"),
        ),
      ]),
    )
  );
}

/**
 * @param {Result} result
 * @param {number} system
 */
function resultDetail(result, system) {
  const { stages } = summary.systems[system];
  const [given, ...staged] = textsOf(result);
  /** @type {[string, string][]} */
  const texts = stages.length > 1 ? staged.map((text, at) => [stages[at].name, text]) : [];
  if (!result.missing && given !== staged[0]) {
    texts.unshift(["given", given]);
  }
  if (result.lost.length) {
    texts.push([
      "unmapped",
      result.lost
        .map((codepoint) => `U+${codepoint.toString(16).toUpperCase().padStart(4, "0")}`)
        .join(" "),
    ]);
  }
  const columns = columnsOf(result);
  const cells = alignmentCells(
    columns.length > LONG_SEGMENT ? closedUp(columns) : columns,
    COLUMNS_AT_FIRST,
  );
  return html(
    "div",
    { class: "result" },
    html(
      "h4",
      {},
      systemLabel(system),
      html(
        "span",
        {},
        `${counted(result.wordErrors, "error")} · ` +
          `WER ${withPercentSign(result.wer, 1)} · CER ${withPercentSign(result.cer, 1)}`,
      ),
    ),
    result.missing ? note(summary.notes.missing) : textList(texts),
    filled(
      html("div"),
      { class: "alignment", dir: direction(result.reference || result.ownWords) },
      cells,
    ),
  );
}

/**
 * @param {Segment} segment
 * @param {number} first the system to show first
 */
export function segmentDetail(segment, first) {
  const details = segment.results.map(resultDetail);
  return html(
    "div",
    { class: "detail" },
    segment.source !== segment.reference &&
      textList([
        ["source", segment.source],
        ["reference", segment.reference],
      ]),
    ...details.splice(first, 1),
    ...details,
    note(
      "In each column the reference is above the hypothesis. S is a substitution, D a deletion " +
        "and I an insertion.",
    ),
  );
}
