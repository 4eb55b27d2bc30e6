// The segments' own rates, and how they go with length and duration.
import {
  INK,
  MUTED,
  gridLine,
  label,
  legend,
  roundTicks,
  svg,
  systemColour,
  tickPercent,
  tooltip,
} from "./chart.js";
import { hasEverySegment, segments, summary } from "./data.js";
import { disclosure, html, picker, refill, section } from "./dom.js";
import { count, counted, withPercentSign } from "./format.js";
import { figure } from "./figure.js";
import { chosenSystem, systemPicker } from "./names.js";
import { passageElements } from "./passages.js";
/** @import {Axis, Bin} from "./data.js" */

// A few segments with far more insertions than words would flatten all the rest.
const HIGHEST_CHARTED_WER = 2;
const SHORTEST_CHARTED_DURATION = 0.2;

/** @param {Axis} axis */
function binsOf(axis) {
  return summary.systems[chosenSystem()].bins[axis] ?? [];
}

/**
 * @param {Bin} bin
 * @param {Axis} axis
 */
function binName({ above, up_to: upTo }, axis) {
  const first = (above ?? 0) + (axis === "length" ? 1 : 0);
  if (upTo === null) {
    return `over ${count(above ?? 0)}`;
  }
  return above === null || first === upTo ? count(upTo) : `${count(first)} to ${count(upTo)}`;
}

/**
 * Sizes and rates. A chosen few segments would mislead, so there are all or none.
 * @param {Axis} axis
 */
function scatterPoints(axis) {
  const system = chosenSystem();
  return (hasEverySegment ? segments : []).flatMap(({ results, duration }) => {
    const { words, wer } = results[system];
    const size = axis === "length" ? words : duration;
    return wer === null || size === null ? [] : [{ size, wer }];
  });
}

/**
 * Segments that fall on one spot make one larger dot.
 * @param {[number, number][]} places
 */
function drawDots(places) {
  /** @type {Map<number, {cx: number, cy: number, many: number}>} */
  const spots = new Map();
  for (const [cx, cy] of places) {
    const key = Math.round(cx / 5) * 1000 + Math.round(cy / 5);
    const spot = spots.get(key) ?? { cx, cy, many: 0 };
    spot.many++;
    spots.set(key, spot);
  }
  const most = [...spots.values()].reduce((found, { many }) => Math.max(found, many), 12);
  const group = svg("g", { fill: systemColour(chosenSystem()), "fill-opacity": 0.35 });
  for (const { cx, cy, many } of spots.values()) {
    group.append(
      svg(
        "circle",
        { cx: cx.toFixed(1), cy: cy.toFixed(1), r: (1.5 + 8 * Math.sqrt(many / most)).toFixed(1) },
        tooltip(counted(many, "segment")),
      ),
    );
  }
  return group;
}

/**
 * Each bin with the sizes that it spans on the chart.
 * @param {Axis} axis
 * @param {number} longest
 */
function chartedBins(axis, longest) {
  const half = axis === "length" ? 0.5 : 0;
  return binsOf(axis).flatMap((bin) =>
    bin.wer === null || bin.above === null
      ? []
      : [
          {
            bin,
            wer: bin.wer,
            from: bin.above
              ? bin.above + half
              : axis === "length"
                ? 0.8
                : SHORTEST_CHARTED_DURATION,
            to: (bin.up_to ?? Math.max(longest, 2 * bin.above)) + half,
          },
        ],
  );
}

/**
 * A logarithmic scale of sizes, and its marks at 1, 2, 5, 10 and so on.
 * @param {number} least
 * @param {number} most
 * @param {number} left
 * @param {number} right
 */
function sizeScale(least, most, left, right) {
  const x = (/** @type {number} */ size) =>
    left + ((right - left) * Math.log(Math.max(size, least) / least)) / Math.log(most / least);
  const factors = x(least * 10) - left > 120 ? [1, 2, 5] : [1];
  const marks = [-1, 0, 1, 2, 3, 4, 5, 6, 7].flatMap((power) =>
    factors.map((n) => n * 10 ** power),
  );
  return { x, marks: marks.filter((size) => size >= least * 0.9 && size <= most) };
}

/**
 * @param {Axis} axis
 * @param {number} width
 */
function drawLengths(axis, width) {
  const dots = scatterPoints(axis);
  const bins = chartedBins(
    axis,
    dots.reduce((most, { size }) => Math.max(most, size), 0),
  );
  if (!bins.length) {
    return { height: 1, parts: [] };
  }
  const highest = Math.max(
    ...bins.map(({ wer }) => wer),
    dots.reduce((most, { wer }) => Math.max(most, Math.min(wer, HIGHEST_CHARTED_WER)), 0),
  );
  const ticks = roundTicks(highest, 6);
  const ceiling = ticks[ticks.length - 1];
  /** @type {Parameters<typeof legend>[0]} */
  const keys = [
    [
      "pooled WER of each bin",
      (x, y) => svg("path", { d: `M${x - 7} ${y}h14`, stroke: INK, "stroke-width": 2.5 }),
    ],
    [
      `segments of ${summary.systems[chosenSystem()].name}`,
      (cx, cy) =>
        svg("circle", { cx, cy, r: 5, fill: systemColour(chosenSystem()), "fill-opacity": 0.45 }),
    ],
  ];
  const key = legend(keys.slice(0, dots.length ? 2 : 1), width);
  const [left, right, top] = [62, width - 16, key.bottom + 8];
  const bottom = top + Math.min(280, width * 0.7);
  const { x, marks } = sizeScale(bins[0].from, bins[bins.length - 1].to, left, right);
  const y = (/** @type {number} */ wer) => bottom - (bottom - top) * Math.min(wer / ceiling, 1);
  const small = { fill: MUTED, "font-size": 12, "text-anchor": "middle" };
  return {
    height: bottom + 50,
    parts: [
      key.element,
      ...ticks.flatMap((tick) => [
        gridLine([left, y(tick)], [right, y(tick)]),
        label(tickPercent(tick), left - 7, y(tick), { ...small, "text-anchor": "end" }),
      ]),
      ...marks.flatMap((size) => [
        gridLine([x(size), top], [x(size), bottom]),
        label(count(size), x(size), bottom + 18, small),
      ]),
      label("WER", 0, 0, { ...small, transform: `translate(7 ${(top + bottom) / 2}) rotate(-90)` }),
      label(
        `${axis === "length" ? "Reference words" : "Seconds"} (log scale)`,
        (left + right) / 2,
        bottom + 38,
        small,
      ),
      drawDots(dots.map(({ size, wer }) => [x(size), y(wer)])),
      ...bins.map(({ bin, wer, from, to }) =>
        svg(
          "path",
          { d: `M${x(from)} ${y(wer)}H${x(to)}`, stroke: INK, "stroke-width": 2.5 },
          tooltip(`${binName(bin, axis)}: ${withPercentSign(wer)}`),
        ),
      ),
    ],
  };
}

/** @param {Axis} axis */
function scatterCaption(axis) {
  if (!hasEverySegment) {
    return "The bins cover every segment. There are too many segments to draw.";
  }
  const above = scatterPoints(axis).filter(({ wer }) => wer > HIGHEST_CHARTED_WER).length;
  return (
    "Larger dots stand for more segments." +
    (above
      ? " The top of the chart also holds " +
        `what is off the scale (${counted(above, "segment")} above 200%).`
      : "")
  );
}

export function lengthSection() {
  if (!summary.reference.words) {
    return null;
  }
  /** @type {Axis[]} */
  const axes = summary.systems[0].bins.duration ? ["length", "duration"] : ["length"];
  let axis = axes[0];
  const chart = figure(
    () => ({
      name: `wer-by-${axis}`,
      systems: [summary.systems[chosenSystem()]],
      title: `Word error rate against the ${axis} of the segment`,
      caption: scatterCaption(axis),
    }),
    (width) => drawLengths(axis, width),
  );
  const bins = html("div");
  const update = () => {
    chart.redraw();
    refill(bins, passageElements(summary.passages[axis].slice(1)));
  };
  const against = picker("Against", axes, (index) => {
    axis = axes[index];
    update();
  });
  update();
  return section(
    "length",
    "Segment length",
    [systemPicker("length", update), against.element],
    chart.element,
    disclosure("Table of bins", bins),
    ...passageElements(summary.passages.rates),
  );
}
