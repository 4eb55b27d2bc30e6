// The headline, the way from the raw text to recognition errors, and the comparisons.
import {
  CAUSE_COLOURS,
  INK,
  MUTED,
  figure,
  label,
  legend,
  rateScale,
  shortened,
  svg,
  systemColour,
  systemMark,
  textWidth,
  tooltip,
  whisker,
} from "./chart.js";
import { CAUSES, headline, summary } from "./data.js";
import { html, isolated, note, section, table } from "./dom.js";
import {
  count,
  counted,
  decimal,
  interval,
  pValue,
  percent,
  points,
  withPercentSign,
} from "./format.js";
/** @import {Comparison, Counts, Difference, Group, Interval, Rate, System} from "./data.js" */
/** @import {Child} from "./dom.js" */

const STAGE_COLOUR = "#b4bfce";

/** @param {number} system */
export function systemLabel(system) {
  const mark = svg(
    "svg",
    { width: 12, height: 12, "aria-hidden": "true" },
    systemMark(system, 6, 6),
  );
  return html("span", { class: "system" }, mark, isolated(summary.systems[system].name));
}

/**
 * @param {string} name
 * @param {Counts} counts
 */
function rateBlock(name, { rate, ci95 }) {
  return html(
    "div",
    { class: `rate ${name.toLowerCase()}` },
    html("span", {}, name),
    html("strong", {}, withPercentSign(rate)),
    ci95 && html("small", {}, `95% interval ${interval(ci95)}`),
  );
}

/**
 * @param {System} system
 * @param {number} number
 */
function systemCard(system, number) {
  const { words, chars, segment_error_rate: wrong } = headline(system);
  const facts = [
    ["Substituted", count(words.sub)],
    ["Deleted", count(words.del)],
    ["Inserted", count(words.ins)],
    ["Segments with errors", withPercentSign(wrong, 1)],
  ];
  const ranked = summary.systems.length > 1 && system.rank !== null;
  const warnings = [
    system.missing_segments &&
      `${counted(system.missing_segments, "segment")} missing, scored as empty`,
    system.extra_segments &&
      `${counted(system.extra_segments, "segment")} not in the reference, left out`,
    system.unmapped.total && counted(system.unmapped.total, "unmapped character"),
  ];
  return html(
    "article",
    { class: "card", style: `border-top-color: ${systemColour(number)}` },
    html(
      "div",
      { class: "card-head" },
      html("h3", {}, systemLabel(number)),
      ranked && html("span", { class: "rank" }, `Rank ${system.rank}`),
    ),
    html("div", { class: "rates" }, rateBlock("WER", words), rateBlock("CER", chars)),
    html(
      "dl",
      { class: "facts" },
      ...facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    ),
    html("p", {}, system.note),
    ...warnings.map((warning) => (warning ? html("p", { class: "warning" }, warning) : null)),
  );
}

export function headlineSection() {
  const lost = summary.reference.unmapped.total;
  return html(
    "section",
    { id: "headline", class: "bare" },
    html("h2", { class: "unseen" }, "Headline"),
    html("div", { class: "cards" }, ...summary.systems.map(systemCard)),
    lost > 0 &&
      html(
        "p",
        { class: "warning" },
        `The reference has ${counted(lost, "unmapped character")}, which may have changed its words.`,
      ),
    note("Rates are pooled over all segments. ", summary.notes.intervals),
  );
}

/**
 * @typedef {{name: string, rate: Rate, ci95: Interval,
 *   pieces: {name: string, colour: string, rate: number}[]}} Bar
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
  return bars;
}

/**
 * @param {Bar} bar
 * @param {(rate: number) => number} x
 * @param {number} y
 */
function drawBar({ name, rate, ci95, pieces }, x, y) {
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
    label(shortened(name, x(0) - 10), x(0) - 8, y, { "text-anchor": "end", fill: MUTED }),
    ...rectangles,
    halo,
    whisker(ci95, x, y, INK),
    label(withPercentSign(rate, 1), x(ci95?.[1] ?? start) + 7, y, { "font-weight": 600 }),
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
  const bottom = keys.bottom + 30 * groups.length + 25 * bars.length;
  const { x, grid, height } = rateScale(
    Math.max(...bars.map((bar) => bar.ci95?.[1] ?? bar.rate ?? 0)),
    { left, right: width - 56, top: keys.bottom, bottom },
    "Word error rate",
  );
  const parts = [keys.element, grid];
  let y = keys.bottom - 14;
  groups.forEach((own, system) => {
    y += 30;
    parts.push(
      systemMark(system, 6, y),
      label(shortened(summary.systems[system].name, width * 0.85), 18, y, {
        "font-weight": 600,
        stroke: "#fff",
        "stroke-width": 4,
        "paint-order": "stroke",
      }),
    );
    parts.push(...own.map((bar) => drawBar(bar, x, (y += 25))));
  });
  return { height, parts };
}

function stageTable() {
  const rows = summary.systems.flatMap((system, number) =>
    system.stages.map((stage, at) => [
      at === 0 && systemLabel(number),
      isolated(stage.name),
      html("b", {}, percent(stage.words.rate)),
      interval(stage.words.ci95),
      stage.change && points(stage.change.wer),
      interval(stage.change?.wer_ci95 ?? null, points),
      html("b", {}, percent(stage.chars.rate)),
      interval(stage.chars.ci95),
      ...[stage.words.sub, stage.words.del, stage.words.ins, stage.words.hits].map(count),
    ]),
  );
  return table(
    [
      "System",
      "Stage",
      ">WER %",
      ">95% interval",
      ">Change",
      ">95% interval",
      ">CER %",
      ">95% interval",
      ">S",
      ">D",
      ">I",
      ">H",
    ],
    rows,
  );
}

/** @param {Group} scored */
export function causeCells({ attribution, words }) {
  return CAUSES.map((cause) =>
    attribution && words.n ? percent(attribution[cause] / words.n) : "",
  );
}

export const CAUSE_TITLES = [">Unmapped", ">Reading", ">Spacing", ">Recognition"];

/** @returns {Child[]} */
function controlParts() {
  const { control } = summary;
  if (!control) {
    return [];
  }
  const rows = [control, ...control.systems].map((scored, at) => [
    at ? systemLabel(at - 1) : html("b", {}, "Control: ", isolated(scored.name)),
    percent(scored.words.rate),
    percent(scored.chars.rate),
    ...causeCells(scored),
  ]);
  return [
    html("h3", {}, "The pipeline's floor"),
    table(["Transcript", ">WER %", ">CER %", ...CAUSE_TITLES], rows),
    note(
      summary.notes.control,
      ` Every row is scored on its ${counted(control.segments, "segment")}.`,
    ),
  ];
}

export function stagesSection() {
  const chart = figure("stages", "Word error rate at each stage, and by cause", drawStages);
  const attributed = summary.systems.some((system) => system.attribution);
  chart.caption.append("Every stage is scored against the same reference. ", summary.notes.causes);
  return section(
    "stages",
    attributed ? "From raw text to recognition" : "Stages",
    [],
    chart.element,
    stageTable(),
    ...controlParts(),
  );
}

/**
 * @param {Comparison} pair
 * @param {Difference} test
 */
function differenceCells(pair, test) {
  const names = summary.systems.map(({ name }) => name);
  return [
    systemLabel(names.indexOf(pair.a)),
    systemLabel(names.indexOf(pair.b)),
    html("b", {}, points(test.delta)),
    interval(test.ci95, points),
    pValue(test.p),
    summary.comparisons.length > 1 && pValue(test.p_holm),
  ];
}

export function comparisonSection() {
  const pairs = summary.comparisons;
  if (!pairs.length) {
    return null;
  }
  const titles = ["A", "B", ">WER A − B", ">95% interval", ">p", ">p (Holm)"];
  const columns = summary.groupings.map(({ column }) => column);
  const rows = pairs.map((pair) => [
    ...differenceCells(pair, pair),
    pair.mapsswe && decimal(pair.mapsswe.z, 2),
    pValue(pair.mapsswe?.p ?? null),
    ...columns
      .map((column) => pair.wins[column])
      .map(({ a, b, ties }) => `${count(a)} : ${count(b)}${ties ? ` (${count(ties)} tied)` : ""}`),
  ]);
  const common = pairs.flatMap((pair) =>
    pair.common ? [[...differenceCells(pair, pair.common), count(pair.common.segments)]] : [],
  );
  return section(
    "comparison",
    "Comparison",
    [],
    table([...titles, ">MAPSSWE Z", ">p of Z", ...columns.map((name) => `>Wins by ${name}`)], rows),
    note(
      summary.notes.comparisons,
      summary.intervals &&
        " MAPSSWE is NIST's matched-pairs test, which takes stretches of words to be independent.",
    ),
    common.length > 0 &&
      html("div", {}, html("p", {}, summary.notes.common), table([...titles, ">Segments"], common)),
  );
}
