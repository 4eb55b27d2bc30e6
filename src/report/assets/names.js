// Naming systems and causes, and choosing the system that the sections about one system show.
import { follow, go, wanted, wantedNumber } from "./address.js";
import { sameColumn } from "./alignment.js";
import { CAUSE_COLOURS, svg, systemMark } from "./chart.js";
import { segments, summary } from "./data.js";
import { html, isolated, picker } from "./dom.js";

const LONGEST_IN_MENU = 30;

/**
 * The letters that are within `reach` of an anchor, and … for each run of others.
 * @param {string[]} letters
 * @param {number[]} anchors
 * @param {number} reach
 */
function abridged(letters, anchors, reach) {
  const isKept = (/** @type {number} */ at) =>
    anchors.some((anchor) => Math.abs(at - anchor) <= reach);
  return letters.map((letter, at) => (isKept(at) ? letter : isKept(at - 1) ? "…" : "")).join("");
}

/**
 * Shortens the names that do not fit. Each keeps its ends, and the places where it first differs
 * from each of the others.
 * @param {string[]} names
 * @param {(text: string) => boolean} fits
 */
export function toldApart(names, fits) {
  const split = names.map((name) => [...name]);
  return split.map((letters, own) => {
    const differences = split.map((other) => letters.findIndex((one, at) => one !== other[at]));
    const anchors = [...new Set([0, letters.length - 1, ...differences.filter((at) => at > 0)])];
    let text = names[own];
    for (let reach = Math.min(letters.length, 30); reach >= 0 && !fits(text); reach--) {
      text = abridged(letters, anchors, reach);
    }
    return text;
  });
}

export function chosenSystem() {
  const name = wanted("system");
  return Math.max(
    0,
    summary.systems.findIndex((system) => system.name === name),
  );
}

/**
 * How the address names a system. One that is alone needs no name.
 * @param {number} system
 */
export function systemValue(system) {
  return summary.systems.length > 1 ? summary.systems[system].name : null;
}

/** @param {number} system */
export function systemLabel(system) {
  const mark = svg(
    "svg",
    { width: 12, height: 12, "aria-hidden": "true" },
    systemMark(system, 6, 6),
  );
  return html("span", { class: "system" }, mark, isolated(summary.systems[system].name));
}

/** @param {string} cause */
export function causeLabel(cause) {
  const swatch = html("i", { style: `background: ${CAUSE_COLOURS[cause]}` });
  return html("span", { class: "cause" }, swatch, cause);
}

/**
 * One of several pickers that move together.
 * @param {string} place the id of its section
 * @param {() => void} redraw
 */
export function systemPicker(place, redraw = () => {}) {
  const names = summary.systems.map(({ name }) => name);
  const { element, select } = picker(
    "System",
    toldApart(names, (text) => text.length <= LONGEST_IN_MENU),
    (system) => {
      // Sections above may change their height, and the picker should stay under the pointer.
      const before = element.getBoundingClientRect().top;
      const results = segments.find(({ id }) => id === wanted("open"))?.results;
      const at = results && sameColumn(results[drawn], wantedNumber("at"), results[system]);
      go({ system: systemValue(system), at: at ?? null, page: null }, { section: place });
      window.scrollBy(0, element.getBoundingClientRect().top - before);
    },
  );
  let drawn = chosenSystem();
  const show = () => Object.assign(select, { selectedIndex: drawn, title: names[drawn] });
  follow(() => {
    if (drawn !== chosenSystem()) {
      drawn = chosenSystem();
      show();
      redraw();
    }
  });
  show();
  return element;
}
