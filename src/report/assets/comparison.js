// The differences between systems.
import { summary } from "./data.js";
import { html, note, section, table } from "./dom.js";
import { count, decimal, interval, pValue, points } from "./format.js";
import { systemLabel } from "./names.js";
/** @import {Comparison, Difference} from "./data.js" */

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
