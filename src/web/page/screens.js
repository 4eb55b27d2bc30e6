// The steps along the top, and going from one screen to another.
import { button, enable, html, refill } from "../../report/assets/dom.js";
import { Stopped, onCancel, stopAll, workingBar } from "./engine.js";
import { problemOf } from "./questions.js";
import { unlockSheets } from "./store.js";
import { watch, work } from "./work.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {(place: HTMLElement) => void | Promise<void>} show fills a new, empty element
 */

/** @type {Map<string, Screen & {tab: HTMLButtonElement}>} */
const screens = new Map();
let current = "files";

const hasFiles = () => Boolean(work.reference && work.outputs.length);

function showTabs() {
  screens.forEach(({ tab }, name) => {
    enable(tab, name === "files" || hasFiles());
    tab.setAttribute("aria-current", name === current ? "step" : "false");
  });
}

/**
 * Shows a screen afresh, and stops what the last one was doing.
 * @param {string} name
 */
export async function go(name) {
  if (name !== "files" && !hasFiles()) {
    return;
  }
  stopAll();
  current = document.body.dataset.screen = name;
  showTabs();
  const place = html("div", { id: `${name}-screen` });
  const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
  const hadFocus = main.contains(document.activeElement);
  refill(main, [place]);
  if (hadFocus) {
    screens.get(name)?.tab.focus({ preventScroll: true });
  }
  // No result may be computed without the sheet that belongs to it.
  await unlockSheets();
  if (place.isConnected) {
    await guarded(place, async () => screens.get(name)?.show(place));
  }
}

/**
 * Does some work for a screen. A fault is shown there, and being stopped is none.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} task
 */
export async function guarded(place, task) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Stopped)) {
      place.append(problemOf(error));
    }
  }
}

/** @param {Record<string, Screen>} all by name, in their order */
export function startScreens(all) {
  for (const [name, screen] of Object.entries(all)) {
    screens.set(name, { ...screen, tab: button(screen.title, () => go(name)) });
  }
  const tabs = [...screens.values()].map(({ tab }) => tab);
  document.getElementById("steps")?.append(html("div", { class: "tabs" }, ...tabs), workingBar);
  watch(showTabs);
  onCancel(() => {
    const again = button("Start again", () => go(current));
    const message = html(
      "p",
      { class: "actions", role: "status" },
      "Cancelled. Nothing that you gave or typed is lost.",
      again,
    );
    document.querySelector("#screen > div")?.prepend(message);
    again.focus();
  });
  go(current);
}
