// The warnings of the run, and each system's headline.
import { systemColour } from "./chart.js";
import { headline, summary } from "./data.js";
import { button, filled, html, note } from "./dom.js";
import { count, counted, interval, withPercentSign } from "./format.js";
import { systemLabel } from "./names.js";
import { showSegments } from "./segments.js";
/** @import {Counts, System} from "./data.js" */

/**
 * @param {string} name
 * @param {Counts} counts
 */
function rateBlock(name, { rate, ci95 }) {
  return html(
    "div",
    { class: `rate ${name.toLowerCase()}` },
    html("span", {}, name),
    html("strong", {}, withPercentSign(rate)),
    ci95 && html("small", {}, `95% interval ${interval(ci95)}`),
  );
}

/**
 * @param {System} system
 * @param {number} number
 */
function systemCard(system, number) {
  const { words, chars, segment_error_rate: wrong } = headline(system);
  const facts = [
    ["Substituted", count(words.sub)],
    ["Deleted", count(words.del)],
    ["Inserted", count(words.ins)],
    ["Segments with errors", withPercentSign(wrong, 1)],
  ];
  const rates = [rateBlock("WER", words), rateBlock("CER", chars)];
  const ranked = summary.systems.length > 1 && system.rank !== null;
  const warnings = [
    system.missing_segments &&
      `${counted(system.missing_segments, "segment")} missing, scored as empty`,
    system.extra_segments &&
      `${counted(system.extra_segments, "segment")} not in the reference, left out`,
    system.unmapped.total && counted(system.unmapped.total, "unmapped character"),
  ];
  return html(
    "article",
    { class: "card", style: `border-top-color: ${systemColour(number)}` },
    html(
      "div",
      { class: "card-head" },
      html("h3", {}, systemLabel(number)),
      ranked && html("span", { class: "rank" }, `Rank ${system.rank}`),
    ),
    system.lead && html("p", { class: "lead" }, system.lead),
    html("div", { class: "rates" }, ...(summary.notes.cer_leads ? rates.reverse() : rates)),
    html(
      "dl",
      { class: "facts" },
      ...facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    ),
    html("p", {}, system.note.slice(system.lead.length)),
    system.flag_note &&
      html(
        "p",
        { class: "warning" },
        `${system.flag_note} `,
        button("Show", () => showSegments(number, { show: "flagged" }), {
          class: "link",
          "aria-label": `Show the flagged segments of ${system.name}`,
        }),
      ),
    ...warnings.map((warning) => (warning ? html("p", { class: "warning" }, warning) : null)),
  );
}

export function warningSection() {
  const { warnings } = summary;
  if (!warnings.length) {
    return null;
  }
  const items = warnings.map((warning) => {
    const [first, ...rest] = warning.split("\n");
    const more = rest.length > 0 && html("pre", {}, rest.join("\n"));
    return html("li", {}, more ? html("details", {}, html("summary", {}, first), more) : first);
  });
  return html(
    "section",
    { id: "warnings" },
    html("h2", {}, counted(warnings.length, "warning")),
    filled(html("ul"), {}, items),
  );
}

/** @param {string} text has commands between backticks */
function trustNote(text) {
  const parts = text
    .split(/`(orthofold \w+)`/)
    .map((part, at) => (at % 2 ? html("code", {}, part) : part));
  return html("p", { class: "passage trust" }, ...parts);
}

export function headlineSection() {
  const { cer_leads: cerLeads, own_script: ownScript, held_out: heldOut } = summary.notes;
  const lost = summary.reference.unmapped.total;
  return html(
    "section",
    { id: "headline", class: "bare" },
    html("h2", { class: "unseen" }, "Headline"),
    html("div", { class: "cards" }, ...summary.systems.map(systemCard)),
    ...[cerLeads, ownScript, heldOut].map((text) => text && trustNote(text)),
    lost > 0 &&
      html(
        "p",
        { class: "warning" },
        `The reference has ${counted(lost, "unmapped character")}, which may have changed its words.`,
      ),
    note("Rates are pooled over all segments. ", summary.notes.intervals),
  );
}
