// The bar under the table: next and previous error, match and page, by button and by key.
import { follow, go, wantedNumber } from "./address.js";
import { countBefore, shownOf } from "./alignment.js";
import { hasAudio, stopPlaying, togglePlaying } from "./audio.js";
import { button, enable, html, isolated, note, refill } from "./dom.js";
import { count } from "./format.js";
import { PAGE_SIZE, listing, markingFilter, placesIn } from "./listing.js";
/** @import {Segment} from "./data.js" */

/** @typedef {(segment: Segment) => number[]} Stops the columns to stop at, in order */

/** @type {Stops} */
function errorStops(segment) {
  const result = segment.results[listing.system];
  return result.wordErrors ? shownOf(result).errors : [];
}

/**
 * Forgiven words are one stop, however many errors they count as.
 * @param {Segment} [segment]
 */
function errorNouns(segment) {
  const isOneEach =
    !segment || errorStops(segment).length === segment.results[listing.system].wordErrors;
  return isOneEach ? ["error", "errors"] : ["place", "places"];
}

/** @type {Stops} */
function matchStops(segment) {
  return placesIn(segment).map(({ from }) => from);
}

/**
 * The next stop in the open segment, or else in the segments that the table lists beyond it.
 * @param {Stops} stopsOf
 * @param {number} way 1 or -1
 */
function nextStop(stopsOf, way) {
  const { matching, open, page } = listing;
  const start = open < 0 ? page * PAGE_SIZE - (way < 0 ? 1 : 0) : open;
  const at = wantedNumber("at");
  for (let row = start; matching[row]; row += way) {
    const stops = stopsOf(matching[row]);
    const passed = countBefore(stops.length, (stop) => stops[stop] >= at + (way > 0 ? 1 : 0));
    const stop = row === open ? stops[way > 0 ? passed : passed - 1] : stops.at(way > 0 ? 0 : -1);
    if (stop !== undefined) {
      return { open: matching[row].id, at: stop, page: null };
    }
  }
  return null;
}

/**
 * @param {string} noun
 * @param {(way: number) => void} step
 * @param {string[]} keys for the previous and the next
 */
function stepButtons(noun, step, keys = []) {
  const [back, forward] = ["Previous", "Next"].map((name, at) =>
    button(at ? "›" : "‹", () => step(at ? 1 : -1), {
      "aria-label": `${name} ${noun}`,
      title: `${name} ${noun}${keys[at] ? ` (${keys[at]})` : ""}`,
    }),
  );
  const place = html("span", { "aria-live": "polite" });
  const element = html("div", { class: `steps ${noun}-steps` }, back, place, forward);
  return { element, back, forward, place };
}

/**
 * @param {(segment?: Segment) => string[]} nounsOf what one stop is called, and several
 * @param {Stops} stopsOf
 * @param {string[]} keys
 * @param {() => void} reveal
 */
function stopStepper(nounsOf, stopsOf, keys, reveal) {
  const step = (/** @type {number} */ way) => {
    const stop = nextStop(stopsOf, way);
    if (stop) {
      go(stop, { inPlace: listing.open >= 0 });
      reveal();
    }
  };
  const { element, back, forward, place } = stepButtons(nounsOf()[0], step, keys);
  const draw = () => {
    const { matching, open } = listing;
    const [noun, plural] = nounsOf(matching[open]);
    const stops = open < 0 ? [] : stopsOf(matching[open]);
    const at = wantedNumber("at");
    const number = stops.indexOf(at) + 1;
    const total = `${count(stops.length)} ${stops.length === 1 ? noun : plural}`;
    place.textContent =
      open < 0 ? plural : number ? `${noun} ${count(number)} of ${count(stops.length)}` : total;
    enable(back, open < 0 ? listing.page > 0 : open > 0 || stops[0] < at);
    enable(forward, open < matching.length - 1 || stops[stops.length - 1] > at);
  };
  return { element, step, draw };
}

/** @param {() => void} reveal goes to the first row */
function pageStepper(reveal) {
  const pages = () => Math.ceil(listing.matching.length / PAGE_SIZE);
  const { element, back, forward, place } = stepButtons("page", (way) => {
    const page = listing.page + way;
    if (page >= 0 && page < pages()) {
      go({ page: page ? page + 1 : null, open: null, at: null });
      reveal();
    }
  });
  const draw = () => {
    element.hidden = pages() < 2;
    place.textContent = `page ${count(listing.page + 1)} of ${count(pages())}`;
    enable(back, listing.page > 0);
    enable(forward, listing.page < pages() - 1);
  };
  return { element, draw };
}

/**
 * The Latin letter of a key, whatever script the keyboard is set to. Empty while something is typed.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key, code, ctrlKey, metaKey, altKey, target }) {
  const isTyping = target instanceof Element && target.matches("select, input[type=search]");
  const letter = /^[ -~]$/.test(key) ? key : (code.match(/^Key(.)$/)?.[1] ?? "");
  return isTyping || ctrlKey || metaKey || altKey ? "" : letter.toLowerCase();
}

/** @param {{open: () => void, table: () => void}} reveal scrolls to each */
export function stepper(reveal) {
  const errors = stopStepper(errorNouns, errorStops, ["P", "N"], reveal.open);
  const matches = stopStepper(
    () => ["match", "matches"],
    matchStops,
    ["Shift+M", "M"],
    reveal.open,
  );
  const pages = pageStepper(reveal.table);
  // The open segment's row is often off the screen, and on a phone nearly always.
  const name = html("div", { class: "open-id" });
  const draw = () => {
    refill(name, [listing.open >= 0 && isolated(listing.matching[listing.open].id)]);
    matches.element.hidden = !markingFilter();
    [errors, matches, pages].forEach((part) => part.draw());
  };
  document.addEventListener("keydown", (event) => {
    const key = shortcutOf(event);
    if (key === "n" || key === "p") {
      errors.step(key === "n" ? 1 : -1);
    } else if (key === "m" && markingFilter()) {
      matches.step(event.shiftKey ? -1 : 1);
    } else if (key === "l" && listing.open >= 0) {
      togglePlaying(listing.matching[listing.open]);
    } else if (key === "l" || event.key === "Escape") {
      stopPlaying();
    }
  });
  follow(draw);
  draw();
  return {
    element: html(
      "div",
      { class: "stepper" },
      name,
      errors.element,
      matches.element,
      pages.element,
    ),
    help: note(
      "Keys: N and P go to the next and the previous error, M and Shift+M to the next and the previous match",
      hasAudio ? ". L plays the open segment, and Escape stops it." : ".",
    ),
    stepMatches: matches.step,
  };
}
