// Finding text as the profile would count it the same, and the places in an alignment that have it.
import { charErrorsOf, columnAt, countBefore, isCostly, shownOf, wordsOf } from "./alignment.js";
import { segments, summary } from "./data.js";
import { foldsLetters, keyOfWord } from "./letters.js";
import { hypothesisStages, hypothesisTexts, referenceStages } from "./texts.js";
/** @import {Spot} from "./alignment.js" */
/** @import {Result, Segment} from "./data.js" */
/** @import {Wording} from "./texts.js" */

/**
 * A range of columns. Words that became no token have an empty one, so `wording` has them.
 * `countedAs` is the confusion that was counted there, if the column shows another pair.
 * @typedef {{from: number, to: number, wording?: Wording, words?: number[],
 *   countedAs?: {kind: string, ref: string, hyp: string}}} Place
 * @typedef {{text: string, isKey: boolean}} Query
 */

const PREPARING_MS = 8;

/** @type {string[][]} by system and segment */
const searchTexts = summary.systems.map(() => []);
/** @type {WeakMap<Wording, {text: string, ends: number[]}>[]} of the words and of their keys */
const joinedWordings = [new WeakMap(), new WeakMap()];
let preparing = 0;

/** @param {string} text */
function keyOfText(text) {
  return foldsLetters || /[^ -~]|^ | {2}/.test(text)
    ? wordsOf(text).map(keyOfWord).filter(Boolean).join(" ")
    : text;
}

/**
 * What the profile would delete altogether, such as a comma, is looked for as it was typed.
 * @param {string} typed
 * @returns {Query}
 */
export function queryOf(typed) {
  const key = keyOfText(typed).trim();
  return { text: key || wordsOf(typed.normalize("NFC")).join(" "), isKey: key !== "" };
}

/** @param {string} typed */
export function caseMatters(typed) {
  return keyOfText(typed.toUpperCase()) !== keyOfText(typed.toLowerCase());
}

/**
 * @param {Segment} segment
 * @param {Result} result
 */
function distinctTexts(segment, result) {
  return [...new Set([segment.source, result.reference, ...hypothesisTexts(result)])];
}

/**
 * @param {Segment} segment
 * @param {Result} result
 */
function searchText(segment, result) {
  return (searchTexts[result.system][segment.number] ??= [
    ...new Set(distinctTexts(segment, result).map(keyOfText)),
  ].join("\n"));
}

/**
 * @param {Segment} segment
 * @param {Result} result
 * @param {Query} query
 */
export function hasText(segment, result, { text, isKey }) {
  return isKey
    ? searchText(segment, result).includes(text)
    : distinctTexts(segment, result).some((written) => written.normalize("NFC").includes(text));
}

/**
 * The words as one string, and where each ends in it.
 * @param {Wording} wording
 * @param {boolean} asKeys
 */
function joined(wording, asKeys) {
  let known = joinedWordings[Number(asKeys)].get(wording);
  if (!known) {
    const words = asKeys
      ? wording.words.map(keyOfWord)
      : wording.words.map((word) => word.normalize("NFC"));
    let size = 0;
    const ends = words.map((word) => (size += word ? word.length + 1 : 0));
    known = { text: words.filter(Boolean).join(" "), ends };
    joinedWordings[Number(asKeys)].set(wording, known);
  }
  return known;
}

/**
 * @param {Segment} segment
 * @param {Result} result
 * @param {number} [side] both when it is not given
 */
function distinctWordings(segment, result, side) {
  const texts = [...referenceStages(segment, result), ...hypothesisStages(result)];
  return [...new Set(texts.map(({ wording }) => wording))].filter(
    (wording) => wording.side === (side ?? wording.side),
  );
}

/**
 * In order, and one for each column that any starts at.
 * @param {Place[]} places
 */
function ordered(places) {
  return places
    .sort((a, b) => a.from - b.from || b.to - a.to)
    .filter(({ from }, at) => !at || from !== places[at - 1].from);
}

/**
 * @param {Segment} segment
 * @param {Result} result
 * @param {Query & {side?: number}} query
 * @param {number} most how many to take from each text
 */
export function textPlaces(segment, result, query, most) {
  const { columns } = shownOf(result);
  /** @type {Place[]} */
  const places = [];
  for (const wording of distinctWordings(segment, result, query.side)) {
    const { text, ends } = joined(wording, query.isKey);
    const wordAt = (/** @type {number} */ offset) =>
      countBefore(ends.length, (at) => ends[at] > offset);
    for (let found = text.indexOf(query.text), left = most; found >= 0 && left > 0; left--) {
      const words = [wordAt(found), wordAt(found + query.text.length - 1) + 1];
      const [first, end] = [wording.starts[words[0]], wording.starts[words[1]]];
      const from = columnAt(columns, wording.side, first);
      const to = end > first ? columnAt(columns, wording.side, end - 1) + 1 : from;
      places.push({ from, to, wording, words });
      found = text.indexOf(query.text, ends[words[1] - 1]);
    }
  }
  return ordered(places);
}

/**
 * @param {Result} result
 * @param {Spot[]} spots
 */
export function spotPlaces(result, spots) {
  const { columns } = shownOf(result);
  const starts = spots.map(({ side, token }) => columnAt(columns, side, token));
  return ordered(starts.map((from) => ({ from, to: from + 1 })));
}

/**
 * What is slow to work out for one segment, in steps.
 * @param {Segment} segment
 * @param {Result} result
 */
function* preparation(segment, result) {
  if (isCostly(result)) {
    yield shownOf(result);
    yield charErrorsOf(result);
    yield referenceStages(segment, result);
    for (const wording of distinctWordings(segment, result)) {
      yield joined(wording, true);
    }
  }
  yield searchText(segment, result);
}

/**
 * Gets a system ready between other events, before anyone has typed. The other systems of long
 * segments follow, since an open segment shows them all.
 * @param {number} system
 */
export function prepareSearch(system) {
  const steps = (function* () {
    for (const segment of segments) {
      yield* preparation(segment, segment.results[system]);
    }
    for (const segment of segments) {
      for (const result of segment.results.filter(isCostly)) {
        yield* preparation(segment, result);
      }
    }
  })();
  const work = () => {
    const end = performance.now() + PREPARING_MS;
    while (!steps.next().done) {
      if (performance.now() > end) {
        preparing = setTimeout(work);
        return;
      }
    }
  };
  clearTimeout(preparing);
  preparing = setTimeout(work);
}
