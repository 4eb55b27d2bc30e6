// Playing a segment's stretch of its audio file, which stays where it is.
import { clipRows } from "./data.js";
import { button, html, isolated, refill } from "./dom.js";
/** @import {Segment} from "./data.js" */

let lastUrl = "";
const CLIPS = clipRows?.map(
  (row) =>
    row && {
      url: (lastUrl = row[0] || lastUrl),
      start: row[1] / 1000,
      end: (row[2] ?? Infinity) / 1000,
    },
);

export const hasAudio = CLIPS !== undefined;

/** @type {{segment: Segment, audio: HTMLAudioElement, timer: number} | null} */
let playing = null;
/** @type {Map<Segment, (problem?: string) => void>} redraws the latest button of each segment */
const playButtons = new Map();

/** @param {string} [problem] */
function stopPlaying(problem) {
  if (playing) {
    const { segment, audio, timer } = playing;
    playing = null;
    clearTimeout(timer);
    audio.pause();
    audio.remove();
    URL.revokeObjectURL(audio.src);
    playButtons.get(segment)?.(problem);
  }
}

/** @param {string} url */
function readablePath(url) {
  try {
    return decodeURIComponent(url);
  } catch {
    return url; // The file's name is not UTF-8.
  }
}

/** @type {Map<string, File>} the files of a folder that the reader chose, by their paths in it */
const chosenFiles = new Map();

/**
 * The chosen file whose path is the longest ending of this one.
 * @param {string} path
 */
function chosenFile(path) {
  const parts = path.split("/");
  return parts.map((_, at) => chosenFiles.get(parts.slice(at).join("/"))).find(Boolean);
}

/**
 * The page names none of its author's folders, so the reader may have to say where the audio is.
 * @param {Segment} segment plays once a folder is chosen
 */
function folderChooser(segment) {
  const input = html("input", { type: "file", webkitdirectory: "" });
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) {
      chosenFiles.set(file.webkitRelativePath.replace(/^[^/]*\//, ""), file);
    }
    togglePlaying(segment);
  });
  return html("label", {}, " Choose the folder of the audio: ", input);
}

/**
 * Stops what is playing, and starts this segment unless that was it.
 * @param {Segment} segment
 */
export function togglePlaying(segment) {
  const clip = playing?.segment === segment ? null : CLIPS?.[segment.number];
  stopPlaying();
  if (!clip) {
    return;
  }
  const path = readablePath(clip.url);
  const file = chosenFile(path);
  const audio = html("audio", { src: file ? URL.createObjectURL(file) : clip.url });
  const own = { segment, audio, timer: 0 };
  const stop = (/** @type {string | undefined} */ problem = undefined) =>
    playing === own && stopPlaying(problem);
  const fail = () =>
    stop(`${path} cannot be found from this page, or this browser cannot play it.`);
  // The browser tells the time only four times a second, which would let the next word be heard.
  const watch = () => {
    const left = clip.end - audio.currentTime;
    if (left < 0.005) {
      stop();
    } else if (playing === own) {
      own.timer = setTimeout(watch, Math.min(left, 1) * 1000);
    }
  };
  audio.addEventListener("loadedmetadata", () =>
    clip.start < audio.duration ? watch() : stop(`${path} ends before this segment starts.`),
  );
  audio.addEventListener("ended", () => stop());
  audio.addEventListener("error", fail);
  playing = own;
  document.body.append(audio);
  audio.currentTime = clip.start;
  audio.play().catch(fail);
  playButtons.get(segment)?.();
}

/**
 * A segment's button, and the place where it says what went wrong. Both are null without --audio.
 * @param {Segment} segment
 */
export function player(segment) {
  if (!CLIPS) {
    return { control: null, message: null };
  }
  const message = html("p", { class: "warning", role: "alert", hidden: "" });
  if (!CLIPS[segment.number]) {
    const title = "--audio found no file for this segment";
    return { control: html("small", { class: "silent", title }, "no audio"), message: null };
  }
  const control = button("", () => togglePlaying(segment), { class: "play" });
  const redraw = (problem = "") => {
    const isPlaying = playing?.segment === segment;
    control.setAttribute("aria-label", `${isPlaying ? "Stop" : "Play"} ${segment.id}`);
    control.classList.toggle("playing", isPlaying);
    message.hidden = !problem;
    refill(message, problem ? [isolated(problem), folderChooser(segment)] : []);
  };
  playButtons.set(segment, redraw);
  redraw();
  return { control, message };
}
