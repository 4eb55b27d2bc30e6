// Parts of the printed summary, shown as they are.
import { summary } from "./data.js";
import { html, isolated, section, table } from "./dom.js";
import { systemLabel } from "./names.js";
/** @import {Passage} from "./data.js" */

const SYSTEM_COLUMNS = ["System", "Transcript", "A", "B"];
const BOLD_COLUMNS = [">WER %", ">CER %", ">WER A-B"];

/**
 * A system's name gets the mark that it has in the charts.
 * @param {string} title of the cell's column
 * @param {string} text
 */
function passageCell(title, text) {
  const system = summary.systems.findIndex(({ name }) => name === text);
  if (system >= 0 && SYSTEM_COLUMNS.includes(title)) {
    return systemLabel(system);
  }
  return text && (BOLD_COLUMNS.includes(title) ? html("b", {}, text) : isolated(text));
}

/** @param {Passage[]} passages those of one table, after its start */
function passageTable(passages) {
  const titles = passages
    .filter(([kind]) => kind !== "cell")
    .map(([kind, title]) => (kind === "number" ? `>${title}` : title));
  const cells = passages
    .slice(titles.length)
    .map(([, text], at) => passageCell(titles[at % titles.length], text));
  const rows = Array.from({ length: cells.length / titles.length }, (_, row) =>
    cells.slice(row * titles.length, (row + 1) * titles.length),
  );
  return table(titles, rows);
}

/** @param {Passage[]} passages */
export function passageElements(passages) {
  const starts = [...passages.keys()].filter((at) =>
    ["heading", "paragraph", "table"].includes(passages[at][0]),
  );
  return starts.map((start, at) => {
    const [kind, text] = passages[start];
    return kind === "table"
      ? passageTable(passages.slice(start + 1, starts[at + 1]))
      : html(kind === "heading" ? "h3" : "p", { class: "passage" }, text);
  });
}

/**
 * Null when the run has no such part. Its first passage is its heading.
 * @param {keyof typeof summary.passages} name
 */
export function passageSection(name) {
  const [heading, ...rest] = summary.passages[name];
  return heading ? section(name, heading[1], [], ...passageElements(rest)) : null;
}
