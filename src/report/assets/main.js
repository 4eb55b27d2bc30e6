// Puts the page together.
import { go, onArrival } from "./address.js";
import { stopButton } from "./audio.js";
import { summary } from "./data.js";
import { html, isolated } from "./dom.js";
import { confusionSection, unmappedSection } from "./errors.js";
import { count, decimal } from "./format.js";
import { groupSections } from "./groups.js";
import { lengthSection } from "./lengths.js";
import { headlineSection, warningSection } from "./overview.js";
import { passageSection } from "./passages.js";
import { revealOpenSegment, segmentSection } from "./segments.js";
import { stagesSection } from "./stages.js";

/** @type {Record<string, string>} */
const SHORT_TITLES = { stages: "Stages", references: "References", denominator: "Denominator" };

/** @param {number} seconds */
function audioLength(seconds) {
  return seconds < 3600 ? `${decimal(seconds / 60, 1)} min` : `${decimal(seconds / 3600, 1)} h`;
}

/**
 * @param {string} look
 * @param {(string | false)[][]} facts those whose value is false are left out
 */
function factList(look, facts) {
  return html(
    "dl",
    { class: look },
    ...facts.map(
      ([name, value]) =>
        value && html("div", {}, html("dt", {}, name), html("dd", {}, isolated(value))),
    ),
  );
}

function referenceFacts() {
  const { reference, profile, groupings } = summary;
  const speakers = groupings.find(({ column }) => column === "speaker");
  return factList("facts", [
    ["Segments", count(reference.segments)],
    ["Left out", reference.excluded > 0 && count(reference.excluded)],
    ["Words", count(reference.words)],
    ["Speakers", speakers ? count(speakers.names.filter(Boolean).length) : false],
    ["Audio", reference.duration ? audioLength(reference.duration) : false],
    ["Profile", profile.id],
  ]);
}

/** Paper cannot be clicked, so what is folded away is opened while printing. */
function openForPrinting() {
  const closed = [...document.querySelectorAll("details")].filter((details) => !details.open);
  const setOpen = (/** @type {boolean} */ open) =>
    closed.forEach((details) => details.toggleAttribute("open", open));
  setOpen(true);
  window.addEventListener("afterprint", () => setOpen(false), { once: true });
}

/**
 * Going to a section keeps the rest of the address.
 * @param {HTMLElement} target
 */
function contentsLink(target) {
  const title = SHORT_TITLES[target.id] ?? target.querySelector("h2")?.textContent ?? "";
  const link = html("a", { href: `#${target.id}` }, title);
  link.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      go({}, { section: target.id });
      target.tabIndex = -1;
      target.focus({ preventScroll: true });
      target.scrollIntoView();
    }
  });
  return link;
}

const pageSections = [
  warningSection(),
  headlineSection(),
  stagesSection(),
  passageSection("denominator"),
  passageSection("references"),
  passageSection("comparison"),
  ...groupSections(),
  lengthSection(),
  confusionSection(),
  unmappedSection(),
  segmentSection(),
].filter((element) => element !== null);

document.title = `${summary.systems.map(({ name }) => name).join(", ")} · ${document.title}`;
document.getElementById("masthead")?.append(referenceFacts());
document.getElementById("sections")?.append(...pageSections);
document
  .getElementById("contents")
  ?.append(html("div", {}, ...pageSections.map(contentsLink)), stopButton);
document.getElementById("colophon")?.append(
  factList("identity", [
    ["Signature", summary.signature],
    ["Reference SHA-256", summary.reference.sha256],
    ["Made by", `orthofold ${summary.version}`],
  ]),
);
window.addEventListener("beforeprint", openForPrinting);
// The charts take their height in a microtask, and only then is it known where anything is.
queueMicrotask(() =>
  onArrival((name) => {
    if (name !== "segments" || !revealOpenSegment()) {
      pageSections.find(({ id }) => id === name)?.scrollIntoView();
    }
  }),
);
