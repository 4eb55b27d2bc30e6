// The first screen: the user's files, how each was read, and the answers so far.
import { button, enable, html, isolated, note, refill } from "../../report/assets/dom.js";
import { counted } from "../../report/assets/format.js";
import { Stopped, run } from "./engine.js";
import { optionForm, showOptionValues } from "./options.js";
import { acceptDrops, chooser, isFolder } from "./picking.js";
import { answerList, problem, problemOf, question, warningList } from "./questions.js";
import { go } from "./screens.js";
import { keptSheetList } from "./sheets.js";
import { unlockSheets } from "./store.js";
import { isFrozen, sharingFiles, takeAudio, takeExample, takeOutputs } from "./taking.js";
import { takeProfile, takeReference } from "./taking.js";
import { changed, forgetOption, jobFor, outputsAreParts, systems, work } from "./work.js";
/** @import {Source} from "./picking.js" */

const SHOWN_SEGMENTS = 2;

/**
 * Shows what the program finds in a transcript, or what it must ask first.
 * @param {HTMLElement} place
 * @param {Source} source
 * @param {"ref" | "hyp"} side
 */
async function showReading(place, source, side) {
  const frozen = side === "ref" && isFrozen(source);
  const job = jobFor(frozen ? "verify" : "inspect", [source], { side, audio: null });
  const { result, refusal, warnings } = await run("Reading", job);
  if (refusal) {
    refill(place, [refusal.choices.length ? question(refusal, changed) : problem(refusal)]);
    return;
  }
  const { segments, words } = frozen ? result.reference : result;
  /** @type {{text: string}[]} */
  const samples = result.samples ?? [];
  const reading = frozen
    ? `A frozen reference, with the profile ${result.profile.id}`
    : `Read as ${result.reading}`;
  refill(place, [
    note(isolated(reading), `: ${counted(segments, "segment")}, ${counted(words, "word")}.`),
    ...samples
      .slice(0, SHOWN_SEGMENTS)
      .map(({ text }) => html("p", { class: "excerpt", dir: "auto" }, text)),
    ...warningList(warnings),
  ]);
}

/**
 * @param {Source} source
 * @param {() => void} remove
 * @param {"ref" | "hyp"} [side] of a transcript
 */
function sourceCard(source, remove, side) {
  const reading = html("div", { class: "stack source-reading" });
  if (side) {
    showReading(reading, source, side).catch((error) =>
      refill(reading, [error instanceof Stopped ? note("Not read yet.") : problemOf(error)]),
    );
  }
  const size = isFolder(source) && ` (${counted(source.files.size, "file")})`;
  const removal = () => {
    remove();
    changed();
  };
  const head = html(
    "div",
    { class: "actions" },
    html("b", {}, isolated(source.name), size),
    button("Remove", removal, { "aria-label": `Remove ${source.name}` }),
  );
  return html("div", { class: "source stack" }, head, reading);
}

function partsSwitch() {
  const box = html("input", { type: "checkbox", id: "parts" });
  box.checked = outputsAreParts();
  box.addEventListener("change", () => {
    work.areParts = box.checked;
    changed();
    document.getElementById("parts")?.focus();
  });
  return html(
    "label",
    {},
    box,
    " These files are all from one recogniser, such as one for each recording",
  );
}

function outputCards() {
  const cards = systems().map((source) => {
    const remove = () => {
      work.outputs = work.outputs.includes(source)
        ? work.outputs.filter((one) => one !== source)
        : [];
      work.areParts = work.outputs.length > 1 ? work.areParts : null;
    };
    return sourceCard(source, remove, "hyp");
  });
  return [...(work.outputs.length > 1 ? [partsSwitch()] : []), ...cards];
}

/**
 * @typedef {object} Zone a place for files
 * @property {string} id
 * @property {string} title
 * @property {string} hint
 * @property {boolean} [isOptional]
 * @property {(sources: Source[]) => void} take
 * @property {() => HTMLElement[]} cards show what it has
 */

/** @type {Zone[]} */
const ZONES = [
  {
    id: "reference",
    title: "Your transcript",
    hint: "The reference, which is taken to be right: from ELAN, Praat, FLEx, a spreadsheet or Word, or one that you saved here.",
    take: takeReference,
    cards: () =>
      work.reference ? [sourceCard(work.reference, () => (work.reference = null), "ref")] : [],
  },
  {
    id: "outputs",
    title: "What the recogniser wrote",
    hint: "Its file or folder, just as it came. Add several to compare recognisers. If one file holds both texts, add it here too.",
    take: takeOutputs,
    cards: outputCards,
  },
  {
    id: "audio",
    title: "Recordings",
    hint: "To hear each segment. They must be named after the recordings or the segments' ids.",
    isOptional: true,
    take: takeAudio,
    cards: () => (work.audio ? [sourceCard(work.audio, () => (work.audio = null))] : []),
  },
  {
    id: "profile",
    title: "A profile of your own",
    hint: "Spelling rules that you saved or learned before. Without one, the page offers those it has.",
    isOptional: true,
    take: takeProfile,
    cards: () =>
      (work.optionFiles.get("profile") ?? []).map((one) =>
        sourceCard(one, () => forgetOption("profile")),
      ),
  },
];

/** @param {Zone} zone */
function zoneElement({ id, title, hint, isOptional, take, cards }) {
  const list = html("div", { class: "stack" });
  /** @param {Promise<Source[]>} picked */
  const receive = async (picked) => {
    try {
      const sources = await picked;
      if (!sources.length) {
        throw new Error(
          "There is no file in that. Drop or choose files, or a folder that has some.",
        );
      }
      take(await Promise.all(sources.map(sharingFiles)));
      changed();
    } catch (error) {
      list.querySelector(":scope > .problem")?.remove();
      list.prepend(problemOf(error));
    }
  };
  const element = html(
    "section",
    { id, class: "zone stack", "aria-label": title },
    html("h3", {}, title, isOptional ? html("small", {}, " (optional)") : null),
    note(hint),
    html(
      "div",
      { class: "actions" },
      chooser("Choose files", "files", receive),
      chooser("Choose a folder", "folder", receive),
      note("or drop them here"),
    ),
    list,
  );
  acceptDrops(element, receive);
  return { element, update: () => refill(list, cards()) };
}

export function filesScreen() {
  const zones = ZONES.map(zoneElement);
  const [answers, kept] = [html("div"), html("div")];
  const hint = note();
  const example = button("Try the example", takeExample);
  const start = button("Score", () => go("result"), { class: "primary" });
  const element = html(
    "div",
    { class: "stack" },
    html("h2", {}, "Add your files"),
    html("div", { class: "zones" }, ...zones.map((zone) => zone.element)),
    html("div", { class: "actions start" }, start, example, hint),
    html("section", { class: "stack" }, html("div", {}, answers, kept), optionForm()),
  );
  const update = () => {
    const isReady = Boolean(work.reference && work.outputs.length);
    const hadFocus = element.contains(document.activeElement);
    zones.forEach((zone) => zone.update());
    enable(start, isReady);
    example.hidden = Boolean(work.reference || work.outputs.length);
    hint.textContent = isReady
      ? ""
      : example.hidden
        ? "Both your transcript and the recogniser's are needed."
        : "The example is a few Central Kurdish sentences that a language model wrote.";
    const lines = answerList(changed);
    refill(answers, [lines.length > 0 && html("h3", {}, "Your answers"), ...lines]);
    refill(kept, [keptSheetList(changed)]);
    unlockSheets().then(() => refill(kept, [keptSheetList(changed)]));
    showOptionValues();
    // Whatever had the focus may be gone.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (hadFocus && (!element.contains(focused) || focused.hidden)) {
      start.focus({ preventScroll: true });
    }
  };
  return { element, update };
}
