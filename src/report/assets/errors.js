// Confusions, unmapped characters, and the words that folding merges.
import { headline, summary } from "./data.js";
import {
  button,
  confusedPair,
  disclosure,
  html,
  isolated,
  note,
  picker,
  refill,
  section,
  table,
  visible,
} from "./dom.js";
import { count } from "./format.js";
import { chosenSystem, systemLabel, systemPicker } from "./names.js";
import { showSegments } from "./segments.js";
/** @import {Confusion, LostCharacter} from "./data.js" */

const CONFUSIONS_AT_FIRST = 10;
const ROWS_LISTED = 100;

/**
 * @param {string} title
 * @param {string} edit
 * @param {number} total
 * @param {Confusion[]} confusions
 * @param {number} most the count whose bar fills the row
 * @param {string} unit
 */
function confusionList(title, edit, total, confusions, most, unit) {
  const items = confusions.map(([ref, hyp, times]) =>
    html(
      "li",
      { style: `--share: ${(100 * times) / most}%` },
      button(
        confusedPair(ref, hyp),
        () => showSegments(chosenSystem(), { unit, ref: ref || null, hyp: hyp || null }),
        { class: "link", title: "Show these segments" },
      ),
      html("span", { class: "number" }, count(times)),
    ),
  );
  return html(
    "div",
    { class: `confusions edit-${edit}` },
    html("h3", {}, title, html("span", { class: "total" }, count(total))),
    items.length ? html("ol", {}, ...items) : note("None."),
  );
}

export function confusionSection() {
  const view = { ofWords: true, all: false };
  const lists = html("div", { class: "columns" });
  const more = button("", () => {
    view.all = !view.all;
    update();
    // A longer list pushes this button out of sight, so the focus goes to the first of what is new.
    const added = lists.querySelector(`li:nth-child(${CONFUSIONS_AT_FIRST + 1}) button`);
    const focused = added instanceof HTMLElement ? added : more;
    focused.focus({ preventScroll: true });
    focused.scrollIntoView({ block: "nearest" });
  });
  const update = () => {
    const system = summary.systems[chosenSystem()];
    const unit = view.ofWords ? "words" : "chars";
    const { sub, del, ins } = headline(system)[unit];
    const all = system.confusions[unit];
    const kinds = [
      all.filter(([from, to]) => from && to),
      all.filter(([, to]) => !to),
      all.filter(([from]) => !from),
    ];
    refill(
      lists,
      ["Substitutions", "Deletions", "Insertions"].map((title, at) =>
        confusionList(
          title,
          "sdi"[at],
          [sub, del, ins][at],
          kinds[at].slice(0, view.all ? Infinity : CONFUSIONS_AT_FIRST),
          all[0]?.[2],
          unit,
        ),
      ),
    );
    more.textContent = view.all ? "Show fewer" : "Show more";
    more.hidden = kinds.every(({ length }) => length <= CONFUSIONS_AT_FIRST);
  };
  const unit = picker("Unit", ["words", "characters"], (index) => {
    view.ofWords = index === 0;
    update();
  });
  update();
  return section(
    "confusions",
    "Confusions",
    [systemPicker("confusions", update), unit.element],
    lists,
    html(
      "div",
      { class: "figure-foot" },
      note(
        "The commonest errors at the last stage, as " +
          "reference → hypothesis. confusions.csv has all.",
      ),
      more,
    ),
  );
}

/**
 * @param {LostCharacter} lost
 * @param {number} system less than 0 for the reference
 */
function lostRow(lost, system) {
  const codepoint = parseInt(lost.codepoint.slice(2), 16);
  const show = () =>
    system < 0
      ? showSegments(chosenSystem(), { "ref-unmapped": lost.codepoint.slice(2) })
      : showSegments(system, { unmapped: lost.codepoint.slice(2) });
  return [
    system < 0 ? "Reference" : systemLabel(system),
    html("span", { class: "glyph" }, visible(String.fromCodePoint(codepoint))),
    count(lost.count),
    button(count(lost.segments), show, { class: "link", title: "Show these segments" }),
    lost.codepoint,
    html("span", { class: "long" }, lost.name),
    lost.script,
    html("span", { class: "long" }, isolated(lost.example)),
  ];
}

function mergeParts() {
  const { merges } = summary.reference;
  if (!merges?.groups) {
    return [];
  }
  const rows = merges.list
    .slice(0, ROWS_LISTED)
    .map(({ folded, words }) => [
      isolated(folded),
      html(
        "span",
        { class: "long" },
        ...words.flatMap((word, at) => [
          at ? ", " : "",
          isolated(word.text),
          ` (${count(word.count)})`,
        ]),
      ),
    ]);
  return [
    html("h3", {}, "What folding hides"),
    html("p", {}, summary.notes.merges),
    disclosure(
      rows.length < merges.groups ? `The first ${rows.length} merges` : "The merges",
      table(["Folded", "Words"], rows),
    ),
  ];
}

export function unmappedSection() {
  const logs = [summary.reference.unmapped, ...summary.systems.map(({ unmapped }) => unmapped)];
  const rows = logs.flatMap(({ chars }, at) =>
    chars.slice(0, ROWS_LISTED).map((lost) => lostRow(lost, at - 1)),
  );
  const cut = logs.some(({ chars }) => chars.length > ROWS_LISTED);
  return section(
    "unmapped",
    "Unmapped characters",
    [],
    rows.length > 0 &&
      table(
        ["Side", "Character", ">Count", ">Segments", "Code point", "Name", "Script", "Example"],
        rows,
      ),
    note(
      rows.length ? "No table converts, keeps or deletes these on purpose." : "There are none.",
      cut && ` These are each side's ${ROWS_LISTED} commonest; unmapped.csv has all.`,
    ),
    ...mergeParts(),
  );
}
