// Confusions, unmapped characters, and the words that folding merges.
import { columnsOf, headline, summary } from "./data.js";
import {
  button,
  chooseSystem,
  chosen,
  disclosure,
  html,
  isolated,
  note,
  picker,
  refill,
  section,
  systemPicker,
  table,
} from "./dom.js";
import { count, counted } from "./format.js";
import { systemLabel } from "./overview.js";
import { showSegments } from "./segments.js";
/** @import {Confusion, LostCharacter} from "./data.js" */

const CONFUSIONS_AT_FIRST = 10;
const ROWS_LISTED = 100;

/**
 * A character in a form that can be seen alone.
 * @param {string} text
 */
function visible(text) {
  if (/^[\p{C}\p{Z}]$/u.test(text)) {
    const number = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return html("i", {}, text === " " ? "space" : `U+${number}`);
  }
  return isolated(/^\p{M}/u.test(text) ? `◌${text}` : text);
}

/** @param {Confusion} confusion */
function confusedPair([reference, hypothesis]) {
  return html(
    "span",
    { class: "confused" },
    reference && visible(reference),
    reference && hypothesis && html("span", { class: "arrow" }, " → "),
    hypothesis && visible(hypothesis),
  );
}

/** @param {Confusion} confusion */
function showConfused(confusion) {
  const [reference, hypothesis] = confusion;
  const kind = !reference ? "insertion" : !hypothesis ? "deletion" : "substitution";
  showSegments(
    [`the ${kind} `, confusedPair(confusion)],
    (_, result) =>
      result.reference.includes(reference) &&
      result.ownWords.includes(hypothesis) &&
      columnsOf(result).some(
        (column) =>
          column.edit && column.reference === reference && column.hypothesis === hypothesis,
      ),
  );
}

/**
 * @param {string} title
 * @param {string} edit
 * @param {number} total
 * @param {Confusion[]} confusions
 * @param {number} most the count whose bar fills the row
 * @param {boolean} linked
 */
function confusionList(title, edit, total, confusions, most, linked) {
  const items = confusions.map((confusion) =>
    html(
      "li",
      { style: `--share: ${(100 * confusion[2]) / most}%` },
      linked
        ? button(confusedPair(confusion), () => showConfused(confusion), {
            class: "link",
            title: "Show these segments",
          })
        : confusedPair(confusion),
      html("span", { class: "number" }, count(confusion[2])),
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
  });
  const update = () => {
    const system = summary.systems[chosen.system];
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
          view.ofWords,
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
    [systemPicker(update), unit.element],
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
  const show = () => {
    chooseSystem(system);
    showSegments([`the unmapped ${lost.codepoint}`], (_, result) =>
      result.lost.includes(codepoint),
    );
  };
  return [
    system < 0 ? "Reference" : systemLabel(system),
    html("span", { class: "glyph" }, visible(String.fromCodePoint(codepoint))),
    count(lost.count),
    system < 0
      ? count(lost.segments)
      : button(count(lost.segments), show, { class: "link", title: "Show these segments" }),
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
