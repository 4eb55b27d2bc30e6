// The program's refusals as questions with samples, or as problems; and the answers given so far.
import { button, html, isolated, note, refill } from "../../report/assets/dom.js";
import { run } from "./engine.js";
import { findOption, forgetOption, setOption, work } from "./work.js";
/** @import {Child} from "../../report/assets/dom.js" */
/** @import {Choice, Job, Outcome, Refusal} from "../messages.js" */

/** @type {Record<string, string>} by the option that settles it, less "ref-" or "hyp-" */
const TITLES = {
  tier: "Which tiers hold the speech?",
  "text-column": "Which column holds the speech?",
  "id-column": "Which column names the segments?",
  "speaker-column": "Are these speakers' names?",
  sheet: "Which sheet holds the transcript?",
  profile: "Which language is it?",
  gaps: "What are the gaps between your segments?",
  encoding: "Which of these looks right?",
  format: "What kind of file is it?",
  quoting: "Are the quotation marks part of the text?",
  duplicates: "Which of the repeated rows count?",
  markup: "What do the brackets hold?",
  join: "Do these files belong together?",
};

/** @param {string} name */
const withoutSide = (name) => name.replace(/^(ref|hyp)-/, "");
/** @param {string} text */
const asSentence = (text) =>
  text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/** @param {Refusal} refusal */
function causeOf({ file, line, cause }) {
  const place = file && html("b", {}, isolated(file), line ? `, line ${line}: ` : ": ");
  return html("p", {}, place, file ? cause : asSentence(cause));
}

/**
 * @param {Refusal} refusal
 * @param {Child[]} remedies
 */
export function problem(refusal, ...remedies) {
  const actions = remedies.some(Boolean) && html("div", { class: "actions" }, ...remedies);
  const [, option = ""] = refusal.cause.match(/ --([a-z-]+)/) ?? [];
  const where =
    findOption("score", option) &&
    note(`--${option} is the field "${option}" under Files, in Further options.`);
  return html(
    "div",
    { class: "problem stack", role: "alert" },
    causeOf(refusal),
    where ?? null,
    actions,
  );
}

/** @param {unknown} error */
export function problemOf(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return html("div", { class: "problem", role: "alert" }, html("p", {}, cause));
}

/** @param {string[]} warnings */
export function warningList(warnings) {
  return warnings.map((warning) => html("p", { class: "warning" }, warning));
}

/**
 * @param {Choice} choice
 * @param {HTMLInputElement} input
 * @param {boolean} namesOption as the choices are of several options
 */
function choiceLabel({ option, value, sample }, input, namesOption) {
  const name = namesOption || !value ? `${option} ${value}`.trim() : value;
  return html(
    "label",
    { class: "choice" },
    input,
    html("b", {}, isolated(name)),
    html("span", {}, isolated(sample)),
  );
}

/**
 * @param {Refusal} refusal has choices
 * @param {() => void} answered is called once the options are set
 * @param {Child[]} otherWays
 */
export function question(refusal, answered, ...otherWays) {
  const { choices } = refusal;
  const names = [...new Set(choices.map(({ option }) => option))];
  const takesSeveral = names.length === 1 && findOption("score", names[0])?.repeats;
  const inputs = choices.map(({ option, value }) => {
    const input = html("input", { type: takesSeveral ? "checkbox" : "radio", name: "choice" });
    input.checked = work.options.get(option)?.includes(value) ?? false;
    return input;
  });
  const hint = html("span", { role: "alert" });
  const form = html(
    "form",
    { class: "question stack" },
    html(
      "fieldset",
      { class: "stack" },
      html("legend", {}, TITLES[withoutSide(names[0])] ?? "Which of these is true of your files?"),
      causeOf(refusal),
      ...choices.map((choice, at) => choiceLabel(choice, inputs[at], names.length > 1)),
    ),
    choices.some(({ sample }) => /WER \d/.test(sample)) &&
      note("Choose what is true of your data, even if another answer gives a better score."),
    html(
      "div",
      { class: "actions" },
      html("button", { class: "primary" }, "Continue"),
      ...otherWays,
      hint,
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = choices.filter((_, at) => inputs[at].checked);
    if (!chosen.length) {
      hint.textContent = takesSeveral ? "Tick at least one." : "Choose one first.";
      return;
    }
    names.forEach(forgetOption);
    setOption(
      chosen[0].option,
      chosen.map(({ value }) => value),
    );
    work.questions.set(chosen[0].option, refusal);
    answered();
  });
  return form;
}

/**
 * Runs a job until it gives a result, and puts each of its questions to the user in `place`. It
 * gives null after showing a problem there.
 * @param {HTMLElement} place
 * @param {string} title
 * @param {() => Job} makeJob
 * @param {(refusal: Refusal) => Child} remedyFor
 * @returns {Promise<Outcome | null>}
 */
export async function settle(place, title, makeJob, remedyFor = () => null) {
  for (;;) {
    const outcome = await run(title, makeJob());
    const { refusal } = outcome;
    if (!refusal) {
      return outcome;
    }
    if (!refusal.choices.length) {
      refill(place, [problem(refusal, remedyFor(refusal))]);
      return null;
    }
    await new Promise((resolve) => {
      refill(place, [question(refusal, () => resolve(null), remedyFor(refusal))]);
      place.querySelector("input")?.focus();
    });
    work.scored = null;
    refill(place, []);
  }
}

/**
 * A line for each option that is set, with the means to change it.
 * @param {() => void} afterChange
 */
export function answerList(afterChange) {
  return [...work.options].map(([name, values]) => {
    const refusal = work.questions.get(name);
    const title = (refusal && TITLES[withoutSide(name)]) || `${name}:`;
    const row = html(
      "div",
      { class: "answer actions" },
      title,
      html("b", {}, isolated(values.join(", ") || "yes")),
    );
    if (refusal) {
      const askAgain = () => {
        const form = question(refusal, afterChange);
        row.replaceWith(form);
        form.querySelector("input")?.focus();
      };
      row.append(button("Change", askAgain, { "aria-label": `Change ${name}` }));
    }
    const forget = () => {
      forgetOption(name);
      afterChange();
    };
    row.append(button("Forget", forget, { "aria-label": `Forget ${name}` }));
    return row;
  });
}
