// Text as the profile sees it, from what html/letters.c says of each character.
import { summary } from "./data.js";

const LETTERS = new Map(
  summary.letters.map(([character, key, ...roles]) => [character, { key, roles }]),
);
const HAN_OR_KANA = /(?=\p{L})[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]\p{M}*/gu;
const [IN_WORD, BREAK] = [0, 2];
/** @type {Map<string, string>} */
const knownKeys = new Map();

export const foldsLetters = LETTERS.size > 0;

/**
 * What a search takes a word for. It is empty or several words if the profile makes it so.
 * @param {string} word
 */
export function keyOfWord(word) {
  let key = knownKeys.get(word);
  if (key === undefined) {
    key = Array.from(word.normalize("NFC"), (letter) => LETTERS.get(letter)?.key ?? letter)
      .join("")
      .replace(/ +/g, " ")
      .trim();
    knownKeys.set(word, key);
  }
  return key;
}

/**
 * How many tokens the profile makes of a word, as far as its characters alone can tell.
 * @param {string} word
 * @param {number} side
 */
export function tokenCount(word, side) {
  let [tokens, isInside] = [0, false];
  for (const letter of summary.characters_are_words ? word.replace(HAN_OR_KANA, " $& ") : word) {
    const role = letter === " " ? BREAK : (LETTERS.get(letter)?.roles[side] ?? IN_WORD);
    tokens += role === IN_WORD && !isInside ? 1 : 0;
    isInside = role === IN_WORD || (isInside && role !== BREAK);
  }
  return tokens;
}
