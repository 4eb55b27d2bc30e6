// Which segments the address asks for, and in what order.
import { wanted, wantedNumber } from "./address.js";
import { confusedSpots, isCostly, showsConfusion } from "./alignment.js";
import { CAUSES, errorsOfCause, segments, summary } from "./data.js";
import { confusedPair, isolated, visible } from "./dom.js";
import { capitalised, codepointName, count, decimal, groupName, percent } from "./format.js";
import { chosenSystem } from "./names.js";
import { hasText, queryOf, spotPlaces, textPlaces } from "./search.js";
/** @import {Result, Segment} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Place} from "./search.js" */

/**
 * @typedef {(segment: Segment, result: Result) => boolean} Test
 * @typedef {{keys: string[], title: Child[], keeps: Test,
 *   places?: (segment: Segment, result: Result, most: number) => Place[]}} Filter
 *   `keys` are its own in the address, and `places` gives at least the first `most`
 * @typedef {{key: string, title: string, isText?: boolean,
 *   value: (segment: Segment, result: Result) => string | number | null,
 *   write?: (value: number) => string}} Field
 */

/** @type {Record<string, string>} */
export const FLAG_TITLES = { loop: "loops", script: "another script" };
export const PAGE_SIZE = 25;
export const { compare: compareNames } = new Intl.Collator("en", { numeric: true });

/** @param {string} column */
export function groupKey(column) {
  return `by.${column}`;
}

/** @returns {Field[]} */
function tableFields() {
  /** @type {Field[]} */
  const groups = summary.groupings.map(({ column, names }, at) => ({
    key: groupKey(column),
    title: capitalised(column),
    isText: true,
    value: (segment) => groupName(names[segment.groups[at]]),
  }));
  /** @type {Field} */
  const seconds = {
    key: "seconds",
    title: "Seconds",
    value: ({ duration }) => duration,
    write: (value) => decimal(value, 1),
  };
  const write = (/** @type {number} */ rate) => percent(rate, 1);
  return [
    { key: "id", title: "Segment", isText: true, value: ({ id }) => id },
    ...groups,
    ...(summary.systems[0].bins.duration ? [seconds] : []),
    { key: "words", title: "Words", value: (_, { words }) => words, write: count },
    { key: "errors", title: "Errors", value: (_, { wordErrors }) => wordErrors, write: count },
    { key: "wer", title: "WER %", value: (_, { wer }) => wer, write },
    { key: "cer", title: "CER %", value: (_, { cer }) => cer, write },
  ];
}

/**
 * A text has one alignment, so two texts are the same just when their alignments are.
 * @type {Test}
 */
function systemsDiffer({ results }, own) {
  return results.some(
    ({ edits, ownWords, reference }) =>
      edits !== own.edits || ownWords !== own.ownWords || reference !== own.reference,
  );
}

/** @returns {[key: string, title: string, Test][]} */
function segmentKinds() {
  /** @type {[string, string, Test][]} */
  const causes = CAUSES.map((cause, at) => [
    cause,
    `with ${cause} errors`,
    (_, result) => errorsOfCause(result, at) > 0,
  ]);
  /** @type {[string, string, Test][]} */
  const differing = [["differing", "where systems differ", systemsDiffer]];
  return [
    ["errors", "with errors", (_, { wordErrors }) => wordErrors > 0],
    ["correct", "without errors", (_, { wordErrors }) => wordErrors === 0],
    ["substitutions", "with substitutions", (_, { edits }) => edits.includes("s")],
    ["deletions", "with deletions", (_, { edits }) => edits.includes("d")],
    ["insertions", "with insertions", (_, { edits }) => edits.includes("i")],
    ...(summary.systems.some(({ attribution }) => attribution) ? causes : []),
    [
      "lost",
      "with unmapped characters",
      (segment, { lost }) => lost.length + segment.lost.length > 0,
    ],
    ["missing", "missing", (_, { state }) => state === "missing"],
    ["flagged", "flagged", (_, { state }) => state in FLAG_TITLES],
    ...(summary.systems.length > 1 ? differing : []),
  ];
}

export const FIELDS = tableFields();
export const KINDS = segmentKinds();

/**
 * Ids and the names of groups are no language, so case never matters in them.
 * @returns {Filter[]}
 */
function searchFilter() {
  const typed = (wanted("q") ?? "").trim();
  if (!typed) {
    return [];
  }
  const query = queryOf(typed);
  const lower = typed.normalize("NFC").toLowerCase();
  const isNamed = (/** @type {string} */ name) => name.toLowerCase().includes(lower);
  const named = summary.groupings.map(({ names }) => names.map(isNamed));
  return [
    {
      keys: ["q"],
      title: ["“", isolated(typed), "”"],
      keeps: (segment, result) =>
        hasText(segment, result, query) ||
        isNamed(segment.id) ||
        segment.groups.some((group, at) => named[at][group]),
      places: (segment, result, most) =>
        hasText(segment, result, query) ? textPlaces(segment, result, query, most) : [],
    },
  ];
}

/** @returns {Filter[]} */
function confusionFilter() {
  const [ref, hyp] = [wanted("ref") ?? "", wanted("hyp") ?? ""];
  const confusion = { ofWords: wanted("unit") !== "chars", ref, hyp };
  const kind = !ref ? "insertion" : !hyp ? "deletion" : "substitution";
  /** @type {Filter} */
  const filter = {
    keys: ["unit", "ref", "hyp"],
    title: [`${confusion.ofWords ? "" : "character "}${kind} `, confusedPair(ref, hyp)],
    keeps: (_, result) => confusedSpots(result, confusion).length > 0,
    places: (_, result) =>
      spotPlaces(result, confusedSpots(result, confusion)).map((place) =>
        !confusion.ofWords || showsConfusion(result, place.from, confusion)
          ? place
          : { ...place, countedAs: { kind, ref, hyp } },
      ),
  };
  return ref || hyp ? [filter] : [];
}

/**
 * @param {string} key
 * @param {number} side
 * @returns {Filter[]}
 */
function unmappedFilter(key, side) {
  const codepoint = parseInt(wanted(key) ?? "", 16);
  if (!(codepoint >= 0 && codepoint <= 0x10ffff)) {
    return [];
  }
  const text = String.fromCodePoint(codepoint);
  return [
    {
      keys: [key],
      title: [
        "unmapped ",
        visible(text),
        ` (${codepointName(codepoint)})`,
        !side && " in the reference",
      ],
      keeps: (segment, result) => (side ? result : segment).lost.includes(codepoint),
      places: (segment, result, most) =>
        textPlaces(segment, result, { text, isKey: false, side }, most),
    },
  ];
}

/** @returns {Filter[]} */
function menuFilters() {
  /** @type {Filter[]} */
  const groups = summary.groupings.flatMap(({ column, names }, at) => {
    const name = wanted(groupKey(column));
    const group = name === null ? -1 : names.indexOf(name);
    /** @type {Test} */
    const keeps = (segment) => segment.groups[at] === group;
    const title = [`${column} `, isolated(groupName(name ?? ""))];
    return name === null ? [] : [{ keys: [groupKey(column)], title, keeps }];
  });
  const kinds = KINDS.filter(([key]) => key === wanted("show"));
  return [
    ...groups,
    ...kinds.map(([, title, keeps]) => ({ keys: ["show"], title: [title], keeps })),
  ];
}

/** The address names the field, with a minus before it for the highest first. */
export function sortOrder() {
  const [, minus, key] = wanted("sort")?.match(/^(-?)(.*)/s) ?? [];
  const field = FIELDS.find((one) => one.key === key);
  return field
    ? { field, descending: minus === "-" }
    : { field: FIELDS[FIELDS.length - 3], descending: true };
}

/** @param {number} system */
function sortedSegments(system) {
  const { field, descending } = sortOrder();
  const sign = descending ? -1 : 1;
  const keyed = segments.map((segment) => ({
    segment,
    key: field.value(segment, segment.results[system]),
  }));
  const known = keyed
    .filter(({ key }) => key !== null)
    .sort(
      (a, b) =>
        sign *
        (field.isText ? compareNames(String(a.key), String(b.key)) : Number(a.key) - Number(b.key)),
    );
  return known.concat(keyed.filter(({ key }) => key === null)).map((item) => item.segment);
}

export const listing = {
  system: 0,
  /** @type {Filter[]} */
  filters: [],
  /** @type {Segment[]} */
  sorted: [],
  /** @type {Segment[]} */
  matching: [],
  /** The open segment's place in `matching`, or -1. */
  open: -1,
  page: 0,
  // What the address said when each list was made.
  sortedFor: "",
  matchingFor: "",
  /** @type {Map<Segment, Place[]>} */
  places: new Map(),
};

export function updateListing() {
  const system = chosenSystem();
  const sortedFor = JSON.stringify([system, wanted("sort")]);
  if (sortedFor !== listing.sortedFor) {
    Object.assign(listing, { system, sortedFor, sorted: sortedSegments(system) });
  }
  const filters = [
    ...menuFilters(),
    ...unmappedFilter("ref-unmapped", 0),
    ...unmappedFilter("unmapped", 1),
    ...confusionFilter(),
    ...searchFilter(),
  ];
  const values = filters.flatMap(({ keys }) => keys.map((key) => [key, wanted(key)]));
  const matchingFor = JSON.stringify([sortedFor, values]);
  if (matchingFor !== listing.matchingFor) {
    const matching = listing.sorted.filter((segment) =>
      filters.every(({ keeps }) => keeps(segment, segment.results[system])),
    );
    Object.assign(listing, { filters, matchingFor, matching, places: new Map() });
  }
  const id = wanted("open");
  listing.open = id === null ? -1 : listing.matching.findIndex((segment) => segment.id === id);
  const row = listing.open < 0 ? (wantedNumber("page") - 1) * PAGE_SIZE : listing.open;
  listing.page = Math.floor(Math.max(0, Math.min(row, listing.matching.length - 1)) / PAGE_SIZE);
}

/** The filter whose finds are marked: the search, if there is one. */
export function markingFilter() {
  return listing.filters.filter(({ places }) => places).at(-1);
}

/**
 * What the filters find in a segment: all of it, or at least the first `most`.
 * @param {Segment} segment
 */
export function placesIn(segment, most = Infinity) {
  const result = segment.results[listing.system];
  const places =
    listing.places.get(segment) ?? markingFilter()?.places?.(segment, result, most) ?? [];
  if (most === Infinity && isCostly(result)) {
    listing.places.set(segment, places);
  }
  return places;
}
