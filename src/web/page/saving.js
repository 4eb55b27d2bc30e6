// The screen that saves the results, and shows the command that gives the same.
import { button, html, isolated, note, refill } from "../../report/assets/dom.js";
import { run, whileShowing } from "./engine.js";
import { learnedBy } from "./learning.js";
import { download } from "./picking.js";
import { settle, warningList } from "./questions.js";
import { RESULTS, ensureScored, scoreJob } from "./result.js";
import { guarded } from "./screens.js";
import { doneFiles } from "./sheets.js";
import { isFrozen } from "./taking.js";
import { jobFor, systems, work } from "./work.js";
import { zip } from "./zip.js";
/** @import {Job} from "../messages.js" */

const ARCHIVE = "orthofold-results";

/** @type {typeof work.mended} the accepted rules in the last ZIP file */
let savedRules = null;
export const hasUnsavedRules = () => work.mended !== null && work.mended !== savedRules;

/** @param {string} word is quoted so that every common shell takes it, where that can be done */
function shellWord(word) {
  if (/^[\p{L}\p{M}\p{N}_./=:+-][\p{L}\p{M}\p{N}_./=:+@-]*$/u.test(word)) {
    return word;
  }
  return /["$`\\!%]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** @param {Job} job */
function commandLine({ command, arguments: words, options }) {
  const given = options.flatMap(([name, value]) =>
    value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, ...(value ? [value] : [])],
  );
  return ["orthofold", command, ...[...words, ...given].map(shellWord)].join(" ");
}

/** Rules that were accepted under a frozen reference extend its profile. */
function extendedFiles() {
  const { reference, mended } = work;
  return mended && reference && isFrozen(reference)
    ? [...reference.files].filter(([path]) => path.startsWith(`${reference.name}/profile/`))
    : [];
}

/** What the run used that the user has nowhere else: learned and accepted rules, and typed sheets. */
function ownFiles() {
  const sources = [...(work.optionFiles.get("profile") ?? []), work.mended];
  return [
    ...sources.flatMap((source) => [...(source?.files ?? [])]),
    ...extendedFiles(),
    ...doneFiles("checked"),
    ...doneFiles("pairs"),
  ];
}

/**
 * @param {HTMLElement} place
 * @param {Record<string, string>} options
 */
async function save(place, options) {
  refill(place, []);
  const outcome = await settle(place, "Writing the results", () => scoreJob(options));
  if (outcome) {
    const files = [...outcome.written, ...("no-text" in options ? [] : ownFiles())];
    const packed = zip(new Map(files.map(([path, file]) => [`${ARCHIVE}/${path}`, file])));
    download(`${ARCHIVE}.zip`, await whileShowing("Packing the files", packed));
    savedRules = "no-text" in options ? savedRules : work.mended;
    const saved = html(
      "p",
      { role: "status" },
      `Saved ${ARCHIVE}.zip, where this browser puts downloads.`,
    );
    refill(place, [saved, ...warningList(outcome.warnings)]);
  }
}

/**
 * @param {string} label
 * @param {string} explanation
 */
function checkbox(label, explanation) {
  const box = html("input", { type: "checkbox" });
  return {
    box,
    element: html("label", {}, box, ` ${label}`, html("span", { class: "caption" }, explanation)),
  };
}

/** The ELAN export needs them. A drawn row tells, of any kind of reference. */
async function hasTimes() {
  const { result } = await run(
    "Reading",
    jobFor("sample", [work.reference, systems()[0]], {
      words: "1",
      name: null,
      control: null,
      audio: null,
    }),
  );
  return typeof result?.rows[0].start === "number";
}

/** @param {HTMLElement} command shows the command of the run */
function commandSection(command) {
  const sources = [work.reference, ...work.outputs, work.audio];
  const names = [...new Set(sources.flatMap((source) => (source ? [source.name] : [])))];
  const learnt = learnedBy();
  return html(
    "section",
    { class: "stack" },
    html("h3", {}, "The same run as a command"),
    command,
    note(
      "Run it in a folder that holds ",
      isolated(names.join(", ")),
      ", and whatever else it names from the ZIP file.",
    ),
    learnt ? note("The profile was learned with:") : null,
    learnt ? html("pre", { class: "command", dir: "ltr" }, commandLine(learnt)) : null,
    note("Anyone can check the saved figures with:"),
    html("pre", { class: "command" }, `orthofold verify ${ARCHIVE}.zip`),
  );
}

/** @param {HTMLElement} place */
export async function showSaving(place) {
  if (!(await ensureScored(place))) {
    return;
  }
  const elan = checkbox(
    "Add the errors as ELAN tiers",
    "If your transcript is an ELAN file, this is a copy of all of it, with its notes and other speakers.",
  );
  const noText = checkbox(
    "Leave out all text",
    "For a corpus that may not be shared. Only counts, ids and speakers' names are saved.",
  );
  elan.box.checked = await hasTimes();
  elan.element.hidden = !elan.box.checked;
  /** @returns {Record<string, string>} */
  const options = () => ({
    out: RESULTS,
    ...(noText.box.checked ? { "no-text": "" } : elan.box.checked && { export: "eaf" }),
  });
  const command = html("pre", { id: "command", class: "command", dir: "ltr", tabindex: 0 });
  const showCommand = () => {
    elan.box.disabled = noText.box.checked;
    command.textContent = commandLine(scoreJob(options()));
  };
  [elan, noText].forEach(({ box }) => box.addEventListener("change", showCommand));
  const outcome = html("div", { class: "stack" });
  refill(place, [
    html("h2", {}, "Save the results"),
    html(
      "section",
      { class: "stack" },
      html(
        "p",
        {},
        "The ZIP file holds the report, tables for a paper and a frozen copy of your transcript, with any profile that you learned and any sheet that you typed. To use that transcript or profile again, drop the ZIP file on its place under Files.",
      ),
      elan.element,
      noText.element,
      html(
        "div",
        { class: "actions" },
        button("Save as a ZIP file", () => guarded(outcome, () => save(outcome, options())), {
          class: "primary",
        }),
      ),
      outcome,
    ),
    commandSection(command),
  ]);
  showCommand();
}
