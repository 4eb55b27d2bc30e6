// The results that html/page.c and html/segments.c put into the page.

/**
 * Those with the names of summary.json are as docs/output.md and docs/statistics.md describe them.
 * @typedef {number | null} Rate
 * @typedef {[number, number] | null} Interval
 * @typedef {{n: number, hits: number, sub: number, del: number, ins: number, errors: number,
 *   rate: Rate, ci95: Interval}} Counts
 * @typedef {{wer: Rate, cer: Rate, wer_ci95: Interval, cer_ci95: Interval}} Change
 * @typedef {{name: string, words: Counts, chars: Counts, segment_error_rate: Rate,
 *   change: Change | null}} Stage
 * @typedef {Record<string, number> | null} Attribution
 * @typedef {{name: string, segments: number, words: Counts, chars: Counts,
 *   attribution: Attribution}} Group
 * @typedef {{codepoint: string, char: string, name: string, script: string, count: number,
 *   segments: number, example: string}} LostCharacter
 * @typedef {{total: number, chars: LostCharacter[]}} Unmapped
 * @typedef {{above: number | null, up_to: number | null, segments: number, words: number,
 *   wer: Rate, cer: Rate, mean_wer: Rate}} Bin
 * @typedef {"length" | "duration"} Axis
 * @typedef {{rho: Rate, p: Rate}} Correlation
 * @typedef {[reference: string, hypothesis: string, count: number]} Confusion
 * @typedef {{name: string, rank: number | null, missing_segments: number,
 *   extra_segments: number, note: string, stages: Stage[],
 *   unmapped: Unmapped, attribution: Attribution, attribution_detail: {reason: string | null,
 *   missing: number, cut_segments: number} | null, merged_hits: number | null,
 *   groups: Record<string, Group[]>, bins: Record<Axis, Bin[] | null>,
 *   correlation: Record<Axis, (Correlation & {cer: Correlation}) | null>,
 *   distribution: Record<"wer" | "cer", Record<string, Rate>>,
 *   confusions: Record<"words" | "chars", Confusion[]>}} System
 * @typedef {{delta: Rate, ci95: Interval, p: Rate, p_holm: Rate, least_p: Rate}} Difference
 * @typedef {Difference & {a: string, b: string, mapsswe: {z: Rate, p: Rate} | null,
 *   wins: Record<string, {a: number, b: number, ties: number}>,
 *   common: (Difference & {segments: number}) | null}} Comparison
 * @typedef {{folded: string, words: {text: string, count: number}[]}} Merge
 * @typedef {{signature: string, version: string, profile: {id: string}, systems: System[],
 *   reference: {sha256: string, segments: number, words: number, chars: number,
 *     duration: number | null, excluded: number, unmapped: Unmapped,
 *     merges: {groups: number, words: number, list: Merge[]} | null},
 *   control: (Group & {systems: Group[]}) | null, comparisons: Comparison[],
 *   intervals: {method: string, unit: string, clusters: number, resamples: number, seed: number,
 *     group_units: Record<string, string>} | null,
 *   notes: Record<"intervals" | "causes" | "control" | "merges" | "comparisons" | "common" |
 *     "spread" | "missing", string>,
 *   groupings: {column: string, names: string[]}[]}} Summary
 */

/**
 * One system on one segment. A text is 0 where it is the same as its neighbour: `reference` as the
 * segment's, `given` as the first stage, and each earlier stage as the next.
 *
 * In `edits`, a number is a run of identical words; s, d and i are errors; and h, r and o are hits
 * with two different words, a reference word only and a hypothesis word only. `ownWords` are the
 * hypothesis's words outside the runs, and `causes` has a digit for each error.
 * @typedef {[missing: 0 | 1, words: number, wordErrors: number, chars: number, charErrors: number,
 *   edits: string, causes: string, ownWords: string, reference: string | 0, lost: number[],
 *   given?: string | 0, ...earlierStages: (string | 0)[]]} ResultRow
 * @typedef {[id: string, groups: number[], milliseconds: number | null, reference: string,
 *   source: string | 0, ...results: ResultRow[]]} SegmentRow
 * @typedef {{edit: string, reference: string, hypothesis: string, cause: string}} Column
 */

/** @param {string} id */
function readEmbedded(id) {
  const element = document.getElementById(id);
  element?.remove();
  return JSON.parse(element?.textContent ?? "");
}

export const CAUSES = ["unmapped", "reading", "spacing", "recognition"];

/** @param {SegmentRow} row */
function unpackSegment([id, groups, milliseconds, reference, source, ...rows]) {
  const results = rows.map(
    ([
      missing,
      words,
      wordErrors,
      chars,
      charErrors,
      edits,
      causes,
      ownWords,
      aligned,
      lost,
      ...texts
    ]) => ({
      missing: missing === 1,
      words,
      wordErrors,
      edits,
      causes,
      ownWords,
      lost,
      texts,
      reference: aligned === 0 ? reference : aligned,
      wer: words ? wordErrors / words : null,
      cer: chars ? charErrors / chars : null,
    }),
  );
  const duration = milliseconds === null ? null : milliseconds / 1000;
  return { id, groups, duration, reference, source: source === 0 ? reference : source, results };
}

/**
 * @typedef {ReturnType<typeof unpackSegment>} Segment
 * @typedef {Segment["results"][number]} Result
 */

/** @type {Summary} */
export const summary = readEmbedded("summary-data");
/** @type {Segment[]} */
export const segments = readEmbedded("segment-data").map(unpackSegment);
export const hasEverySegment = segments.length === summary.reference.segments;

/** @param {System} system */
export function headline(system) {
  return system.stages[system.stages.length - 1];
}

/**
 * The alignment. A hit's edit is empty.
 * @param {Result} result
 */
export function columnsOf(result) {
  const references = result.reference.split(" ");
  const own = result.ownWords.split(" ");
  /** @type {Column[]} */
  const columns = [];
  let [nextReference, nextOwn, nextCause] = [0, 0, 0];
  for (const code of result.edits.match(/\d+|\D/g) ?? []) {
    for (let run = Number(code); run > 0; run--) {
      const word = references[nextReference++];
      columns.push({ edit: "", reference: word, hypothesis: word, cause: "" });
    }
    if (code > "9") {
      const edit = "sdi".includes(code) ? code : "";
      columns.push({
        edit,
        reference: "io".includes(code) ? "" : references[nextReference++],
        hypothesis: "dr".includes(code) ? "" : own[nextOwn++],
        cause: edit && result.causes ? CAUSES[Number(result.causes[nextCause++])] : "",
      });
    }
  }
  return columns;
}

/**
 * The hypothesis as it was given, and then at each stage.
 * @param {Result} result
 */
export function textsOf(result) {
  const texts = [
    columnsOf(result)
      .map((column) => column.hypothesis)
      .filter(Boolean)
      .join(" "),
  ];
  for (const text of [...result.texts].reverse()) {
    texts.unshift(typeof text === "string" ? text : texts[0]);
  }
  return texts;
}
