// The table of segments. It draws one page of the listing, and the segment that is open.
import { follow, go, wantedNumber } from "./address.js";
import { player } from "./audio.js";
import { hasEverySegment, segments, summary } from "./data.js";
import { segmentDetail } from "./detail.js";
import { button, html, isolated, refill, section } from "./dom.js";
import { filterControls, refilter } from "./filters.js";
import { count, counted } from "./format.js";
import {
  FIELDS,
  FLAG_TITLES,
  PAGE_SIZE,
  listing,
  placesIn,
  sortOrder,
  updateListing,
} from "./listing.js";
import { systemPicker, systemValue } from "./names.js";
import { PREVIEW_COLUMNS, preview } from "./preview.js";
import { prepareSearch } from "./search.js";
import { stepper } from "./stepper.js";
/** @import {Changes} from "./address.js" */
/** @import {Segment} from "./data.js" */

const tableHead = html("tr");
const tableBody = html("tbody");
/** What the table has in it now. */
const drawnTable = {
  /** @type {Segment[]} */
  matching: [],
  page: -1,
  /** @type {Map<Segment, {row: HTMLElement, toggle: HTMLElement}>} */
  rows: new Map(),
  /** @type {{segment: Segment, row: HTMLElement, show: (at: number) => void} | null} */
  open: null,
};

/**
 * @param {Segment} segment
 * @param {HTMLElement} row stays where it is on the screen, though one above it may close
 */
function toggleSegment(segment, row) {
  const before = row.getBoundingClientRect().top;
  const page = listing.page ? listing.page + 1 : null;
  go(
    drawnTable.open?.segment === segment
      ? { open: null, at: null, page }
      : { open: segment.id, at: placesIn(segment, 1)[0]?.from ?? null, page: null },
  );
  window.scrollBy(0, row.getBoundingClientRect().top - before);
}

/** @param {Segment} segment */
function segmentRow(segment) {
  const result = segment.results[listing.system];
  const toggle = html(
    "button",
    { type: "button", class: "toggle", "aria-expanded": "false" },
    isolated(segment.id),
  );
  const cells = FIELDS.slice(1).map(({ title, value, write }) => {
    const found = value(segment, result);
    return html(
      "td",
      { class: write ? "number" : "", "data-title": title },
      found === null ? "–" : write ? write(Number(found)) : isolated(String(found)),
    );
  });
  const flag = FLAG_TITLES[result.state] ?? null;
  const { control, message } = player(segment);
  const row = html(
    "tr",
    { class: "segment" },
    html(
      "td",
      { class: "id" },
      html("div", {}, toggle, control),
      flag && html("span", { class: "flag" }, flag),
    ),
    ...cells,
    html(
      "td",
      { class: "words" },
      preview(segment, result, placesIn(segment, PREVIEW_COLUMNS)),
      message,
    ),
  );
  row.addEventListener("click", ({ target }) => {
    // A drag that selects some of the text is no click.
    const isOnToggle = target instanceof Node && toggle.contains(target);
    const isOnAudio = target === control || (target instanceof Node && message?.contains(target));
    if (isOnToggle || (!isOnAudio && !String(getSelection()))) {
      toggleSegment(segment, row);
    }
  });
  return { row, toggle };
}

function drawRows() {
  const { matching, page } = listing;
  const shown = matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const rows = new Map(shown.map((segment) => [segment, segmentRow(segment)]));
  Object.assign(drawnTable, { matching, page, rows, open: null });
  refill(
    tableBody,
    [...rows.values()].map(({ row }) => row),
  );
  const { field, descending } = sortOrder();
  FIELDS.forEach((own, at) =>
    tableHead.children[at].setAttribute(
      "aria-sort",
      own !== field ? "none" : descending ? "descending" : "ascending",
    ),
  );
}

/** @param {Segment | undefined} segment */
function drawOpened(segment) {
  const { open, rows } = drawnTable;
  if (open) {
    open.row.remove();
    rows.get(open.segment)?.toggle.setAttribute("aria-expanded", "false");
    drawnTable.open = null;
  }
  if (segment) {
    const { element, show } = segmentDetail(
      segment,
      segment.results[listing.system],
      placesIn(segment),
    );
    const row = html(
      "tr",
      { class: "opened" },
      html("td", { colspan: FIELDS.length + 1 }, element),
    );
    rows.get(segment)?.row.after(row);
    rows.get(segment)?.toggle.setAttribute("aria-expanded", "true");
    drawnTable.open = { segment, row, show };
  }
}

function drawTable() {
  if (drawnTable.matching !== listing.matching || drawnTable.page !== listing.page) {
    drawRows();
  }
  const segment = listing.matching[listing.open];
  if (drawnTable.open?.segment !== segment) {
    drawOpened(segment);
  }
  drawnTable.open?.show(wantedNumber("at"));
}

/**
 * Scrolls to the open segment, and to the place in it. The focus comes along, unless it is on
 * something that is still in sight.
 * @returns {boolean} whether there is one
 */
export function revealOpenSegment() {
  const { open, rows } = drawnTable;
  const own = open && rows.get(open.segment);
  if (!own) {
    return false;
  }
  const current = open.row.querySelector(".column.current") ?? open.row.querySelector(".current");
  // On a phone the bar at the foot of the screen takes several lines.
  const covered = (document.querySelector(".stepper")?.clientHeight ?? 0) + 40;
  document.documentElement.style.scrollPaddingBottom = `${covered}px`;
  const isAbove = own.row.getBoundingClientRect().top < 0;
  if (
    !current ||
    isAbove ||
    current.getBoundingClientRect().bottom > window.innerHeight - covered
  ) {
    own.row.scrollIntoView();
  }
  current?.scrollIntoView({ block: "nearest" });
  const focused = document.activeElement ?? document.body;
  const { top, bottom } = focused.getBoundingClientRect();
  if (
    !focused.matches("input, .stepper *") &&
    (focused === document.body || top < 0 || bottom > window.innerHeight)
  ) {
    const target = current instanceof HTMLElement ? current : own.toggle;
    target.tabIndex = target === current ? -1 : 0;
    target.focus({ preventScroll: true });
  }
  return true;
}

/**
 * Goes to the table, with these filters in the place of all others.
 * @param {number} system
 * @param {Changes} filters
 */
export function showSegments(system, filters) {
  refilter({ system: systemValue(system), ...filters }, { afresh: true });
  document.getElementById("segments")?.scrollIntoView();
  if (!revealOpenSegment()) {
    document.getElementById("listed")?.focus({ preventScroll: true });
  }
}

function sortButtons() {
  return FIELDS.map((field) => {
    const sort = () => {
      const now = sortOrder();
      const descending = now.field === field ? !now.descending : !field.isText;
      go({ sort: `${descending ? "-" : ""}${field.key}`, page: null, open: null, at: null });
    };
    return html(
      "th",
      { scope: "col", class: field.isText ? "" : "number" },
      button(field.title, sort),
    );
  });
}

export function segmentSection() {
  refill(tableHead, [...sortButtons(), html("th", { scope: "col", class: "words" }, "Text")]);
  updateListing();
  follow(updateListing);
  const revealFirstRow = () => {
    const [{ row }] = drawnTable.rows.values();
    controls.status.scrollIntoView({ block: "start" });
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
  };
  const bar = stepper({ open: revealOpenSegment, table: revealFirstRow });
  const controls = filterControls(bar.stepMatches);
  for (const draw of [controls.draw, drawTable]) {
    follow(draw);
    draw();
  }
  prepareSearch(listing.system);
  return section(
    "segments",
    "Segments",
    [systemPicker("segments", () => prepareSearch(listing.system))],
    !hasEverySegment &&
      html(
        "p",
        { class: "warning" },
        "To stay quick, this page holds only the " +
          `${count(segments.length)} of ${counted(summary.reference.segments, "segment")} with the most ` +
          "word errors over all systems. Every figure above covers all of them, as does segments.csv.",
      ),
    ...controls.elements,
    html(
      "div",
      { class: "scroller" },
      html("table", { class: "segments" }, html("thead", {}, tableHead), tableBody),
    ),
    bar.element,
    bar.help,
  );
}
