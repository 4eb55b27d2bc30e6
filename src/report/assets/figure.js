// A chart on the page with its caption, and saving the two together for a paper.
import { CHART_FONT, LINE_HEIGHT, label, svg, wrapped } from "./chart.js";
import { summary } from "./data.js";
import { button, html, refill } from "./dom.js";
import { toldApart } from "./names.js";
/** @import {Child} from "./dom.js" */

/**
 * @typedef {{name: string, systems: {name: string}[], title: string, caption: string}} About
 * @typedef {{height: number, parts: Child[]}} Drawing
 */

// At this many units to a column, the smallest type of a saved chart is 8 points.
const SAVED_WIDTH = 330;
const SAVED_MARGIN = 4;
const COLUMN_MM = 80;
const LONGEST_IN_FILE_NAME = 28;
const SYSTEMS_IN_FILE_NAME = 3;

/**
 * @param {string} title
 * @param {number} width
 * @param {Drawing} drawing
 */
function chartImage(title, width, { height, parts }) {
  return svg(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": title.replace(/\p{C}/gu, ""),
      "font-family": CHART_FONT,
      "font-size": 13,
    },
    svg("rect", { width, height, fill: "#fff" }),
    ...parts,
  );
}

/**
 * The reference's hash keeps the charts of two corpora apart in one folder of downloads.
 * @param {About} about
 */
function chartFileName({ name, systems }) {
  const all = summary.systems.map((system) => system.name);
  const short = toldApart(all, (text) => text.length <= LONGEST_IN_FILE_NAME);
  const names = systems.map((system) => short[all.indexOf(system.name)]);
  const more = names.length > SYSTEMS_IN_FILE_NAME ? [`of-${names.length}`] : [];
  const hash = summary.reference.sha256.slice(0, 6);
  const words = [name, ...names.slice(0, SYSTEMS_IN_FILE_NAME), ...more, summary.profile.id, hash];
  return `${words.join("-").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.svg`;
}

/**
 * @param {About} about
 * @param {Drawing} drawing at SAVED_WIDTH
 */
function saveChart(about, { height, parts }) {
  const subject = about.systems.length === 1 ? `, for ${about.systems[0].name}` : "";
  const lines = wrapped(
    `${about.title}${subject}. ${about.caption.trim()} Profile ${summary.profile.id}.`,
    SAVED_WIDTH,
  );
  const caption = lines.map((line, at) =>
    label(line, 0, height + 12 + at * LINE_HEIGHT, { "font-size": 12 }),
  );
  const [width, whole] = [SAVED_WIDTH, height + 8 + lines.length * LINE_HEIGHT].map(
    (size) => size + 2 * SAVED_MARGIN,
  );
  const inner = svg(
    "g",
    { transform: `translate(${SAVED_MARGIN} ${SAVED_MARGIN})` },
    ...parts,
    ...caption,
  );
  const image = chartImage(about.title, width, { height: whole, parts: [inner] });
  image.setAttribute("width", `${COLUMN_MM}mm`);
  image.setAttribute("height", `${((COLUMN_MM * whole) / width).toFixed(2)}mm`);
  const text = new XMLSerializer().serializeToString(image);
  const href = URL.createObjectURL(new Blob([text, "\n"], { type: "image/svg+xml" }));
  html("a", { href, download: chartFileName(about) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * A chart that is drawn anew for each width, so that its text keeps its size.
 * @param {() => About} describe
 * @param {(width: number) => Drawing} draw
 */
export function figure(describe, draw) {
  const frame = html("div", { class: "chart" });
  const caption = html("figcaption", { class: "note" });
  let width = 0;
  const redraw = () => {
    if (width) {
      const about = describe();
      refill(caption, [about.caption]);
      refill(frame, [chartImage(about.title, width, draw(width))]);
    }
  };
  const fit = () => {
    if (frame.clientWidth !== width) {
      width = frame.clientWidth;
      redraw();
    }
  };
  queueMicrotask(fit);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
  const save = button("Save as SVG", () => saveChart(describe(), draw(SAVED_WIDTH)), {
    title: "With its caption, for a column of 8 cm",
  });
  const element = html("figure", {}, frame, html("div", { class: "figure-foot" }, caption, save));
  return { element, redraw };
}
