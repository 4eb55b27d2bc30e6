// What the charts share. They are styled by attributes alone, so a saved one needs nothing else.
import { filled } from "./dom.js";
import { count } from "./format.js";
/** @import {Child} from "./dom.js" */
/** @import {Interval} from "./data.js" */

export const LINE_HEIGHT = 17;
export const CHART_FONT =
  "system-ui, 'Segoe UI', Roboto, 'Noto Sans', Helvetica, Arial, sans-serif";
export const INK = "#1c2430";
export const MUTED = "#5a6575";
const GRID = "#e3e7ed";
// Okabe and Ito's colours for colour-blind readers. Systems also differ in the shape of their mark.
const SYSTEM_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK];
const MARKS = [
  "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  "M-4-4h8v8h-8z",
  "M0-5.5l5.5 9.5h-11z",
  "M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
  "M0 5.5l5.5-9.5h-11z",
];
/** @type {Record<string, string>} */
export const CAUSE_COLOURS = {
  unmapped: "#cc79a7",
  reading: "#e69f00",
  spacing: "#56b4e9",
  recognition: "#2b3a55",
};

// A taller chart has its scale at the top too.
const TALL_CHART = 500;

const ruler = document.createElement("canvas").getContext("2d");

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} system */
export function systemColour(system) {
  return SYSTEM_COLOURS[system % SYSTEM_COLOURS.length];
}

/**
 * @param {number} system
 * @param {number} x
 * @param {number} y
 */
export function systemMark(system, x, y) {
  return svg("path", {
    d: MARKS[system % MARKS.length],
    transform: `translate(${x} ${y})`,
    fill: systemColour(system),
  });
}

/**
 * Without the characters that XML forbids, which would make a saved chart unreadable.
 * @param {string} text
 */
function forXml(text) {
  return text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, "\uFFFD");
}

/** @param {string} text */
export function tooltip(text) {
  return svg("title", {}, forXml(text));
}

/** @param {string} text */
export function textWidth(text) {
  if (!ruler) {
    return text.length * 7;
  }
  ruler.font = `13px ${CHART_FONT}`;
  return ruler.measureText(text).width;
}

/**
 * Lines that fit, broken between words where that can be done.
 * @param {string} text
 * @param {number} room
 */
export function wrapped(text, room) {
  const lines = [""];
  for (const word of text.match(/[^ /_-]*[ /_-]?/g) ?? []) {
    for (const piece of textWidth(word) > room ? [...word] : [word]) {
      if (lines[lines.length - 1] && textWidth((lines.at(-1) + piece).trimEnd()) > room) {
        lines.push("");
      }
      lines[lines.length - 1] += piece;
    }
  }
  return lines;
}

/**
 * Text centred on `y`.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Record<string, string | number>} attributes
 */
export function label(text, x, y, attributes = {}) {
  return svg("text", { x, y: y + 4.5, fill: INK, ...attributes }, forXml(text));
}

/**
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
export function gridLine([x1, y1], [x2, y2], stroke = GRID) {
  return svg("line", { x1, y1, x2, y2, stroke });
}

/**
 * Round values from 0 to at least `most`, in about `wanted` steps.
 * @param {number} most
 * @param {number} wanted
 */
export function roundTicks(most, wanted) {
  const rough = (most || 1) / Math.max(2, wanted);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((most || 1) / step - 1e-9) + 1 }, (_, i) => i * step);
}

/** @param {number} rate */
export function tickPercent(rate) {
  return `${count(Number((rate * 100).toPrecision(6)))}%`;
}

/**
 * A horizontal scale of rates, with its grid and the title below it.
 * @param {number} most
 * @param {{left: number, right: number, top: number, bottom: number}} box
 * @param {string} title
 */
export function rateScale(most, { left, right, top, bottom }, title) {
  const end = most * 1.02 || 1;
  const ticks = roundTicks(end, (right - left) / 55).filter((tick) => tick <= end);
  const x = (/** @type {number} */ rate) => left + ((right - left) * rate) / end;
  const centred = { "text-anchor": "middle", fill: MUTED, "font-size": 12 };
  const grid = svg(
    "g",
    {},
    ...ticks.flatMap((tick) => [
      gridLine([x(tick), top], [x(tick), bottom]),
      label(tickPercent(tick), x(tick), bottom + 12, centred),
      bottom - top > TALL_CHART && label(tickPercent(tick), x(tick), top - 10, centred),
    ]),
    label(title, (left + right) / 2, bottom + 32, centred),
  );
  return { x, grid, height: bottom + 44 };
}

/**
 * @param {Interval} ends
 * @param {(rate: number) => number} x
 * @param {number} y
 * @param {string} stroke
 */
export function whisker(ends, x, y, stroke) {
  return (
    ends &&
    svg("path", {
      fill: "none",
      stroke,
      "stroke-width": 1.4,
      d: `M${x(ends[0])} ${y - 3.5}v7m0-3.5H${x(ends[1])}m0-3.5v7`,
    })
  );
}

/**
 * Keys in rows at the top of a chart.
 * @param {[string, (x: number, y: number) => Element][]} keys
 * @param {number} width
 */
export function legend(keys, width) {
  const element = svg("g");
  let [x, y] = [0, 10];
  for (const [name, mark] of keys) {
    if (x && x + textWidth(name) + 24 > width) {
      [x, y] = [0, y + 22];
    }
    element.append(mark(x + 7, y));
    for (const [at, line] of wrapped(name, width - 24).entries()) {
      y += at ? LINE_HEIGHT : 0;
      element.append(label(line, x + 19, y));
    }
    x += textWidth(name) + 38;
  }
  return { element, bottom: keys.length ? y + 28 : 18 };
}
