// An open segment: its stages and every system's alignment. Of a long one, only an excerpt is drawn.
import { go } from "./address.js";
import { MOST_COLUMNS, columnAt, isLong, plainOf, shownOf } from "./alignment.js";
import { CAUSES, errorsOfCause, summary } from "./data.js";
import { button, confusedPair, enable, filled, html, note, refill } from "./dom.js";
import { codepointName, count, counted, withPercentSign } from "./format.js";
import { columnMarks, direction, markedText, excerptOf } from "./marked.js";
import { causeLabel, systemLabel } from "./names.js";
import { hypothesisStages, referenceStages } from "./texts.js";
/** @import {Result, Segment} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Excerpt} from "./marked.js" */
/** @import {Place} from "./search.js" */
/** @import {StageText} from "./texts.js" */

// A long segment is turned over this many columns at a time, with some more on both sides.
const LEAF = 50;
const OVERLAP = 6;
/** @type {Record<string, string>} */
const EDIT_NAMES = { s: "substitution", d: "deletion", i: "insertion", f: "forgiven" };

/**
 * @param {string[][]} tokens
 * @param {Excerpt} excerpt
 * @param {number} at
 */
function columnCell(tokens, excerpt, at) {
  const { edit, cause, from, to } = excerpt.columns[at];
  const sides = tokens.map((words, side) =>
    from[side] < to[side]
      ? html("bdi", {}, words.slice(from[side], to[side]).join(" "))
      : html("span", { class: "gap" }, "—"),
  );
  const look = `column ${edit && `edit-${edit} `}${columnMarks(excerpt, at)}`;
  const meaning = cause && `. ${summary.notes.meanings[CAUSES.indexOf(cause)]}`;
  const letter = edit && html("b", {}, edit === "f" ? "~" : edit.toUpperCase());
  return html(
    "span",
    edit ? { class: look, title: `${EDIT_NAMES[edit]}${meaning}` } : { class: look },
    ...sides,
    html("small", { dir: "ltr" }, letter, cause && causeLabel(cause)),
  );
}

/**
 * @param {StageText[]} texts
 * @param {Excerpt} excerpt
 * @param {number[]} lost
 */
function textList(texts, excerpt, lost) {
  /** @type {[string, Child][]} */
  const rows = texts.map(({ name, wording }) => [name, markedText(excerpt, wording)]);
  if (lost.length) {
    rows.push(["unmapped", [...new Set(lost)].map(codepointName).join(" ")]);
  }
  const items = rows.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  return rows.length > 0 && html("dl", { class: "texts" }, ...items);
}

/** @param {Result} result */
function resultHeading(result) {
  const causes = CAUSES.map((cause, at) => ({ cause, errors: errorsOfCause(result, at) }))
    .filter(({ errors }) => errors)
    .map(({ cause, errors }) => `${count(errors)} ${cause}`);
  const places = shownOf(result).errors.length;
  const facts = [
    counted(result.wordErrors, "error") +
      (result.explained ? ` (${causes.join(", ")})` : "") +
      (places === result.wordErrors ? "" : ` in ${counted(places, "place")}`),
    `WER ${withPercentSign(result.wer, 1)}`,
    `CER ${withPercentSign(result.cer, 1)}`,
  ];
  return html("h4", {}, systemLabel(result.system), html("span", {}, facts.join(" · ")));
}

/** @param {Excerpt} excerpt */
function countedNote({ places, at }) {
  const confusion = places.find(({ from }) => from === at)?.countedAs;
  return confusion
    ? html(
        "p",
        { class: "note counted" },
        `The ${confusion.kind} `,
        confusedPair(confusion.ref, confusion.hyp),
        " is counted at the marked words. They pair otherwise once what is marked ~ is forgiven.",
      )
    : null;
}

/**
 * @param {Result} result
 * @param {Excerpt} excerpt
 */
function resultDetail(result, excerpt) {
  const [given, ...stages] = hypothesisStages(result);
  const texts = [
    ...(given.wording === stages[0]?.wording ? [] : [given]),
    ...(stages.length > 1 ? stages : []),
  ];
  const { tokens } = plainOf(result);
  const cells = Array.from({ length: excerpt.to - excerpt.from }, (_, at) =>
    columnCell(tokens, excerpt, excerpt.from + at),
  );
  return html(
    "div",
    { class: "result" },
    resultHeading(result),
    result.state === "missing"
      ? note(summary.notes.missing)
      : textList(texts, excerpt, result.lost),
    filled(
      html("div"),
      { class: "alignment", dir: direction(tokens[tokens[0].length ? 0 : 1]) },
      cells,
    ),
    countedNote(excerpt),
  );
}

/**
 * Another system's columns for the same words of the reference.
 * @param {Result} result
 * @param {Excerpt} excerpt
 */
function excerptBeside(result, { columns: own, from, to }) {
  const { columns } = shownOf(result);
  const first = from ? columnAt(columns, 0, own[from].from[0]) : 0;
  const end = to < own.length ? columnAt(columns, 0, own[to - 1].to[0] - 1) + 1 : columns.length;
  return excerptOf(columns, first, Math.min(Math.max(end - first, 1), MOST_COLUMNS), []);
}

/**
 * The controls that move through a long segment. They last while it is open, and so keep the focus.
 * @param {number} leaves
 */
function leafTurner(leaves) {
  const slider = html("input", {
    type: "range",
    max: leaves - 1,
    "aria-label": "Place in the segment",
  });
  const turn = (/** @type {number} */ leaf) =>
    leaf >= 0 && leaf < leaves && go({ at: leaf * LEAF }, { inPlace: true });
  let shown = 0;
  const earlier = button("Earlier", () => turn(Math.ceil(shown) - 1));
  const later = button("Later", () => turn(Math.floor(shown) + 1));
  const words = html("span");
  slider.addEventListener("input", () => turn(slider.valueAsNumber));
  /**
   * @param {number} leaf may lie between two
   * @param {Excerpt} excerpt
   */
  const show = (leaf, { columns, from, to }) => {
    const [last, all] = [to, columns.length].map((end) => columns[end - 1].to[0]);
    const first = Math.min(columns[from].from[0] + 1, last);
    words.textContent = `Words ${count(first)} to ${count(last)} of ${count(all)}`;
    shown = leaf;
    slider.valueAsNumber = Math.floor(leaf);
    slider.setAttribute("aria-valuetext", words.textContent);
    enable(earlier, leaf > 0);
    enable(later, leaf < leaves - 1);
  };
  return { element: html("div", { class: "turner" }, earlier, slider, later, words), show };
}

/**
 * @param {Segment} segment
 * @param {Result} result that of the system to show first
 * @param {Place[]} places
 */
export function segmentDetail(segment, result, places) {
  const { columns, errors } = shownOf(result);
  const turner = isLong(result) ? leafTurner(Math.ceil(columns.length / LEAF)) : null;
  const [head, others] = [html("div"), html("div")];
  const [source, reference] = referenceStages(segment, result);
  const isFolded = source.wording !== reference.wording;
  let [start, drawnFrom] = [-1, -1];
  /** @param {number} at a column, or -1 */
  const show = (at) => {
    const focus = at < 0 ? (places[0]?.from ?? errors[0] ?? 0) : Math.min(at, columns.length - 1);
    // It opens at the very column, so that another system shows the same words.
    if (start < 0 || focus < start || focus >= start + LEAF || focus % LEAF === 0) {
      start = !turner ? 0 : start < 0 ? focus : focus - (focus % LEAF);
    }
    const from = Math.max(0, start - OVERLAP);
    const size = turner ? start + LEAF + OVERLAP - from : MOST_COLUMNS;
    const excerpt = excerptOf(columns, from, size, places, at);
    turner?.show(start / LEAF, excerpt);
    refill(head, [
      textList(isFolded ? [source, reference] : [], excerpt, segment.lost),
      resultDetail(result, excerpt),
    ]);
    if (from !== drawnFrom) {
      drawnFrom = from;
      const rest = segment.results.filter((other) => other !== result);
      refill(
        others,
        rest.map((other) => resultDetail(other, excerptBeside(other, excerpt))),
      );
    }
  };
  const key = note(
    "In each column the reference is above the hypothesis. S is a substitution, D a deletion and I an insertion.",
    segment.results.some(({ explained }) => explained) &&
      " ~ marks words that differ only by the cause beside it. They are one place, however many errors they count as.",
  );
  return {
    element: html("div", { class: "detail" }, turner && turner.element, head, others, key),
    show,
  };
}
