// Learning a profile, beside the pairs that it is learned from.
import { button, html, isolated, note, refill } from "../../report/assets/dom.js";
import { settle, warningList } from "./questions.js";
import { go, guarded } from "./screens.js";
import { doneFiles, doneRows, storeSheet } from "./sheets.js";
import { changed, jobFor, setOption, work } from "./work.js";
/** @import {Job, Refusal} from "../messages.js" */
/** @import {Sheet} from "./sheets.js" */

const LEARNED = "learned";

/** @type {Job | undefined} */
let lastJob;

/** The run of `learn` that gave the present profile, if one did. */
export const learnedBy = () => (work.options.get("profile")?.[0] === LEARNED ? lastJob : undefined);

/** @param {string | null} profile to start from */
function learnJob(profile) {
  // Options for the recogniser's files say nothing of the sheet.
  const unused = [...work.options.keys()].filter((name) => /^(hyp-|name$)/.test(name));
  const options = {
    ...Object.fromEntries(unused.map((name) => [name, null])),
    pairs: "pairs.csv",
    out: LEARNED,
    profile,
  };
  const job = jobFor("learn", [work.reference], options, doneFiles("pairs"));
  return {
    ...job,
    files: new Map([...job.files].filter(([path]) => !path.startsWith(`${LEARNED}/`))),
  };
}

/**
 * @param {HTMLElement} place
 * @param {Sheet} sheet
 * @param {string | null} profile to start from
 */
async function learn(place, sheet, profile) {
  if (!doneRows(sheet).length) {
    refill(place, [note("Correct some segments first.")]);
    return;
  }
  const vouch = () => {
    doneRows(sheet).forEach((row) => (row.draft = ""));
    storeSheet(sheet);
    guarded(place, () => learn(place, sheet, profile));
  };
  const remedyFor = (/** @type {Refusal} */ { cause }) =>
    cause.includes("empty the column 'draft'") && button("I have checked them all", vouch);
  const outcome = await settle(place, "Learning", () => learnJob(profile), remedyFor);
  if (outcome) {
    lastJob = learnJob(profile);
    const others = (work.optionFiles.get("profile") ?? []).filter(({ name }) => name !== LEARNED);
    setOption("profile", [LEARNED], [...others, { name: LEARNED, files: outcome.written }]);
    changed();
    const paragraphs = outcome.text.split("\n\n").filter((one) => !one.includes("--profile"));
    const score = button("Score with this profile", () => go("result"), { class: "primary" });
    refill(place, [
      ...paragraphs.map((one) => html("p", {}, one)),
      ...warningList(outcome.warnings),
      html("div", { class: "actions" }, score),
    ]);
  }
}

/** @param {Sheet} sheet */
export function learningPanel(sheet) {
  const earlier = learnedBy();
  const base = earlier
    ? earlier.options.find(([name]) => name === "profile")?.[1]
    : work.options.get("profile")?.[0];
  const box = html("input", { type: "checkbox" });
  box.checked = Boolean(earlier && base);
  const place = html("div", { class: "stack", "aria-live": "polite" });
  const start = () => guarded(place, () => learn(place, sheet, (box.checked && base) || null));
  const parts = [
    html("h3", {}, "Learn a profile"),
    note(
      "Learning can be repeated as the pairs grow. What it learns from is left out of the scores. Never pass a draft uncorrected: its errors would be learned as spellings.",
    ),
    base && base !== "plain"
      ? html("label", {}, box, " Start from the profile ", isolated(base))
      : null,
    html("div", { class: "actions" }, button("Learn from these pairs", start)),
    place,
  ];
  return { parts, update() {} };
}
