// Starts the offline page.
import { note, refill } from "../../report/assets/dom.js";
import { startWorker } from "./engine.js";
import { filesScreen } from "./files.js";
import { showLetters } from "./letters.js";
import { problemOf } from "./questions.js";
import { showResult } from "./result.js";
import { showSample } from "./sample.js";
import { hasUnsavedRules, showSaving } from "./saving.js";
import { go, startScreens } from "./screens.js";
import { isAllStored, unlockSheets } from "./store.js";
import { watch, work } from "./work.js";

// A file that is dropped beside its place would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => event.preventDefault());
}
window.addEventListener("beforeunload", (event) => {
  if (!isAllStored() || hasUnsavedRules()) {
    event.preventDefault();
  }
});

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
refill(screen, [note("Starting…")]);
try {
  work.optionTable = await startWorker();
  const files = filesScreen();
  watch(() => files.element.isConnected && files.update());
  startScreens({
    files: {
      title: "Files",
      show(place) {
        place.append(files.element);
        files.update();
      },
    },
    result: { title: "Result", show: showResult },
    letters: { title: "Unmapped characters", show: showLetters },
    check: { title: "Check a sample", show: (place) => showSample(place, "checked") },
    teach: { title: "Teach your spelling", show: (place) => showSample(place, "pairs") },
    save: { title: "Save", show: showSaving },
  });
  // Another tab has typed into a sheet, which this one must not then write over.
  window.addEventListener("storage", () => {
    unlockSheets().then(() => (work.scored = null));
    if (document.querySelector(".checking")) {
      go("files");
    }
  });
} catch (error) {
  const needed = "This page cannot start in this browser. Try a recent Chrome, Edge or Firefox.";
  refill(screen, [problemOf(`${needed}\n${error}`)]);
}
