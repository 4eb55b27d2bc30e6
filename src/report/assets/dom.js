// Building the page. Strings only ever become text nodes and attribute values, never markup.
import { codepointName } from "./format.js";

/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) {
      element.append(child);
    }
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, children) {
  element.replaceChildren();
  filled(element, {}, children);
}

/**
 * Users' text, with a direction of its own that cannot reorder its neighbours.
 * @param {string} text
 */
export function isolated(text) {
  return html("bdi", {}, text);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/**
 * @param {Child} label
 * @param {() => void} act
 * @param {Record<string, string>} attributes
 */
export function button(label, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {(index: number) => void} change
 */
export function picker(label, options, change) {
  const select = filled(
    html("select"),
    { "aria-label": label },
    options.map((option) => html("option", {}, option)),
  );
  select.addEventListener("change", () => change(select.selectedIndex));
  const element = html("label", { class: "picker" }, html("span", {}, label), select);
  element.hidden = options.length < 2;
  return { element, select };
}

/**
 * A button that keeps the focus when there is nothing left for it to do, as a disabled one does not.
 * @param {HTMLButtonElement} element
 * @param {boolean} isAble
 */
export function enable(element, isAble) {
  element.setAttribute("aria-disabled", String(!isAble));
}

/**
 * A character in a form that can be seen alone.
 * @param {string} text
 */
export function visible(text) {
  if (/^[\p{C}\p{Z}]$/u.test(text)) {
    return html("i", {}, text === " " ? "space" : codepointName(text.codePointAt(0) ?? 0));
  }
  return isolated(/^\p{M}/u.test(text) ? `◌${text}` : text);
}

/**
 * @param {string} reference
 * @param {string} hypothesis
 */
export function confusedPair(reference, hypothesis) {
  return html(
    "span",
    { class: "confused" },
    reference && visible(reference),
    reference && hypothesis && html("span", { class: "arrow" }, " → "),
    hypothesis && visible(hypothesis),
  );
}

/**
 * `>` before a title aligns its column to the right. A column with nothing in it is left out.
 * @param {string[]} titles
 * @param {Child[][]} rows
 */
export function table(titles, rows) {
  const used = titles.map((_, column) => column).filter((at) => rows.some((row) => row[at]));
  const look = (/** @type {number} */ at) => ({ class: titles[at][0] === ">" ? "number" : "" });
  const head = used.map((at) =>
    html("th", { scope: "col", ...look(at) }, titles[at].replace(/^>/, "")),
  );
  const body = rows.map((row) =>
    html("tr", {}, ...used.map((at) => html("td", look(at), row[at]))),
  );
  return html(
    "div",
    { class: "scroller", tabindex: 0 },
    html("table", {}, html("thead", {}, html("tr", {}, ...head)), filled(html("tbody"), {}, body)),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function disclosure(title, ...children) {
  return html("details", {}, html("summary", {}, title), ...children);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} controls
 * @param {Child[]} children
 */
export function section(id, title, controls, ...children) {
  const head = html(
    "div",
    { class: "section-head" },
    html("h2", {}, title),
    html("div", { class: "controls" }, ...controls),
  );
  return html("section", { id }, head, ...children);
}
