// Parts of the printed summary, shown as they are.
import { summary } from "./data.js";
import { html, isolated, section, table } from "./dom.js";
/** @import {Passage} from "./data.js" */

/** @param {Passage[]} passages those of one table, after its start */
function passageTable(passages) {
  const titles = passages
    .filter(([kind]) => kind !== "cell")
    .map(([kind, title]) => (kind === "number" ? `>${title}` : title));
  const cells = passages.slice(titles.length).map(([, text]) => text && isolated(text));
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
