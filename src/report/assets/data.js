// The results that report/html/ puts into the page.

/**
 * Those with the names of summary.json are as docs/reference/output.md and docs/reference/statistics.md describe them.
 * @typedef {number | null} Rate
 * @typedef {[number, number] | null} Interval
 * @typedef {{n: number, hits: number, sub: number, del: number, ins: number, errors: number,
 *   rate: Rate, ci95: Interval}} Counts
 * @typedef {{name: string, words: Counts, chars: Counts, segment_error_rate: Rate}} Stage
 * @typedef {Record<string, number> | null} Attribution
 * @typedef {{name: string, segments: number, words: Counts, chars: Counts,
 *   attribution: Attribution}} Group
 * @typedef {{codepoint: string, char: string, name: string, script: string, count: number,
 *   segments: number, example: string}} LostCharacter
 * @typedef {{total: number, chars: LostCharacter[]}} Unmapped
 * @typedef {{above: number | null, up_to: number | null, wer: Rate}} Bin
 * @typedef {"length" | "duration"} Axis
 * @typedef {[reference: string, hypothesis: string, count: number]} Confusion
 * @typedef {{low: Rate, high: Rate, rate: Rate, ci95: Interval, segments: number}} OwnScript
 * @typedef {{name: string, own_script: OwnScript | null, rank: number | null, missing_segments: number,
 *   extra_segments: number, lead: string, note: string, flag_note: string,
 *   stages: Stage[],
 *   unmapped: Unmapped, attribution: Attribution, attribution_detail: {reason: string | null,
 *   missing: number, cut_segments: number} | null, merged_hits: number | null,
 *   groups: Record<string, Group[]>, bins: Record<Axis, Bin[] | null>,
 *   confusions: Record<"words" | "chars", Confusion[]>}} System its `note` starts with its `lead`
 * @typedef {{folded: string, words: {text: string, count: number}[]}} Merge
 * @typedef {{signature: string, version: string, profile: {id: string}, systems: System[],
 *   reference: {sha256: string, segments: number, words: number, chars: number,
 *     duration: number | null, excluded: number, unmapped: Unmapped,
 *     merges: {groups: number, words: number, list: Merge[]} | null},
 *   intervals: {method: ?string, unit: string, clusters: number, resamples: number, seed: number,
 *     group_units: Record<string, string>} | null,
 *   notes: Record<"intervals" | "causes" | "merges" | "missing" | "held_out" | "own_script" |
 *     "cer_leads", string> & {meanings: string[]},
 *   passages: Record<"stages" | "denominator" | "references" | "comparison" | "rates" | Axis,
 *     Passage[]>,
 *   warnings: string[], letters: Letter[], characters_are_words: boolean,
 *   groupings: {column: string, names: string[]}[]}} Summary
 */

/**
 * A piece of the printed summary. A table's columns, "text" or "number", and its cells follow it.
 * @typedef {[kind: string, text: string]} Passage
 *
 * A character that the profile does not simply keep: what a search takes it for, and on each side
 * whether it is part of a word (0), is deleted (1) or parts words (2).
 * @typedef {[character: string, key: string, ...roles: number[]]} Letter
 *
 * A segment's audio, in milliseconds. The URL is 0 where it is that of the clip before.
 * A segment without audio has the names that were looked for.
 * @typedef {[url: string | 0, start: number, end: number | null] | {sought: string[]} | null} ClipRow
 */

/**
 * One system on one segment. A text is 0 where it is the same as its neighbour: `reference` as the
 * segment's, `given` as the first stage, and each earlier stage as the next. Anything else is 0
 * where it is empty. alignment.js reads the codes, and `forgiven` has the errors of each cause but
 * recognition. `state` is a place in STATES. Under a learned profile the row ends with a
 * digit for each word of the first stage, which is how many tokens it became.
 * @typedef {[state: number, words: number, wordErrors: number, chars: number, charErrors: number,
 *   edits: string, ownWords: string, reference: string | 0, charEdits: string | 0,
 *   explained: [codes: string, ...forgiven: number[]] | 0, lost: number[] | 0,
 *   given?: string | 0, ...earlierStagesAndTokenCounts: (string | 0)[]]} ResultRow
 * @typedef {[id: string, groups: number[], milliseconds: number | null, reference: string,
 *   source: string | 0, lost: number[] | 0, ...results: ResultRow[]]} SegmentRow
 */

/** @param {string} id */
function readEmbedded(id) {
  const element = document.getElementById(id);
  element?.remove();
  return JSON.parse(element?.textContent ?? "");
}

export const CAUSES = ["unmapped", "reading", "spacing", "recognition"];

/** @type {Summary} */
export const summary = readEmbedded("summary-data");
/** Nothing to remark, the two flags, and no hypothesis. */
const STATES = ["", "loop", "script", "missing"];
/** @type {number[]} */
const NOTHING_LOST = [];

/**
 * @param {ResultRow} row
 * @param {number} system
 * @param {string} folded the segment's reference
 */
function unpackResult(row, system, folded) {
  const [state, words, wordErrors, chars, charErrors, edits, ownWords, reference] = row;
  const [, , , , , , , , charEdits, explained, lost, ...stages] = row;
  const tokenCounts = stages.length > summary.systems[system].stages.length ? stages.pop() : "";
  return {
    system,
    state: STATES[state],
    words,
    wordErrors,
    edits,
    ownWords,
    charEdits: charEdits || "",
    explained,
    lost: lost || NOTHING_LOST,
    stages,
    tokenCounts: tokenCounts || "",
    reference: reference === 0 ? folded : reference,
    wer: words ? wordErrors / words : null,
    cer: chars ? charErrors / chars : null,
  };
}

/**
 * @param {SegmentRow} row
 * @param {number} number
 */
function unpackSegment([id, groups, milliseconds, reference, source, lost, ...rows], number) {
  return {
    number,
    id,
    groups,
    duration: milliseconds === null ? null : milliseconds / 1000,
    reference,
    source: source === 0 ? reference : source,
    lost: lost || NOTHING_LOST,
    results: rows.map((row, system) => unpackResult(row, system, reference)),
  };
}

/**
 * @typedef {ReturnType<typeof unpackSegment>} Segment
 * @typedef {ReturnType<typeof unpackResult>} Result
 */

/** @type {Segment[]} */
export const segments = readEmbedded("segment-data").map(unpackSegment);
/** @type {ClipRow[] | null} one for each segment; null without --audio */
export const clipRows = readEmbedded("audio-data");
export const hasEverySegment = segments.length === summary.reference.segments;

/** @param {System} system */
export function headline(system) {
  return system.stages[system.stages.length - 1];
}

/**
 * A segment's word errors of one cause.
 * @param {Result} result
 * @param {number} cause its place in CAUSES
 */
export function errorsOfCause({ system, explained, wordErrors }, cause) {
  const [, ...forgiven] = explained || ["", 0, 0, 0];
  const rest = wordErrors - forgiven.reduce((sum, errors) => sum + errors);
  return summary.systems[system].attribution ? (forgiven[cause] ?? rest) : 0;
}
