// An excerpt of a segment's words in any of its texts, with what was found there marked.
import { countBefore } from "./alignment.js";
import { html } from "./dom.js";
import { wordRange } from "./texts.js";
/** @import {Column} from "./alignment.js" */
/** @import {Child} from "./dom.js" */
/** @import {Place} from "./search.js" */
/** @import {Wording} from "./texts.js" */

/**
 * The columns that are drawn, the places found among them, and the column that the reader is at.
 * @typedef {{columns: Column[], from: number, to: number, places: Place[], at: number}} Excerpt
 */

const RIGHT_TO_LEFT =
  /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

/**
 * That of most of the letters, since a sentence may open with a foreign word.
 * @param {string[]} words
 */
export function direction(words) {
  const letters = words.slice(0, 60).join("").match(/\p{L}/gu) ?? [];
  const leftward = letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length;
  return 2 * leftward > letters.length ? "rtl" : "ltr";
}

/**
 * @param {Column[]} columns
 * @param {number} from
 * @param {number} size
 * @param {Place[]} places
 * @returns {Excerpt}
 */
export function excerptOf(columns, from, size, places, at = -1) {
  const to = Math.min(from + size, columns.length);
  const first = countBefore(places.length, (place) => places[place].to >= from);
  const end = countBefore(places.length, (place) => places[place].from >= Math.max(to, 1));
  return { columns, from, to, places: places.slice(first, end), at };
}

/**
 * The classes of a column: whether it was found, and whether the reader is at it.
 * @param {Excerpt} excerpt
 * @param {number} column
 */
export function columnMarks({ columns, places, at }, column) {
  const found = places.filter(({ from, to }) => from <= column && column < to);
  const isCurrent = found.some(({ from }) => from === at) || (column === at && columns[at].edit);
  return `${found.length ? "found" : ""}${isCurrent ? " current" : ""}`;
}

/**
 * @param {Excerpt} excerpt
 * @param {Wording} wording
 * @returns {Map<number, string>} the classes of the words that are marked
 */
function wordMarks(excerpt, wording) {
  const { side, starts } = wording;
  const marks = new Map();
  for (let column = excerpt.from; column < excerpt.to; column++) {
    const { from, to } = excerpt.columns[column];
    const look = columnMarks(excerpt, column);
    const [first, end] = look ? wordRange(wording, from[side], to[side]) : [0, 0];
    for (let word = first; word < end; word++) {
      if (Math.min(starts[word + 1], to[side]) > Math.max(starts[word], from[side])) {
        marks.set(word, `${marks.get(word) ?? ""} ${look}`);
      }
    }
  }
  for (const { from, words = [], wording: own } of excerpt.places) {
    for (let word = words[0]; own === wording && word < words[1]; word++) {
      marks.set(word, `${marks.get(word) ?? ""} found${from === excerpt.at ? " current" : ""}`);
    }
  }
  return marks;
}

/**
 * @param {Excerpt} excerpt
 * @param {Wording} wording
 */
export function markedText(excerpt, wording) {
  const { columns, from, to } = excerpt;
  const { words, side } = wording;
  const [first, end] = columns.length
    ? wordRange(wording, columns[from].from[side], columns[to - 1].to[side])
    : [0, words.length];
  const marks = wordMarks(excerpt, wording);
  const shown = words.slice(first, end);
  /** @type {Child[]} */
  const parts = shown.flatMap((word, at) => {
    const look = marks.get(first + at);
    return [at > 0 && " ", look ? html("mark", { class: look }, word) : word];
  });
  const element = html(
    "div",
    { dir: direction(shown) },
    first > 0 && "… ",
    ...(words.length ? parts : [html("i", {}, "no words")]),
    end < words.length && " …",
  );
  element.normalize();
  return element;
}
