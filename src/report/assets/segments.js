// The table of segments. It searches, filters and sorts them all, and draws one page.
import { preview, searchable, segmentDetail } from "./alignment.js";
import { CAUSES, hasEverySegment, segments, summary, textsOf } from "./data.js";
import { button, chosen, html, isolated, picker, refill, section, systemPicker } from "./dom.js";
import { capitalised, count, counted, decimal, groupName, percent } from "./format.js";
/** @import {Result, Segment} from "./data.js" */
/** @import {Child} from "./dom.js" */

/**
 * @typedef {(segment: Segment, result: Result) => boolean} Filter
 * @typedef {{title: string, isText?: boolean,
 *   value: (segment: Segment, result: Result) => string | number | null,
 *   write?: (value: number) => string}} Field
 */

const PAGE_SIZE = 25;
const SEGMENTS_BETWEEN_PAUSES = 2000;
// A menu with more entries than this is slow and of no use. The search finds a group by name.
const MOST_GROUPS_IN_MENU = 2000;

/** @returns {Field[]} */
function tableFields() {
  /** @type {Field[]} */
  const groups = summary.groupings.map(({ column, names }, at) => ({
    title: capitalised(column),
    isText: true,
    value: (segment) => groupName(names[segment.groups[at]]),
  }));
  /** @type {Field[]} */
  const seconds = summary.systems[0].bins.duration
    ? [{ title: "Seconds", value: ({ duration }) => duration, write: (value) => decimal(value, 1) }]
    : [];
  const write = (/** @type {number} */ rate) => percent(rate, 1);
  return [
    { title: "Segment", isText: true, value: ({ id }) => id },
    ...groups,
    ...seconds,
    { title: "Words", value: (_, { words }) => words, write: count },
    { title: "Errors", value: (_, { wordErrors }) => wordErrors, write: count },
    { title: "WER %", value: (_, { wer }) => wer, write },
    { title: "CER %", value: (_, { cer }) => cer, write },
  ];
}

/** @returns {[string, Filter][]} */
function kindFilters() {
  /** @type {[string, Filter][]} */
  const causes = CAUSES.map((cause, digit) => [
    `with ${cause} errors`,
    (_, result) => result.causes.includes(String(digit)),
  ]);
  /** @type {[string, Filter][]} */
  const differing = [
    [
      "where systems differ",
      ({ results }, own) => results.some(({ wordErrors }) => wordErrors !== own.wordErrors),
    ],
  ];
  return [
    ["all", () => true],
    ["with errors", (_, { wordErrors }) => wordErrors > 0],
    ["without errors", (_, { wordErrors }) => wordErrors === 0],
    ["with substitutions", (_, { edits }) => edits.includes("s")],
    ["with deletions", (_, { edits }) => edits.includes("d")],
    ["with insertions", (_, { edits }) => edits.includes("i")],
    ...(summary.systems.some(({ attribution }) => attribution) ? causes : []),
    ["with unmapped characters", (_, { lost }) => lost.length > 0],
    ["missing", (_, { missing }) => missing],
    ...(summary.systems.length > 1 ? differing : []),
  ];
}

const FIELDS = tableFields();
const KINDS = kindFilters();
const listing = {
  query: "",
  kind: 0,
  groups: summary.groupings.map(() => -1),
  /** @type {{title: Child[], filter: Filter} | null} set by a link in another section */
  linked: null,
  field: FIELDS.length - 3,
  descending: true,
  page: 0,
  /** @type {Segment[]} */
  sorted: [],
  /** @type {Segment[]} */
  matching: [],
  /** @type {Set<Segment>} */
  opened: new Set(),
  /** @type {Map<Segment, string>} */
  searchTexts: new Map(),
  timer: 0,
};
const parts = {
  search: html("input", {
    type: "search",
    dir: "auto",
    placeholder: "Words, a phrase or an id",
    "aria-label": "Search segments",
  }),
  /** @type {HTMLSelectElement[]} */
  menus: [],
  status: html("p", { class: "status", role: "status" }),
  head: html("tr"),
  body: html("tbody"),
  pager: html("div", { class: "pager" }),
};

/** @param {Segment} segment */
function searchText(segment) {
  let text = listing.searchTexts.get(segment);
  if (text === undefined) {
    const result = segment.results[chosen.system];
    const isAllReference = !result.wordErrors && !result.ownWords && !result.texts.some(Boolean);
    text = searchable(
      [
        ...new Set([
          segment.id,
          segment.source,
          segment.reference,
          ...segment.groups.map((number, at) => summary.groupings[at].names[number]),
          ...(isAllReference ? [] : textsOf(result)),
        ]),
      ].join("\n"),
    );
    listing.searchTexts.set(segment, text);
  }
  return text;
}

/** Makes the search's texts a few at a time, so that they are ready before anyone has typed. */
function prepareSearch(from = 0) {
  const to = from + SEGMENTS_BETWEEN_PAUSES;
  segments.slice(from, to).forEach(searchText);
  clearTimeout(listing.timer);
  listing.timer = to < segments.length ? setTimeout(prepareSearch, 0, to) : 0;
}

function sortSegments() {
  const { value, isText } = FIELDS[listing.field];
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sign = listing.descending ? -1 : 1;
  const keyed = segments.map((segment) => ({
    segment,
    key: value(segment, segment.results[chosen.system]),
  }));
  const known = keyed
    .filter(({ key }) => key !== null)
    .sort(
      (a, b) =>
        sign * (isText ? compare(String(a.key), String(b.key)) : Number(a.key) - Number(b.key)),
    );
  listing.sorted = known
    .concat(keyed.filter(({ key }) => key === null))
    .map((item) => item.segment);
}

function filterSegments() {
  const { query, groups, linked } = listing;
  const isOfKind = KINDS[listing.kind][1];
  listing.matching = listing.sorted.filter((segment) => {
    const result = segment.results[chosen.system];
    return (
      groups.every((wanted, at) => wanted < 0 || segment.groups[at] === wanted) &&
      isOfKind(segment, result) &&
      (!linked || linked.filter(segment, result)) &&
      (!query || searchText(segment).includes(query))
    );
  });
  listing.page = 0;
  drawPage();
}

/** @param {Segment} segment */
function segmentRow(segment) {
  const result = segment.results[chosen.system];
  const toggle = html("button", { type: "button", class: "toggle" }, isolated(segment.id));
  const cells = FIELDS.slice(1).map(({ title, value, write }) => {
    const found = value(segment, result);
    return html(
      "td",
      { class: write ? "number" : "", "data-title": title },
      found === null ? "–" : write ? write(Number(found)) : isolated(String(found)),
    );
  });
  const row = html(
    "tr",
    { class: "segment" },
    html("td", { class: "id" }, toggle),
    ...cells,
    html("td", { class: "words" }, preview(result, listing.query.split(" ").filter(Boolean))),
  );
  const cell = html("td", { colspan: FIELDS.length + 1 });
  const detail = html("tr", { class: "opened" }, cell);
  const show = () => {
    const isOpen = listing.opened.has(segment);
    toggle.setAttribute("aria-expanded", String(isOpen));
    detail.hidden = !isOpen;
    refill(cell, [isOpen && segmentDetail(segment, chosen.system)]);
  };
  row.addEventListener("click", ({ target }) => {
    // A drag that selects some of the text is no click.
    if (!String(getSelection()) || (target instanceof Node && toggle.contains(target))) {
      listing.opened[listing.opened.has(segment) ? "delete" : "add"](segment);
      show();
    }
  });
  show();
  return [row, detail];
}

/** @param {number} step */
function pageButton(step) {
  const element = button(step < 0 ? "Previous" : "Next", () => {
    listing.page += step;
    drawPage();
    parts.status.scrollIntoView({ block: "nearest" });
    parts.pager.querySelectorAll("button")[step < 0 ? 0 : 1].focus({ preventScroll: true });
  });
  const first = (listing.page + step) * PAGE_SIZE;
  element.disabled = first < 0 || first >= listing.matching.length;
  return element;
}

function drawPage() {
  const { matching, linked, page } = listing;
  const shown = matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const pages = Math.ceil(matching.length / PAGE_SIZE);
  const range = `${count(page * PAGE_SIZE + 1)} to ${count(page * PAGE_SIZE + shown.length)} of`;
  refill(parts.status, [
    shown.length ? `${range} ${counted(matching.length, "segment")}` : "No segment matches",
    matching.length < segments.length && ` (filtered from ${count(segments.length)})`,
    linked &&
      html(
        "span",
        { class: "chip" },
        "Only ",
        ...linked.title,
        button("×", () => showSegments([], null), { "aria-label": "Remove this filter" }),
      ),
  ]);
  refill(parts.body, shown.flatMap(segmentRow));
  refill(
    parts.pager,
    pages < 2 ? [] : [pageButton(-1), `Page ${count(page + 1)} of ${count(pages)}`, pageButton(1)],
  );
  FIELDS.forEach((_, at) =>
    parts.head.children[at].setAttribute(
      "aria-sort",
      at !== listing.field ? "none" : listing.descending ? "descending" : "ascending",
    ),
  );
}

/**
 * Goes to the table, with this filter in the place of all others.
 * @param {Child[]} title
 * @param {Filter | null} filter
 */
export function showSegments(title, filter) {
  Object.assign(listing, { linked: filter && { title, filter }, query: "", kind: 0 });
  listing.groups.fill(-1);
  parts.search.value = "";
  for (const menu of parts.menus) {
    menu.selectedIndex = 0;
  }
  filterSegments();
  document.getElementById("segments")?.scrollIntoView();
  parts.search.focus({ preventScroll: true });
}

function filterMenus() {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const groups = summary.groupings.map(({ column, names }, at) => {
    const order =
      names.length > MOST_GROUPS_IN_MENU
        ? []
        : [...names.keys()].sort((a, b) => compare(names[a], names[b]));
    return picker(
      capitalised(column),
      ["all", ...order.map((number) => groupName(names[number]))],
      (index) => {
        listing.groups[at] = order[index - 1] ?? -1;
        filterSegments();
      },
    );
  });
  const kinds = picker(
    "Show",
    KINDS.map(([name]) => name),
    (index) => {
      listing.kind = index;
      filterSegments();
    },
  );
  parts.menus = [...groups, kinds].map(({ select }) => select);
  return [...groups, kinds].map(({ element }) => element);
}

export function segmentSection() {
  const restart = () => {
    sortSegments();
    filterSegments();
  };
  refill(parts.head, [
    ...FIELDS.map(({ title, isText }, at) =>
      html(
        "th",
        { scope: "col", class: isText ? "" : "number" },
        button(title, () => {
          listing.descending = listing.field === at ? !listing.descending : !isText;
          listing.field = at;
          restart();
        }),
      ),
    ),
    html("th", { scope: "col", class: "words" }, "Text"),
  ]);
  parts.search.addEventListener("input", () => {
    listing.query = searchable(parts.search.value).trim().replace(/\s+/g, " ");
    filterSegments();
  });
  const system = systemPicker(() => {
    listing.searchTexts.clear();
    restart();
    prepareSearch();
  });
  restart();
  setTimeout(prepareSearch);
  return section(
    "segments",
    "Segments",
    [system],
    !hasEverySegment &&
      html(
        "p",
        { class: "warning" },
        "To stay quick, this page holds only the " +
          `${count(segments.length)} of ${counted(summary.reference.segments, "segment")} with the most ` +
          "word errors over all systems. Every figure above covers all of them, as does segments.csv.",
      ),
    html("div", { class: "controls filters" }, parts.search, ...filterMenus()),
    parts.status,
    html(
      "div",
      { class: "scroller" },
      html("table", { class: "segments" }, html("thead", {}, parts.head), parts.body),
    ),
    parts.pager,
  );
}
