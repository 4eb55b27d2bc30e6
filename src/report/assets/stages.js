// The way from the raw text to recognition errors, and what the causes mean.
import {
  CAUSE_COLOURS,
  INK,
  LINE_HEIGHT,
  MUTED,
  label,
  legend,
  rateScale,
  svg,
  systemMark,
  textWidth,
  tooltip,
  whisker,
  wrapped,
} from "./chart.js";
import { CAUSES, headline, summary } from "./data.js";
import { html, section } from "./dom.js";
import { figure } from "./figure.js";
import { percent, withPercentSign } from "./format.js";
import { causeLabel, toldApart } from "./names.js";
import { passageElements } from "./passages.js";
/** @import {Interval, OwnScript, Rate, System} from "./data.js" */

const RANGE_COLOUR = "#76849e";
const STAGE_COLOUR = "#b4bfce";

/**
 * @typedef {{name: string, rate: Rate, ci95: Interval, text?: string,
 *   pieces: {name: string, colour: string, rate: number}[]}} Bar `text` stands for the rate
 */

/**
 * The recogniser's share: as it was measured, or else as a range, whose open part is pale.
 * @param {OwnScript} own
 * @returns {Bar[]}
 */
function ownScriptBars({ low, high, rate, ci95 }) {
  const colour = CAUSE_COLOURS.recognition;
  if (rate !== null) {
    return [{ name: "measured", rate, ci95, pieces: [{ name: "measured", colour, rate }] }];
  }
  if (low === null || high === null) {
    return [];
  }
  const text = `${[...new Set([percent(low, 0), percent(high, 0)])].join(" to ")}%`;
  const pieces = [
    { name: "at least", colour, rate: low },
    { name: "and up to another", colour: RANGE_COLOUR, rate: high - low },
  ];
  return [{ name: "its range", rate: high, ci95: null, text, pieces }];
}

/**
 * @param {System} system
 * @returns {Bar[]}
 */
function stageBars(system) {
  const bars = system.stages.map(({ name, words: { rate, ci95 } }) => ({
    name,
    rate,
    ci95,
    pieces: [{ name, colour: STAGE_COLOUR, rate: rate ?? 0 }],
  }));
  const { attribution } = system;
  const { n } = headline(system).words;
  if (attribution && n) {
    const pieces = [...CAUSES]
      .reverse()
      .map((name) => ({ name, colour: CAUSE_COLOURS[name], rate: attribution[name] / n }));
    bars[bars.length - 1].pieces = pieces;
    bars.push({ name: "recognition", rate: pieces[0].rate, ci95: null, pieces: [pieces[0]] });
  }
  return system.own_script ? [...bars, ...ownScriptBars(system.own_script)] : bars;
}

/**
 * @param {Bar} bar
 * @param {string} title
 * @param {(rate: number) => number} x
 * @param {number} y
 */
function drawBar({ rate, ci95, text, pieces }, title, x, y) {
  let start = 0;
  const rectangles = pieces.map((piece) => {
    const from = x(start);
    start += piece.rate;
    return svg(
      "rect",
      { x: from, y: y - 9, width: x(start) - from, height: 18, fill: piece.colour },
      tooltip(`${piece.name}: ${percent(piece.rate)} points`),
    );
  });
  const halo = whisker(ci95, x, y, "#fff");
  halo?.setAttribute("stroke-width", "3");
  return svg(
    "g",
    {},
    label(title, x(0) - 8, y, { "text-anchor": "end", fill: MUTED }),
    ...rectangles,
    halo,
    whisker(ci95, x, y, INK),
    label(text ?? withPercentSign(rate, 1), x(ci95?.[1] ?? start) + 7, y, { "font-weight": 600 }),
  );
}

/** @param {number} width */
function drawStages(width) {
  const groups = summary.systems.map(stageBars);
  const bars = groups.flat();
  const causes = summary.systems.some((system) => system.attribution) ? [...CAUSES].reverse() : [];
  const keys = legend(
    causes.map((cause) => [
      cause,
      (x, y) =>
        svg("rect", { x: x - 6, y: y - 6, width: 12, height: 12, fill: CAUSE_COLOURS[cause] }),
    ]),
    width,
  );
  const left = Math.min(width / 3, Math.max(...bars.map(({ name }) => textWidth(name))) + 12);
  const headings = summary.systems.map(({ name }) => wrapped(name, (width - 18) * 0.88));
  const bottom =
    keys.bottom + 13 * groups.length + LINE_HEIGHT * headings.flat().length + 25 * bars.length;
  const { x, grid, height } = rateScale(
    Math.max(...bars.map((bar) => bar.ci95?.[1] ?? bar.rate ?? 0)),
    {
      left,
      right: width - Math.max(56, ...bars.map(({ text = "" }) => textWidth(text) + 14)),
      top: keys.bottom,
      bottom,
    },
    "Word error rate",
  );
  const parts = [keys.element, grid];
  let y = keys.bottom - 14;
  groups.forEach((own, system) => {
    y += 13;
    const look = { "font-weight": 600, stroke: "#fff", "stroke-width": 4, "paint-order": "stroke" };
    const titles = toldApart(
      own.map(({ name }) => name),
      (text) => textWidth(text) <= left - 10,
    );
    parts.push(
      systemMark(system, 6, y + LINE_HEIGHT),
      ...headings[system].map((line) => label(line, 18, (y += LINE_HEIGHT), look)),
      ...own.map((bar, at) => drawBar(bar, titles[at], x, (y += 25))),
    );
  });
  return { height, parts };
}

function causeMeanings() {
  return html(
    "dl",
    { class: "meanings" },
    ...CAUSES.map((cause, at) =>
      html(
        "div",
        {},
        html("dt", {}, causeLabel(cause)),
        html("dd", {}, summary.notes.meanings[at]),
      ),
    ),
  );
}

export function stagesSection() {
  const attributed = summary.systems.some((system) => system.attribution);
  const chart = figure(
    () => ({
      name: "stages",
      systems: summary.systems,
      title: `Word error rate at each stage${attributed ? ", and by cause" : ""}`,
      caption: `Every stage is scored against the same reference. ${summary.notes.causes}`,
    }),
    drawStages,
  );
  return section(
    "stages",
    attributed ? "From raw text to recognition" : "Stages",
    [],
    chart.element,
    attributed && causeMeanings(),
    ...passageElements(summary.passages.stages),
  );
}
