// Scoring, and the screen that shows the report.
import { button, html, note, refill } from "../../report/assets/dom.js";
import { counted } from "../../report/assets/format.js";
import { settle } from "./questions.js";
import { go } from "./screens.js";
import { doneFiles, openSheet, putAside } from "./sheets.js";
import { changed, jobFor, systems, work } from "./work.js";
/** @import {Refusal} from "../messages.js" */

export const RESULTS = "results";

/** @param {Record<string, string | null>} overruling as jobFor takes it */
export function scoreJob(overruling = {}) {
  const checked = work.options.has("control") ? new Map() : doneFiles("checked");
  const [control] = checked.keys();
  return jobFor(
    "score",
    [work.reference, ...systems()],
    { ...(control && { control }), ...overruling },
    checked,
  );
}

/**
 * What the page can offer beside a refusal.
 * @param {Refusal} refusal
 */
export function remedyFor({ file, choices }) {
  const [, purpose] = file.match(/^(checked|pairs)\.csv$/) ?? [];
  if (purpose === "checked" || purpose === "pairs") {
    return button("Put that typed work aside", () => {
      putAside(openSheet(purpose));
      changed();
      go("files");
    });
  }
  if (choices.some(({ option }) => option === "profile")) {
    return button("None of these: teach it my spelling", () => go("teach"));
  }
  return button("Back to the files", () => go("files"));
}

/**
 * Scores unless that is done, and asks in `place` whatever must be asked. It gives null after a problem.
 * @param {HTMLElement} place
 */
export async function ensureScored(place) {
  if (!work.scored) {
    const outcome = await settle(place, "Scoring", scoreJob, remedyFor);
    work.scored = outcome && { outcome };
  }
  return work.scored;
}

/** @param {any} result */
export function unmappedCount(result) {
  return [result.reference, ...result.systems].reduce((sum, side) => sum + side.unmapped.total, 0);
}

/** @param {any} result */
function nextSteps(result) {
  const unmapped = unmappedCount(result);
  const isEstimate = result.systems.some(
    (/** @type {any} */ { own_script: own }) => own && own.rate === null,
  );
  return html(
    "div",
    { class: "actions" },
    button("Save the results", () => go("save"), { class: "primary" }),
    isEstimate && button("Measure the recogniser's share", () => go("check")),
    unmapped > 0 &&
      button(`Look at ${counted(unmapped, "unmapped character")}`, () => go("letters")),
    work.options.size > 0 && button("Change an answer", () => go("files")),
  );
}

let reportAddress = "";

/** @param {Blob} report */
function reportFrame(report) {
  URL.revokeObjectURL(reportAddress);
  reportAddress = URL.createObjectURL(new Blob([report], { type: "text/html" }));
  const frame = html("iframe", { title: "The report", src: reportAddress });
  // The report's links lead to a folder on disk. It gets the files themselves instead.
  const folder = work.audio?.name ?? "";
  const audio = [...(work.audio?.files ?? [])].map(([path, file]) => [
    path.slice(folder.length + 1),
    file,
  ]);
  frame.addEventListener("load", () => frame.contentWindow?.postMessage({ audio }, "*"));
  return frame;
}

/** @param {HTMLElement} place */
export async function showResult(place) {
  const scored = await ensureScored(place);
  if (!scored) {
    return;
  }
  const { result, text } = scored.outcome;
  const below = html("div", { class: "stack" });
  refill(place, [nextSteps(result), below]);
  if (!scored.report) {
    // Writing the report of a large corpus takes longer than scoring it, so the figures come first.
    const paragraphs = text.split("\n\n").slice(0, result.systems.length);
    refill(below, [
      html(
        "section",
        { id: "figures", class: "stack" },
        ...paragraphs.map((one) => html("p", {}, one)),
      ),
      note("The whole report follows."),
    ]);
    const asking = below.appendChild(html("div"));
    const outcome = await settle(
      asking,
      "Writing the report",
      () => scoreJob({ out: RESULTS }),
      remedyFor,
    );
    scored.report = outcome?.written.get(`${RESULTS}/report.html`);
  }
  if (scored.report) {
    below.replaceWith(reportFrame(scored.report));
  }
}
