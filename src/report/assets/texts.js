// A segment's texts at every stage, and which of their words became which tokens.
import { countBefore, plainOf, remembered, wordsOf } from "./alignment.js";
import { summary } from "./data.js";
import { keyOfWord, tokenCount } from "./letters.js";
/** @import {Result, Segment} from "./data.js" */

/**
 * Word n became the tokens from `starts[n]` to `starts[n + 1]`. Stages that change nothing share
 * their `words`.
 * @typedef {{words: string[], starts: number[], side: number}} Wording
 * @typedef {{name: string, wording: Wording}} StageText
 */

const WORDS_LOOKED_AHEAD = 8;

/**
 * The hypothesis as it was given, and then at each stage.
 * @param {Result} result
 */
export function hypothesisTexts(result) {
  const isReference = !result.ownWords && !/\D/.test(result.edits);
  const texts = [isReference ? result.reference : plainOf(result).tokens[1].join(" ")];
  for (const text of [...result.stages].reverse()) {
    texts.unshift(typeof text === "string" ? text : texts[0]);
  }
  return texts;
}

/**
 * Pairs the words that are spelt alike. This is for where tags or markup were taken out.
 * @param {string[]} words
 * @param {Wording} later
 */
function startsBySpelling(words, later) {
  const keys = words.map(keyOfWord);
  const laterKeys = later.words.map(keyOfWord);
  let next = 0;
  const starts = keys.map((key, at) => {
    for (let found = next; found < next + WORDS_LOOKED_AHEAD && found < laterKeys.length; found++) {
      const size = key === laterKeys[found] ? 1 : key.split(" ").length;
      const isSure = found === next || keys[at + 1] === laterKeys[found + size];
      if (isSure && key === laterKeys.slice(found, found + size).join(" ")) {
        next = found + size;
        return later.starts[found];
      }
    }
    return later.starts[next];
  });
  return [...starts, later.starts[later.words.length]];
}

/**
 * @param {string} text
 * @param {Wording} later the text that the next steps made of it
 * @param {string} tokenCounts how many tokens each word became, if that is known
 * @returns {Wording}
 */
function wordingBefore(text, later, tokenCounts) {
  const { side } = later;
  const words = wordsOf(text);
  const starts = [0];
  const isKnown = tokenCounts.length === words.length;
  words.forEach((word, at) =>
    starts.push(starts[at] + (isKnown ? Number(tokenCounts[at]) : tokenCount(word, side))),
  );
  if (starts[words.length] === later.starts[later.words.length]) {
    return { words, starts, side };
  }
  const isWordForWord = words.length === later.words.length;
  return { words, starts: isWordForWord ? later.starts : startsBySpelling(words, later), side };
}

/**
 * @param {string[]} texts each is made from the one before, and the last is the tokens
 * @param {string[]} tokens
 * @param {number} side
 */
function wordings(texts, tokens, side, tokenCounts = "") {
  const found = [{ words: tokens, starts: [...Array(tokens.length + 1).keys()], side }];
  for (let at = texts.length - 2; at >= 0; at--) {
    found.unshift(
      texts[at] === texts[at + 1]
        ? found[0]
        : wordingBefore(texts[at], found[0], at <= 1 ? tokenCounts : ""),
    );
  }
  return found;
}

/** @type {(result: Result) => {source?: StageText[], stages?: StageText[]}} */
const knownTexts = remembered(() => ({}));

/**
 * The reference as it was written and as it was aligned.
 * @param {Segment} segment
 * @param {Result} result
 */
export function referenceStages(segment, result) {
  return (knownTexts(result).source ??= wordings(
    [segment.source, result.reference],
    plainOf(result).tokens[0],
    0,
  ).map((wording, at) => ({ name: at ? "reference" : "source", wording })));
}

/**
 * The hypothesis as it was given and at each stage. A missing one has only the last.
 * @param {Result} result
 */
export function hypothesisStages(result) {
  const names = ["given", ...summary.systems[result.system].stages.map(({ name }) => name)];
  return (knownTexts(result).stages ??= wordings(
    hypothesisTexts(result),
    plainOf(result).tokens[1],
    1,
    result.tokenCounts,
  ).map((wording, at, all) => ({ name: names[names.length - all.length + at], wording })));
}

/**
 * The range of words that became a range of tokens, with those among them that became nothing.
 * @param {Wording} wording
 * @param {number} from
 * @param {number} to
 */
export function wordRange({ words, starts }, from, to) {
  return [
    countBefore(words.length, (at) => starts[at + 1] > from || starts[at] >= from),
    countBefore(words.length, (at) => starts[at] >= to && starts[at + 1] > to),
  ];
}
