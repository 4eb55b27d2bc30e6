// The search box, the menus and the chips. Each only writes the address and reads it, so they agree.
import { go, wanted } from "./address.js";
import { segments, summary } from "./data.js";
import { button, html, isolated, picker, refill } from "./dom.js";
import { capitalised, count, counted, groupName } from "./format.js";
import { KINDS, PAGE_SIZE, compareNames, groupKey, listing, placesIn } from "./listing.js";
import { caseMatters } from "./search.js";
/** @import {Changes} from "./address.js" */

// A menu with more entries than this is slow and of no use. The search finds a group by name.
const MOST_GROUPS_IN_MENU = 2000;

/**
 * Changes the filters, and opens the first segment in which they find something, at that place. A
 * confusion that is shown as it was counted comes before one that is not.
 * @param {Changes} changes
 * @param {Parameters<typeof go>[1]} how
 */
export function refilter(changes, how = {}) {
  go({ ...changes, page: null, open: null, at: null }, how);
  for (const takesAny of [false, true]) {
    for (const segment of listing.matching.slice(0, PAGE_SIZE)) {
      const place = placesIn(segment, 1).find(({ countedAs }) => takesAny || !countedAs);
      if (place) {
        go({ open: segment.id, at: place.from }, { inPlace: true });
        return;
      }
    }
  }
}

/**
 * @param {string} title
 * @param {string} key
 * @param {[value: string, name: string][]} choices
 */
function filterMenu(title, key, choices) {
  const { element, select } = picker(title, ["all", ...choices.map(([, name]) => name)], (index) =>
    refilter({ [key]: choices[index - 1]?.[0] ?? null }),
  );
  const draw = () => {
    select.selectedIndex = 1 + choices.findIndex(([value]) => value === wanted(key));
  };
  return { element, draw };
}

function filterMenus() {
  const groups = summary.groupings.map(({ column, names }) => {
    const sorted = names.length > MOST_GROUPS_IN_MENU ? [] : [...names].sort(compareNames);
    return filterMenu(
      capitalised(column),
      groupKey(column),
      sorted.map((name) => [name, groupName(name)]),
    );
  });
  return [
    ...groups,
    filterMenu(
      "Show",
      "show",
      KINDS.map(([key, title]) => [key, title]),
    ),
  ];
}

/** How many segments are listed, and what was searched. */
function listingStatus() {
  const { matching, page, open, system } = listing;
  const [first, end] = [page * PAGE_SIZE + 1, Math.min((page + 1) * PAGE_SIZE, matching.length)];
  const [typed, id] = [wanted("q")?.trim(), wanted("open")];
  const name = wanted("system");
  return [
    matching.length
      ? `${count(first)} to ${count(end)} of ${counted(matching.length, "segment")}`
      : "No segment matches",
    matching.length < segments.length && ` (filtered from ${count(segments.length)})`,
    ...(typed ? [". Searched the reference and ", isolated(summary.systems[system].name)] : []),
    !!typed && caseMatters(typed) && `; case matters under ${summary.profile.id}`,
    ...(id !== null && open < 0 ? [". The segment ", isolated(id), " is not among them"] : []),
    ...(name !== null && name !== summary.systems[system].name
      ? [". There is no system ", isolated(name)]
      : []),
  ];
}

/** @param {HTMLElement} home takes the focus when the last chip has gone */
function chipList(home) {
  const element = html("div", { class: "chips" });
  const remove = (/** @type {string[]} */ keys) => {
    refilter(Object.fromEntries(keys.map((key) => [key, null])));
    (element.querySelector("button") ?? home).focus();
  };
  let drawn = listing.filters.slice(0, 0);
  const draw = () => {
    if (drawn !== listing.filters) {
      drawn = listing.filters;
      const chips = drawn.map(({ keys, title }) => {
        const chip = html("span", { class: "chip" }, ...title);
        const name = `Remove the filter ${chip.textContent}`;
        chip.append(button("×", () => remove(keys), { "aria-label": name }));
        return chip;
      });
      refill(element, chips);
    }
  };
  return { element, draw };
}

/** @param {(way: number) => void} stepMatches */
export function filterControls(stepMatches) {
  const search = html("input", { type: "search", dir: "auto", "aria-label": "Search segments" });
  // A search is one step for Back, however many letters it has.
  search.addEventListener("input", () =>
    refilter({ q: search.value || null }, { inPlace: wanted("q") !== null && search.value !== "" }),
  );
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      stepMatches(event.shiftKey ? -1 : 1);
    } else if (event.key === "Escape") {
      // The browser would clear the box. The search stays, and the keys are free to step through it.
      event.preventDefault();
      status.focus({ preventScroll: true });
    }
  });
  const status = html("p", { id: "listed", class: "status", role: "status", tabindex: -1 });
  const menus = filterMenus();
  const chips = chipList(status);
  const draw = () => {
    if (search.value !== (wanted("q") ?? "")) {
      search.value = wanted("q") ?? "";
    }
    search.placeholder = `Search ids, the reference and ${summary.systems[listing.system].name}`;
    refill(status, listingStatus());
    [...menus, chips].forEach((part) => part.draw());
  };
  const elements = [
    html("div", { class: "controls filters" }, search, ...menus.map(({ element }) => element)),
    html("div", { class: "listed" }, status, chips.element),
  ];
  return { elements, status, draw };
}
