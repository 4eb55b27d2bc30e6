// What the files that the user adds become: a reference, systems, recordings or a profile.
import { embedded } from "./engine.js";
import { AUDIO, folderWith, isFolder } from "./picking.js";
import { allFiles, changed, forgetAnswers, forgetOption, gathered, setOption } from "./work.js";
import { withFreeName, work } from "./work.js";
/** @import {Source} from "./picking.js" */

const FROZEN = ["SHA256SUMS", "profile/profile.json"];
const EXAMPLE_PROFILE = "ckb";

let hasExample = false;

/** @param {Source} source */
export const isFrozen = ({ name, files }) => FROZEN.every((file) => files.has(`${name}/${file}`));

/** @param {Source[]} sources */
function setReference(sources) {
  const [first] = sources;
  const isSaved = first.wasZipped || first.files.has(`${first.name}/summary.json`);
  const whole = sources.length > 1 ? gathered(sources, "reference") : first;
  work.reference = work.mended = null;
  work.reference = withFreeName((isSaved && folderWith(first, ...FROZEN)) || whole);
  forgetAnswers();
}

/** @param {Source[]} sources */
function addOutputs(sources) {
  sources.forEach((source) => work.outputs.push(withFreeName(source)));
  forgetAnswers((name) => name.startsWith("ref-") || name === "profile");
}

/** @param {Source[]} sources */
export function takeAudio(sources) {
  const earlier = work.audio;
  work.audio = null;
  if (!earlier && sources.length === 1 && isFolder(sources[0])) {
    work.audio = withFreeName(sources[0]);
    return;
  }
  // Nothing may be added to a folder that is a transcript too.
  const isShared = [work.reference, ...work.outputs].some((one) => one?.name === earlier?.name);
  const folder = (!isShared && earlier) || withFreeName({ name: "audio", files: new Map() });
  work.audio = {
    ...folder,
    files: new Map([...folder.files, ...gathered(sources, folder.name).files]),
  };
}

/**
 * Recordings often lie beside their transcripts, and come with them.
 * @param {(sources: Source[]) => void} take
 * @returns {(sources: Source[]) => void}
 */
const withAudio = (take) => (sources) => {
  const hasAudio = (/** @type {Source} */ { files }) =>
    [...files.keys()].some((path) => AUDIO.test(path));
  const recordings = sources.filter((source) => !isFolder(source) && hasAudio(source));
  const others = sources.filter((source) => !recordings.includes(source));
  if (others.length) {
    leaveExample();
    take(others);
  }
  if (recordings.length) {
    takeAudio(recordings);
  } else if (!work.audio && others.length === 1 && hasAudio(others[0])) {
    takeAudio(others);
  }
};

export const takeReference = withAudio(setReference);
export const takeOutputs = withAudio(addOutputs);

/** @param {Source[]} sources a profile's files, its folder, or a ZIP file that this page saved */
export function takeProfile(sources) {
  const all =
    sources.length === 1 && isFolder(sources[0]) ? sources[0] : gathered(sources, "profile");
  // What extends the others lies highest, and a stored profile starts at profile.json.
  const depth = (/** @type {string} */ name) =>
    name.split("/").length - (name.endsWith("/profile.json") ? 0.5 : 0);
  const [path] = [...all.files.keys()]
    .filter((name) => /\.json$/.test(name) && !/\/(manifest|summary)\.json$/.test(name))
    .sort((a, b) => depth(a) - depth(b));
  if (!path) {
    throw new Error(
      "No profile is among these files. A profile is a .json file, often with tables beside it.",
    );
  }
  forgetOption("profile");
  const kept = [...all.files].filter(([name]) => /\.(json|table|model|markup)$/.test(name));
  const source = withFreeName({ name: all.name, files: new Map(kept) });
  setOption("profile", [source.name + path.slice(all.name.length)], [source]);
}

export function takeExample() {
  const [reference, ...outputs] = Object.entries(JSON.parse(embedded("example"))).map(
    ([name, text]) => ({ name, files: new Map([[name, new Blob([text])]]) }),
  );
  Object.assign(work, { reference, outputs, areParts: null, audio: null });
  [...work.options.keys()].forEach(forgetOption);
  setOption("profile", [EXAMPLE_PROFILE]);
  hasExample = true;
  changed();
}

/** The example's language and other files must not be taken for the user's own. */
function leaveExample() {
  if (hasExample) {
    Object.assign(work, { reference: null, outputs: [], areParts: null });
    [...work.options.keys()]
      .filter((name) => !work.optionFiles.get(name)?.length)
      .forEach(forgetOption);
  }
  hasExample = false;
}

/**
 * @param {Blob} one
 * @param {Blob} other of the same size
 */
async function haveSameBytes(one, other) {
  const [a, b] = await Promise.all(
    [one, other].map(async (file) => new Uint8Array(await file.arrayBuffer())),
  );
  return a.every((byte, at) => byte === b[at]);
}

/**
 * A file that was added before is then the same object again. Recordings are too large to compare,
 * so their size and time decide.
 * @param {Source} source
 * @returns {Promise<Source>}
 */
export async function sharingFiles(source) {
  const [earlier, files] = [allFiles(), new Map(source.files)];
  for (const [path, file] of source.files) {
    const other = earlier.get(path);
    const isAlike =
      file instanceof File &&
      other instanceof File &&
      file.size === other.size &&
      file.lastModified === other.lastModified;
    if (isAlike && (AUDIO.test(path) || (await haveSameBytes(file, other).catch(() => false)))) {
      files.set(path, other);
    }
  }
  return { ...source, files };
}
