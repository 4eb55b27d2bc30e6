// The screen of unmapped characters, with the rules that `audit` suggests for them.
import { button, html, isolated, note, refill, table, visible } from "../../report/assets/dom.js";
import { codepointName, counted, withPercentSign } from "../../report/assets/format.js";
import { settle } from "./questions.js";
import { ensureScored, remedyFor, unmappedCount } from "./result.js";
import { go } from "./screens.js";
import { changed, jobFor, systems, work } from "./work.js";
/** @import {Outcome} from "../messages.js" */

/**
 * @typedef {"hypothesis" | "reference"} Side
 * @typedef {{codepoint: string, char: string, name: string, count: number, errors: number | null, example: string}} Unmapped
 * @typedef {{rule: string, evidence: string}} Suggestion a line of a table, and its comment
 */

const SUGGESTED = "suggested.json";
const MENDED = "accepted.json";

/** @type {Record<Side, Map<string, string>>} the rules in `work.mended`, by their characters */
const accepted = { hypothesis: new Map(), reference: new Map() };

/**
 * The rules of a table that `audit --suggest` wrote, turned on or off, by their characters.
 * @param {Blob | undefined} file
 */
async function suggestionsIn(file) {
  /** @type {Map<string, Suggestion[]>} */
  const found = new Map();
  // A blank line and a comment start each character's rules.
  for (const block of ((await file?.text()) ?? "").split("\n\n").slice(1)) {
    for (const line of block.split("\n").slice(1)) {
      const [, rule, codepoint, evidence] =
        line.match(/^(?:# )?(.*?(U\+[0-9A-F]+).*?) +# (.*)/) ?? [];
      if (rule && !rule.endsWith("->")) {
        found.set(codepoint, [...(found.get(codepoint) ?? []), { rule, evidence }]);
      }
    }
  }
  return found;
}

/** @param {Outcome} audit names the profile that the rules extend */
async function writeMended(audit) {
  const profile = JSON.parse((await audit.written.get(SUGGESTED)?.text()) ?? "{}");
  const files = new Map();
  Object.assign(profile, {
    name: "accepted",
    description: "With accepted suggestions",
    fallback: {},
  });
  for (const [side, rules] of Object.entries(accepted).filter(([, { size }]) => size)) {
    const name = `accepted-${side}`;
    const heading = [
      "format 1",
      `name ${name}`,
      "version 1",
      "source Accepted on orthofold's page",
    ];
    profile.fallback[side] = `${name}.table`;
    files.set(`${name}.table`, new Blob([[...heading, ...rules.values(), ""].join("\n")]));
  }
  work.mended = files.size
    ? { name: MENDED, files: files.set(MENDED, new Blob([JSON.stringify(profile, null, 2)])) }
    : null;
}

/** @param {string} rule */
function inWords(rule) {
  const letters = rule
    .split(" -> ")[1]
    ?.replace(/U\+([0-9A-F]+) ?/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16)));
  const action = { keep: "Keep it", delete: "Ignore it", separator: "Treat it as a space" }[
    rule.split(" ")[0]
  ];
  return action ? [action] : ["Read it as ", html("b", {}, isolated(letters ?? rule))];
}

/**
 * @param {string} codepoint
 * @param {Suggestion[]} suggestions
 * @param {string | undefined} chosen
 * @param {(rule: string | undefined) => void} choose
 */
function ruleCell(codepoint, suggestions, chosen, choose) {
  if (chosen) {
    const undo = button("Undo", () => choose(undefined), { "aria-label": `Undo ${chosen}` });
    return html(
      "div",
      { class: "actions" },
      html("span", {}, "Accepted: ", ...inWords(chosen)),
      undo,
    );
  }
  const offers = suggestions.map(({ rule, evidence }) =>
    html(
      "div",
      { class: "actions" },
      button("Accept", () => choose(rule), { "aria-label": `Accept ${rule}` }),
      html("span", {}, ...inWords(rule), html("small", { class: "caption" }, evidence)),
    ),
  );
  const field = html("input", {
    type: "text",
    dir: "auto",
    required: "",
    "aria-label": `Letters for ${codepoint}`,
  });
  const own = html(
    "form",
    { class: "actions" },
    offers.length ? "Or read it as" : "Read it as",
    field,
    html("button", {}, "Use"),
  );
  own.addEventListener("submit", (event) => {
    event.preventDefault();
    // By number, no character can be taken for a sign of the table's own.
    const numbers = [...field.value.replace(/\s/g, "")].map((letter) =>
      codepointName(letter.codePointAt(0) ?? 0),
    );
    choose(numbers.length ? `${codepoint} -> ${numbers.join(" ")}` : undefined);
  });
  return html("div", { class: "stack" }, ...offers, own);
}

/**
 * @param {Outcome} audit
 * @param {Side} side
 */
async function sideTable(audit, side) {
  const { reference, systems: outputs, suggested } = audit.result;
  const suggestions = await suggestionsIn(audit.written.get(suggested[side]));
  /** @type {Map<string, Unmapped>} */
  const characters = new Map();
  for (const { unmapped } of side === "reference" ? [reference] : outputs) {
    for (const one of unmapped.chars) {
      const { count = 0, errors = 0 } = characters.get(one.codepoint) ?? {};
      characters.set(one.codepoint, {
        ...one,
        count: count + one.count,
        errors: errors + one.errors,
      });
    }
  }
  const rows = [...characters.values()].map(({ codepoint, char, name, count, errors, example }) => {
    /** @param {string | undefined} rule */
    const choose = async (rule) => {
      void (rule ? accepted[side].set(codepoint, rule) : accepted[side].delete(codepoint));
      await writeMended(audit);
      changed();
      await go("letters");
      document
        .getElementById(side + codepoint)
        ?.querySelector("button")
        ?.focus();
    };
    const cell = ruleCell(
      codepoint,
      suggestions.get(codepoint) ?? [],
      accepted[side].get(codepoint),
      choose,
    );
    cell.id = side + codepoint;
    const label = html("span", {}, name, html("small", { class: "caption" }, codepoint));
    return [
      html("span", { class: "glyph" }, visible(char)),
      label,
      String(count),
      String(errors ?? ""),
      isolated(example),
      cell,
    ];
  });
  const title = side === "reference" ? "In your transcript" : "In what the recogniser wrote";
  const titles = ["Character", "Name", ">Times", ">Errors it costs", "As in", "Rule"];
  return (
    rows.length > 0 &&
    html("section", { class: "letters" }, html("h3", {}, title), table(titles, rows))
  );
}

/** @param {HTMLElement} place */
export async function showLetters(place) {
  if (!work.mended) {
    Object.values(accepted).forEach((rules) => rules.clear());
  }
  const standing = html("div", { class: "stack" });
  const intro = note(
    "A character is unmapped when the profile has no rule for it, and it may make a right word count as wrong. Accept only rules that are true of the language: one that merely fits this text flatters the score.",
  );
  refill(place, [html("h2", {}, "Unmapped characters"), intro, standing]);
  const scored = await ensureScored(standing);
  if (scored) {
    const { result } = scored.outcome;
    const rates = result.systems.map((/** @type {any} */ { name, stages }) =>
      html(
        "span",
        {},
        isolated(name),
        ": WER ",
        html("b", {}, withPercentSign(stages.at(-1).words.rate)),
      ),
    );
    const unmapped = unmappedCount(result);
    const left = `${unmapped ? counted(unmapped, "character") : "Nothing is"} unmapped${work.mended ? " with the accepted rules" : ""}.`;
    refill(standing, [
      html(
        "p",
        { class: "actions", role: "status" },
        ...rates,
        left,
        button("See the report", () => go("result")),
      ),
    ]);
  }
  // A rule that was refused must stay in sight, so that it can be undone.
  if (!work.mended && !(scored && unmappedCount(scored.outcome.result))) {
    return;
  }
  const auditJob = () => {
    const profile = work.options.get("profile")?.[0] ?? null;
    return jobFor("audit", [work.reference, ...systems()], { profile, suggest: SUGGESTED });
  };
  const audit = await settle(
    place.appendChild(html("div")),
    "Looking for rules",
    auditJob,
    remedyFor,
  );
  if (audit) {
    const tables = await Promise.all([
      sideTable(audit, "hypothesis"),
      sideTable(audit, "reference"),
    ]);
    place.append(...tables.filter((one) => one !== false));
  }
}
