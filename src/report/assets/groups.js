// Speakers, or the groups of another column.
import {
  MUTED,
  label,
  legend,
  rateScale,
  svg,
  systemColour,
  systemMark,
  textWidth,
  tooltip,
  whisker,
} from "./chart.js";
import { CAUSES, summary } from "./data.js";
import { button, disclosure, html, isolated, note, section, table } from "./dom.js";
import { figure } from "./figure.js";
import {
  capitalised,
  count,
  counted,
  groupName,
  interval,
  percent,
  withPercentSign,
} from "./format.js";
import { groupKey } from "./listing.js";
import { systemLabel, toldApart } from "./names.js";
import { showSegments } from "./segments.js";
/** @import {Group} from "./data.js" */

const GROUPS_CHARTED = 40;
const GROUPS_LISTED = 300;

/**
 * For each group, its result under every system; the highest mean WER first.
 * @param {string} column
 */
function rankedGroups(column) {
  const total = (/** @type {Group[]} */ results) =>
    results.reduce((sum, { words }) => sum + (words.rate ?? -1), 0);
  return summary.systems[0].groups[column]
    .map((_, at) => summary.systems.map((system) => system.groups[column][at]))
    .sort((a, b) => total(b) - total(a));
}

/**
 * @param {Group[][]} groups
 * @param {number} width
 */
function drawGroups(groups, width) {
  const systems = summary.systems.length;
  const keys = legend(
    systems < 2
      ? []
      : summary.systems.map(({ name }, system) => [name, (x, y) => systemMark(system, x, y)]),
    width,
  );
  const step = 10 * systems + (groups.length > 12 ? 9 : 18);
  const names = groups.map(([{ name }]) => groupName(name));
  const left = Math.min(width / 3, Math.max(...names.map(textWidth)) + 20);
  const titles = toldApart(names, (text) => textWidth(text) <= left - 14);
  const most = Math.max(...groups.flat().map(({ words }) => words.ci95?.[1] ?? words.rate ?? 0));
  const { x, grid, height } = rateScale(
    most,
    { left, right: width - 22, top: keys.bottom, bottom: keys.bottom + step * groups.length },
    "Word error rate",
  );
  const top = (/** @type {number} */ row) => keys.bottom + row * step;
  const stripes = groups.map(
    (_, row) => row % 2 === 0 && svg("rect", { y: top(row), width, height: step, fill: "#f6f8fa" }),
  );
  const rows = groups.map((results, row) =>
    svg(
      "g",
      {},
      label(titles[row], left - 12, top(row) + step / 2, {
        "text-anchor": "end",
        fill: MUTED,
      }),
      ...results.map(({ words: { rate, ci95 } }, system) => {
        const y = top(row) + step / 2 + (system - (systems - 1) / 2) * 10;
        return (
          rate !== null &&
          svg(
            "g",
            {},
            tooltip(`${names[row]}, ${summary.systems[system].name}: ${withPercentSign(rate)}`),
            whisker(ci95, x, y, systemColour(system)),
            systemMark(system, x(rate), y),
          )
        );
      }),
    ),
  );
  return { height, parts: [keys.element, ...stripes, grid, ...rows] };
}

/**
 * @param {number} grouping
 * @param {Group[][]} groups
 */
function groupTable(grouping, groups) {
  const { column } = summary.groupings[grouping];
  const rows = groups.flatMap((results) =>
    results.map((group, system) => [
      system === 0 && isolated(groupName(group.name)),
      summary.systems.length > 1 && systemLabel(system),
      button(
        count(group.segments),
        () => showSegments(system, { [groupKey(column)]: group.name }),
        { class: "link", title: "Show these segments" },
      ),
      count(group.words.n),
      html("b", {}, percent(group.words.rate)),
      interval(group.words.ci95),
      percent(group.chars.rate),
      ...CAUSES.map((cause) =>
        group.attribution && group.words.n ? percent(group.attribution[cause] / group.words.n) : "",
      ),
    ]),
  );
  return table(
    [
      capitalised(column),
      "System",
      ">Segments",
      ">Words",
      ">WER %",
      ">95% interval",
      ">CER %",
      ...CAUSES.map((cause) => `>${capitalised(cause)}`),
    ],
    rows,
  );
}

/**
 * @param {number} shown
 * @param {number} all
 */
function groupLimit(shown, all) {
  return all > shown
    ? ` These are the ${shown} of ${count(all)} with the highest WER; groups.csv has all.`
    : "";
}

export function groupSections() {
  return summary.groupings.map(({ column }, grouping) => {
    const groups = rankedGroups(column);
    const unit = summary.intervals?.group_units[column];
    const method = `, with 95% intervals by ${unit} within each group (bootstrap, t under 30 units, none under 5)`;
    const chart = figure(
      () => ({
        name: `by-${column}`,
        systems: summary.systems,
        title: `Word error rate by ${column}`,
        caption: `Pooled WER at the last stage${unit ? method : ""}.${groupLimit(GROUPS_CHARTED, groups.length)}`,
      }),
      (width) => drawGroups(groups.slice(0, GROUPS_CHARTED), width),
    );
    const listed = disclosure(
      `Table of ${counted(groups.length, "group")}`,
      groupTable(grouping, groups.slice(0, GROUPS_LISTED)),
      groups.length > GROUPS_LISTED && note(groupLimit(GROUPS_LISTED, groups.length)),
    );
    listed.open = groups.length * summary.systems.length <= 16;
    return section(
      `groups-${grouping + 1}`,
      column === "speaker" ? "Speakers" : `By ${column}`,
      [],
      chart.element,
      listed,
    );
  });
}
