// Reading the codes of html/codes.c, and finding errors in them.
//
// In the codes of words, a number is a run of identical words, and s, d and i are errors. The plain
// alignment also has h, r and o: hits with two different words, a reference word only and a
// hypothesis word only. Its `ownWords` are the hypothesis's words outside the runs. The alignment
// that explains also has A to D for a unit with one of CAUSES, and Z for one with none, followed by
// the words on each side, as in C(2,1), unless there is one on both.
//
// The codes of characters have only errors: s, d or i, and then the characters. A number before an
// error is how many words further on it is: in the hypothesis for i, and otherwise in the reference.
import { CAUSES, summary } from "./data.js";
/** @import {Result} from "./data.js" */

/**
 * A side is 0 for the reference and 1 for the hypothesis. A token is a word of the last stage, and
 * every range leaves out its end.
 * @typedef {{edit: string, cause: string, from: number[], to: number[]}} Column its tokens by side;
 *   `edit` is s, d, i, f for what is forgiven, or empty for a hit
 * @typedef {{side: number, token: number}} Spot
 */

// What is worked out for a segment with this many words is worth keeping.
const COSTLY_WORDS = 200;
/** As many are drawn at once. */
export const MOST_COLUMNS = 150;

/**
 * Remembers the values for long segments, and the latest for a short one.
 * @template T
 * @param {(result: Result) => T} make
 */
export function remembered(make) {
  /** @type {Map<Result, T>} */
  const known = new Map();
  /** @type {{result: Result, value: T} | null} */
  let latest = null;
  return (/** @type {Result} */ result) => {
    if (latest?.result !== result) {
      latest = { result, value: known.get(result) ?? make(result) };
      if (isCostly(result)) {
        known.set(result, latest.value);
      }
    }
    return latest.value;
  };
}

/** @param {Result} result */
export function isCostly(result) {
  return result.words + result.wordErrors > COSTLY_WORDS;
}

/** @param {string} text */
export function wordsOf(text) {
  return text.match(/\P{White_Space}+/gu) ?? [];
}

/**
 * How many of `size` items come before the first for which `isPast` holds, as it does for all later.
 * @param {number} size
 * @param {(at: number) => boolean} isPast
 */
export function countBefore(size, isPast) {
  let [low, high] = [0, size];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/** The tokens of both sides, and the errors of the plain alignment. */
export const plainOf = remembered((result) => {
  const reference = result.reference ? result.reference.split(" ") : [];
  const own = result.ownWords.split(" ");
  /** @type {string[]} */
  const hypothesis = [];
  /** @type {(Spot & {ref: string, hyp: string})[]} */
  const errors = [];
  let [next, nextOwn] = [0, 0];
  for (const code of result.edits.match(/\d+|\D/g) ?? []) {
    for (let run = Number(code); run > 0; run--) {
      hypothesis.push(reference[next++]);
    }
    if (code[0] > "9") {
      const [side, token] = code === "i" ? [1, hypothesis.length] : [0, next];
      const ref = "io".includes(code) ? "" : reference[next++];
      const hyp = "dr".includes(code) ? "" : own[nextOwn++];
      if (hyp) {
        hypothesis.push(hyp);
      }
      if ("sdi".includes(code)) {
        errors.push({ side, token, ref, hyp });
      }
    }
  }
  return { tokens: [reference, hypothesis], errors };
});

/**
 * @param {string} code that of one column
 * @param {string} usualCause
 * @param {number[]} from
 * @returns {Column}
 */
function columnOfCode(code, usualCause, from) {
  const sizes = code[1]
    ? code.slice(2, -1).split(",").map(Number)
    : ["io".includes(code) ? 0 : 1, "dr".includes(code) ? 0 : 1];
  const to = [from[0] + sizes[0], from[1] + sizes[1]];
  if (code >= "a") {
    const edit = "sdi".includes(code) ? code : "";
    return { edit, cause: edit && usualCause, from, to };
  }
  const cause = CAUSES["ABCD".indexOf(code[0])] ?? "";
  const edit = cause !== "recognition" ? "f" : !sizes[0] ? "i" : !sizes[1] ? "d" : "s";
  return { edit: cause && edit, cause, from, to };
}

/** The alignment that explains, and which of its columns are errors. */
export const shownOf = remembered((result) => {
  const usualCause = summary.systems[result.system].attribution ? "recognition" : "";
  const codes = result.explained ? result.explained[0] : result.edits;
  /** @type {Column[]} */
  const columns = [];
  /** @type {number[]} */
  const errors = [];
  let from = [0, 0];
  for (const code of codes.match(/\d+|\D(\(.*?\))?/g) ?? []) {
    for (let run = Number(code); run > 0; run--) {
      columns.push({ edit: "", cause: "", from, to: (from = [from[0] + 1, from[1] + 1]) });
    }
    if (code[0] > "9") {
      const column = columnOfCode(code, usualCause, from);
      from = column.to;
      if (column.edit) {
        errors.push(columns.length);
      }
      columns.push(column);
    }
  }
  return { columns, errors };
});

/**
 * The column that has a token, or the last if none has.
 * @param {Column[]} columns
 * @param {number} side
 * @param {number} token
 */
export function columnAt(columns, side, token) {
  return countBefore(columns.length - 1, (at) => columns[at].to[side] > token);
}

/**
 * Whether a segment is shown an excerpt at a time.
 * @param {Result} result
 */
export function isLong(result) {
  return shownOf(result).columns.length > MOST_COLUMNS;
}

/**
 * The column of another system that has the same word of the reference.
 * @param {Result} result
 * @param {number} at a column of `result`, or -1 for where a segment opens
 * @param {Result} other
 */
export function sameColumn(result, at, other) {
  const { columns, errors } = shownOf(result);
  const column = columns[at < 0 && isLong(result) ? (errors[0] ?? 0) : at];
  return column ? columnAt(shownOf(other).columns, 0, column.from[0]) : null;
}

/** The errors of characters, each at the word that has it. A space belongs to the word before. */
export const charErrorsOf = remembered((result) => {
  const passed = [0, 0];
  const pattern = /(\d*)(?:s(\n[^\n]*\n|.)(\n[^\n]*\n|.)|d(\n[^\n]*\n|.)|i(\n[^\n]*\n|.))/gsu;
  const bare = (text = "") => (text[0] === "\n" ? text.slice(1, -1) : text);
  return Array.from(result.charEdits.matchAll(pattern), ([, words, from, to, lost, added]) => {
    const side = added ? 1 : 0;
    passed[side] += Number(words);
    return { side, token: passed[side], ref: bare(from ?? lost), hyp: bare(to ?? added) };
  });
});

/**
 * Whether a column is this error of words. It is not where forgiving pairs the words otherwise.
 * @param {Result} result
 * @param {number} at
 * @param {{ref: string, hyp: string}} confusion
 */
export function showsConfusion(result, at, { ref, hyp }) {
  const { from, to } = shownOf(result).columns[at];
  return plainOf(result).tokens.every(
    (words, side) => words.slice(from[side], to[side]).join(" ") === [ref, hyp][side],
  );
}

/**
 * Where a system made one confusion.
 * @param {Result} result
 * @param {{ofWords: boolean, ref: string, hyp: string}} confusion
 * @returns {Spot[]}
 */
export function confusedSpots(result, { ofWords, ref, hyp }) {
  const mayHave = ofWords
    ? result.wordErrors && result.reference.includes(ref) && result.ownWords.includes(hyp)
    : result.charEdits.includes(ref) && result.charEdits.includes(hyp);
  const errors = !mayHave ? [] : ofWords ? plainOf(result).errors : charErrorsOf(result);
  return errors.filter((error) => error.ref === ref && error.hyp === hyp);
}
