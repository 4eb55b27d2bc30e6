// A few words of a segment, for its row in the table.
import { plainOf, shownOf } from "./alignment.js";
import { html } from "./dom.js";
import { columnMarks, direction, markedText, excerptOf } from "./marked.js";
import { hypothesisStages, referenceStages } from "./texts.js";
/** @import {Result, Segment} from "./data.js" */
/** @import {Excerpt} from "./marked.js" */
/** @import {Place} from "./search.js" */

export const PREVIEW_COLUMNS = 36;
const COLUMNS_BEFORE = 6;

/**
 * @param {Result} result
 * @param {Excerpt} excerpt
 * @param {number} side
 */
function previewLine(result, excerpt, side) {
  const tokens = plainOf(result).tokens[side];
  const shown = excerpt.columns.slice(excerpt.from, excerpt.to);
  const texts = shown.map(({ from, to }) => tokens.slice(from[side], to[side]).join(" "));
  const words = shown.flatMap(({ edit }, at) => {
    const look = `${edit && `edit-${edit} `}${columnMarks(excerpt, excerpt.from + at)}`;
    return texts[at] ? [look ? html("mark", { class: look }, texts[at]) : texts[at], " "] : [];
  });
  const line = html(
    "div",
    { dir: direction(texts) },
    excerpt.from > 0 && "… ",
    ...(words.length
      ? words
      : [html("i", {}, side && result.state === "missing" ? "missing" : "no words")]),
    excerpt.to < excerpt.columns.length && "…",
  );
  line.normalize();
  return [html("small", {}, side ? "hyp" : "ref"), line];
}

/**
 * It starts near the first place, or else the first error. Where something is found, the texts as
 * they were written are shown too, if they are in another direction or alone have it.
 * @param {Segment} segment
 * @param {Result} result
 * @param {Place[]} places
 */
export function preview(segment, result, places) {
  const { columns, errors } = shownOf(result);
  const focus = places[0]?.from ?? errors[0] ?? 0;
  const from = Math.max(0, Math.min(focus - COLUMNS_BEFORE, columns.length - PREVIEW_COLUMNS));
  const excerpt = excerptOf(columns, from, PREVIEW_COLUMNS, places);
  const sides = places.length ? [referenceStages(segment, result), hypothesisStages(result)] : [];
  const written = sides.flatMap((stages) => {
    const [{ name, wording }] = stages;
    const isNeeded =
      direction(wording.words) !== direction(stages[stages.length - 1].wording.words) ||
      excerpt.places.some((place) => place.wording === wording && place.from === place.to);
    return isNeeded ? [html("small", {}, name), markedText(excerpt, wording)] : [];
  });
  return html(
    "div",
    { class: "preview" },
    ...previewLine(result, excerpt, 0),
    ...previewLine(result, excerpt, 1),
    ...written,
  );
}
