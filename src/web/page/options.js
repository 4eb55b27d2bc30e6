// The form of further options, made from the library's table of them.
import { disclosure, html, note, refill } from "../../report/assets/dom.js";
import { run } from "./engine.js";
import { chooser } from "./picking.js";
import { problemOf } from "./questions.js";
import { sharingFiles } from "./taking.js";
import { changed, setOption, withFreeName, work } from "./work.js";
/** @import {Option} from "../messages.js" */

/** The page sets these itself, or they are about a terminal. */
const MANAGED =
  /^(out|csv|json|style|full|color|replace|export|audio|threads|no-text|max-wer|max-unmapped)$/;

/** @type {(() => void)[]} each shows an option's present value in its field */
const updates = [];
const shipped = {
  profile: html("datalist", { id: "profiles" }),
  markup: html("datalist", { id: "markups" }),
};

/** Offers the newest version of each shipped profile and set of conventions. */
async function listShipped() {
  const job = { command: "tables", arguments: ["list"], options: [], files: new Map() };
  /** @type {{id: string, kind: string, description: string}[]} */
  const files = (await run("Listing the profiles", job)).result?.files ?? [];
  for (const [kind, list] of Object.entries(shipped)) {
    const own = files.filter((file) => file.kind === kind && !file.id.startsWith("own-script"));
    const newest = new Map(own.map(({ id, description }) => [id.split("@")[0], description]));
    refill(
      list,
      [...newest].map(([value, description]) => html("option", { value }, description)),
    );
  }
}

/** @param {Option} option */
function fieldFor({ name, value, takes, repeats }) {
  const id = `option-${name}`;
  if (takes === "switch") {
    return html("input", { id, type: "checkbox" });
  }
  // Choices are in lower case, and placeholders such as FILE are not.
  if (/^[a-z]/.test(value)) {
    return html(
      "select",
      { id },
      ...["", ...value.split("|")].map((one) => html("option", {}, one)),
    );
  }
  const placeholder = value.toLowerCase() + (repeats ? ", one on each line" : "");
  return repeats
    ? html("textarea", { id, rows: 1, placeholder, dir: "auto" })
    : html("input", { id, type: "text", placeholder, dir: "auto", list: `${name}s` });
}

/**
 * @param {Option} option
 * @param {HTMLElement} row
 */
function fileChooser({ name, repeats }, row) {
  return chooser("File…", repeats ? "files" : "file", async (picked) => {
    try {
      const given = await Promise.all((await picked).map(sharingFiles));
      setOption(name, []);
      const sources = given.map(withFreeName);
      setOption(
        name,
        sources.map((source) => source.name),
        sources,
      );
      changed();
    } catch (error) {
      row.after(problemOf(error));
    }
  });
}

/** @param {Option} option */
function optionRow(option) {
  const field = fieldFor(option);
  const isBox = field instanceof HTMLInputElement && field.type === "checkbox";
  const cell = html("div", { class: "actions" }, field);
  const label = html("label", { for: field.id }, option.name);
  const row = html("div", { class: "option" }, label, cell, html("span", {}, option.help));
  if (option.takes === "path" && option.name !== "profile") {
    cell.append(fileChooser(option, row));
  }
  field.addEventListener("change", () => {
    const typed = field.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    setOption(
      option.name,
      !isBox ? typed : field.checked ? [""] : [],
      work.optionFiles.get(option.name),
    );
    changed();
  });
  updates.push(() => {
    const values = work.options.get(option.name);
    Object.assign(
      field,
      isBox ? { checked: Boolean(values) } : { value: values?.join("\n") ?? "" },
    );
  });
  return row;
}

export function showOptionValues() {
  updates.forEach((update) => update());
}

export function optionForm() {
  const options = work.optionTable.score.filter(({ name }) => !MANAGED.test(name));
  const groups = [...new Set(options.map(({ group }) => group))].flatMap((title) => [
    html("h4", {}, title),
    ...options.filter(({ group }) => group === title).map(optionRow),
  ]);
  const intro = note("Most work needs none of these. The manual describes each under its name.");
  const form = disclosure(
    "Further options",
    html("div", { class: "options" }, intro, ...groups),
    ...Object.values(shipped),
  );
  form.addEventListener("toggle", () => {
    if (form.open && !shipped.profile.childElementCount) {
      listShipped().catch(() => {}); // If it is stopped, the names can still be typed.
    }
  });
  return form;
}
