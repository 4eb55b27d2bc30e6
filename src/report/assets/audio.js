// Playing a segment's clip of its audio file, which stays where it is.
import { clipRows } from "./data.js";
import { button, html, isolated, refill } from "./dom.js";
import { decimal } from "./format.js";
/** @import {Segment} from "./data.js" */

/**
 * @typedef {{url: string, start: number, end: number}} Clip in seconds
 * @typedef {{text: string, mayBeElsewhere?: boolean}} Problem its text follows the file's name
 * @typedef {{segment: Segment, audio: HTMLAudioElement, stopped: AbortController}} Playing
 */

// How far a place in a file may be from the time that was asked for.
const SLACK_SECONDS = 0.1;

let lastUrl = "";
const CLIPS = clipRows?.map((row) =>
  Array.isArray(row)
    ? { url: (lastUrl = row[0] || lastUrl), start: row[1] / 1000, end: (row[2] ?? Infinity) / 1000 }
    : null,
);

export const hasAudio = CLIPS !== undefined;

/** @type {Playing | null} */
let playing = null;
/** @type {Map<Segment, (problem?: Problem) => void>} redraws the latest button of each segment */
const playButtons = new Map();
/** The last file that had to be fetched whole. A recording's segments all need the same one. */
let fetched = { url: "", blob: new Blob() };

/** It stays in sight while something plays, wherever that segment's row has gone. */
export const stopButton = button("", () => stopPlaying(), { class: "stop", hidden: "" });

/** @param {Problem} [problem] */
export function stopPlaying(problem) {
  if (playing) {
    const { segment, audio, stopped } = playing;
    playing = null;
    stopped.abort();
    audio.pause();
    audio.remove();
    URL.revokeObjectURL(audio.src);
    stopButton.hidden = true;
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

/** @type {Map<string, Blob>} the files of a folder that the reader chose, by their paths in it */
const chosenFiles = new Map();

// The offline page shows the report in a frame, and hands it the audio that it was given.
window.addEventListener("message", ({ source, data }) => {
  for (const [path, file] of source === parent && Array.isArray(data?.audio) ? data.audio : []) {
    chosenFiles.set(path, file);
  }
});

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
 * Whether the event comes before an error, and before the reader stops.
 * @param {Playing} own
 * @param {string} name
 * @returns {Promise<boolean>}
 */
function happens({ audio, stopped: { signal } }, name) {
  return new Promise((resolve) => {
    audio.addEventListener(name, () => resolve(true), { once: true });
    audio.addEventListener("error", () => resolve(false), { once: true });
    signal.addEventListener("abort", () => resolve(false));
  });
}

/**
 * Loads a source and goes to the clip's start, in silence. A browser that cannot get there goes to
 * another place and reports no error.
 * @param {Playing} own
 * @param {string | Blob} source
 * @param {Clip} clip
 * @returns {Promise<Problem | undefined>}
 */
async function cue(own, source, { start }) {
  const { audio } = own;
  const isLink = typeof source === "string";
  audio.src = isLink ? source : URL.createObjectURL(source);
  // Safari lets an element play later only if it was loaded during the click.
  audio.load();
  if (!(await happens(own, "loadedmetadata"))) {
    const text = isLink
      ? "cannot be found from this page, or this browser cannot play it."
      : "is in a format that this browser cannot play. Convert it to 16-bit WAV or FLAC.";
    return { text, mayBeElsewhere: true };
  }
  if (start >= audio.duration) {
    return { text: `ends before this segment starts: it lasts ${decimal(audio.duration, 1)} s.` };
  }
  if (start > 0) {
    audio.currentTime = start;
    const sought = audio.seeking && (await happens(own, "seeked"));
    if (!sought || Math.abs(audio.currentTime - start) > SLACK_SECONDS) {
      return { text: "cannot be played from this segment's start.", mayBeElsewhere: true };
    }
  }
  return undefined;
}

/**
 * A server without byte ranges lets no browser seek, but a copy in memory does.
 * @param {Playing} own
 * @param {Clip} clip
 * @returns {Promise<Problem | undefined>}
 */
async function cueCopy(own, clip) {
  if (fetched.url !== clip.url) {
    stopButton.textContent = "Stop loading";
    try {
      const response = await fetch(clip.url, { signal: own.stopped.signal });
      if (!response.ok) {
        const text = `cannot be found: the server answers ${response.status}.`;
        return { text, mayBeElsewhere: true };
      }
      fetched = { url: clip.url, blob: await response.blob() };
    } catch {
      const text = "cannot be played from this segment's start, nor fetched whole from the server.";
      return { text, mayBeElsewhere: true };
    }
  }
  return playing === own ? cue(own, fetched.blob, clip) : undefined;
}

/**
 * Plays from where the audio is to the clip's end.
 * @param {Playing} own
 * @param {Clip} clip
 * @returns {Promise<Problem | undefined>}
 */
async function playOut(own, { end }) {
  const { audio } = own;
  stopButton.textContent = "Stop";
  try {
    await audio.play();
  } catch {
    return { text: "was found, but this browser would not play it." };
  }
  // The browser tells the time only four times a second, which would let the next word be heard.
  const ended = happens(own, "ended");
  while (playing === own && !audio.ended && !audio.error && end - audio.currentTime >= 0.005) {
    const wait = Math.min(end - audio.currentTime, 1) * 1000;
    await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, wait))]);
  }
  const lacking = audio.ended && end < Infinity ? end - audio.currentTime : 0;
  return audio.error
    ? { text: "could not be played to this segment's end." }
    : lacking > SLACK_SECONDS
      ? { text: `ends ${decimal(lacking, 1)} s before this segment does.` }
      : undefined;
}

/**
 * Stops what is playing, and starts this segment unless that was it.
 * @param {Segment} segment
 */
export async function togglePlaying(segment) {
  const [clip, wasPlaying] = [CLIPS?.[segment.number], playing?.segment === segment];
  stopPlaying();
  if (!clip || wasPlaying) {
    return;
  }
  const own = { segment, audio: html("audio"), stopped: new AbortController() };
  playing = own;
  document.body.append(own.audio);
  Object.assign(stopButton, { hidden: false, textContent: "Stop", title: segment.id });
  stopButton.setAttribute("aria-label", `Stop playing ${segment.id}`);
  playButtons.get(segment)?.();
  const copy = chosenFile(readablePath(clip.url)) ?? (fetched.url === clip.url && fetched.blob);
  let problem = await cue(own, copy || clip.url, clip);
  if (problem && !copy && playing === own && location.protocol.startsWith("http")) {
    problem = await cueCopy(own, clip);
  }
  if (!problem && playing === own) {
    problem = await playOut(own, clip);
  }
  if (playing === own) {
    stopPlaying(problem);
  }
}

/** @param {Segment} segment has no clip */
function noAudio(segment) {
  const row = clipRows?.[segment.number];
  const names = row && "sought" in row ? row.sought : [segment.id];
  return {
    control: html("small", { class: "silent" }, "no audio"),
    message: html(
      "p",
      { class: "note sought" },
      "--audio has no file, or several, named ",
      ...names.flatMap((name, at) => [at > 0 && " or ", isolated(name)]),
    ),
  };
}

/**
 * A segment's button, and the place where it says what went wrong. Both are null without --audio.
 * @param {Segment} segment
 */
export function player(segment) {
  const clip = CLIPS?.[segment.number];
  if (!clip) {
    return CLIPS ? noAudio(segment) : { control: null, message: null };
  }
  const message = html("p", { class: "warning", role: "alert", hidden: "" });
  const control = button("", () => togglePlaying(segment), { class: "play" });
  const redraw = (/** @type {Problem | undefined} */ problem = undefined) => {
    const isPlaying = playing?.segment === segment;
    control.setAttribute("aria-label", `${isPlaying ? "Stop" : "Play"} ${segment.id}`);
    control.classList.toggle("playing", isPlaying);
    message.hidden = !problem;
    refill(message, [
      problem ? isolated(readablePath(clip.url)) : null,
      problem ? ` ${problem.text}` : null,
      problem?.mayBeElsewhere ? folderChooser(segment) : null,
    ]);
  };
  playButtons.set(segment, redraw);
  redraw();
  return { control, message };
}
