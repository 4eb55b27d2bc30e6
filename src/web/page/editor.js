// Working through a sheet's rows: hearing a segment, and correcting its draft.
import { button, html, isolated, note, refill } from "../../report/assets/dom.js";
import { partsOf } from "../messages.js";
import { storeSheet } from "./sheets.js";
import { allFiles, work } from "./work.js";
/** @import {Row, Sheet} from "./sheets.js" */

const LETTERS_IN_A_LINE = 60;
const RIGHT_TO_LEFT =
  /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/**
 * Plays a row's clip, and says in `message` if it cannot.
 * @param {HTMLAudioElement} audio
 * @param {Row} row
 * @param {HTMLElement} message
 */
function play(audio, { clip }, message) {
  const file = clip && allFiles().get(partsOf(clip.file).slice(1).join("/"));
  URL.revokeObjectURL(audio.src.split("#")[0]);
  audio.pause();
  message.textContent =
    work.audio && !file ? "No recording is named after this segment or its recording." : "";
  if (clip && file) {
    const source = (audio.src = `${URL.createObjectURL(file)}#t=${clip.start}`);
    // The browser tells the time only four times a second, which would let the next word be heard.
    const stopAtEnd = () => {
      const left = (clip.end ?? Infinity) - audio.currentTime;
      if (audio.src === source && !audio.paused) {
        void (left < 0.005 ? audio.pause() : setTimeout(stopAtEnd, 1000 * Math.min(left, 1)));
      }
    };
    audio.play().then(stopAtEnd, ({ name }) => {
      if (name === "NotSupportedError") {
        message.textContent = `This browser cannot play ${clip.file}. Convert it to 16-bit WAV or FLAC.`;
      }
    });
  }
}

function keyHelp() {
  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  return note(
    key("Enter"),
    " done, next · ",
    key("Page Up"),
    " ",
    key("Page Down"),
    " move",
    work.audio && html("span", {}, " · ", key("Ctrl+Enter"), " hear again"),
  );
}

export class Editor {
  #audio = html("audio");
  #place = html("span", { class: "caption" });
  #reference = html("p", { id: "sample-reference", class: "spoken", dir: "auto" });
  #field = html("textarea", {
    id: "sample-text",
    class: "spoken",
    rows: 2,
    spellcheck: "false",
    "aria-describedby": "sample-reference",
  });
  #message = html("p", { class: "note", role: "status" });
  #at;
  #sheet;
  #afterRow;

  /**
   * @param {Sheet} sheet
   * @param {() => void} afterRow is called when a row's text has changed
   */
  constructor(sheet, afterRow) {
    this.#sheet = sheet;
    this.#afterRow = afterRow;
    const firstOpen = sheet.rows.findIndex((row) => !row.text || row.unfinished !== undefined);
    this.#at = firstOpen < 0 ? sheet.rows.length - 1 : firstOpen;
    // An empty draft has no direction of its own.
    this.#field.dir = sheet.rows.some((row) => RIGHT_TO_LEFT.test(row.draft + row.text))
      ? "rtl"
      : "auto";
    this.#field.addEventListener("input", () => {
      this.#row.unfinished = this.#field.value;
      this.#store();
    });
    this.#field.addEventListener("keydown", (event) => this.#onKey(event));
    this.element = html(
      "section",
      { class: "stack" },
      this.#place,
      html("div", {}, html("span", { class: "caption" }, "Your transcript"), this.#reference),
      html(
        "label",
        {},
        html("span", { class: "caption" }, "Correct the recogniser's draft until it says the same"),
        this.#field,
      ),
      html(
        "div",
        { class: "actions" },
        button("Done, next", () => this.#move(1, true), { class: "primary" }),
        button("Back", () => this.#move(-1)),
        work.audio && button("Hear it", () => play(this.#audio, this.#row, this.#message)),
        keyHelp(),
      ),
      this.#message,
      this.#audio,
    );
  }

  get #row() {
    return this.#sheet.rows[this.#at];
  }

  async #store() {
    if (!(await storeSheet(this.#sheet))) {
      this.#message.textContent =
        "This browser will not keep your work. Save the sheet before you close the page.";
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = { Enter: 1, PageDown: 1, PageUp: -1 }[event.key];
    if (step && !event.isComposing) {
      event.preventDefault();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        play(this.#audio, this.#row, this.#message);
      } else if (!(event.repeat && event.key === "Enter")) {
        this.#move(step, event.key === "Enter");
      }
    }
  }

  /**
   * Makes the field's text the row's, if it was edited or `isConfirmed`. An untouched draft is not checked.
   * @param {boolean} isConfirmed
   */
  finishRow(isConfirmed = false) {
    const row = this.#row;
    if (isConfirmed || row.unfinished !== undefined) {
      row.text = this.#field.value.replace(/\s+/g, " ").trim();
      delete row.unfinished;
      this.#store();
      this.#afterRow();
    }
  }

  /**
   * @param {number} step
   * @param {boolean} isConfirmed
   */
  #move(step, isConfirmed = false) {
    if (isConfirmed && !this.#field.value.trim()) {
      this.#message.textContent = "Write what was said, or [silence] if nothing was.";
      return;
    }
    this.finishRow(isConfirmed);
    const next = this.#at + step;
    this.#at = this.#sheet.rows[next] ? next : this.#at;
    this.show(this.#at === next);
    if (next === this.#sheet.rows.length) {
      this.#message.textContent = "That was the last segment of this sheet.";
    }
  }

  /** @param {boolean} isHeard */
  show(isHeard = false) {
    const row = this.#row;
    const place = `Segment ${this.#at + 1} of ${this.#sheet.rows.length} · `;
    refill(this.#place, [place, isolated(row.id), row.text && " · done"]);
    this.#reference.textContent = row.reference;
    this.#field.value = row.unfinished ?? (row.text || row.draft);
    this.#field.rows = 2 + Math.floor(this.#field.value.length / LETTERS_IN_A_LINE);
    this.#field.focus();
    if (isHeard) {
      play(this.#audio, row, this.#message);
      this.#store();
    }
  }
}
