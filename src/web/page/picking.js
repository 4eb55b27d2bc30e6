// Taking files and folders from the user, by dropping or by a dialog, and giving files back.
import { button, html } from "../../report/assets/dom.js";
import { whileShowing } from "./engine.js";
import { unzip } from "./zip.js";

/**
 * @typedef {object} Source a file or a folder
 * @property {string} name its path, as a command is given it
 * @property {Map<string, Blob>} files by their paths; a lone file's is `name`
 * @property {boolean} [wasZipped]
 *
 * @typedef {(sources: Promise<Source[]>) => void} Receiver
 */

export const AUDIO = /\.(wav|flac|mp3|ogg|opus|m4a|mp4|webm|aiff?)$/i;

/** @param {Source} source */
export const isFolder = ({ name, files }) => !files.has(name);

/**
 * The same files under another name.
 * @param {Source} source
 * @param {string} name
 * @returns {Source}
 */
export function renamed(source, name) {
  const files = [...source.files].map(
    ([path, content]) => /** @type {const} */ ([name + path.slice(source.name.length), content]),
  );
  return { ...source, name, files: new Map(files) };
}

/**
 * The folder in a source that is nearest its top and holds all those files, or undefined.
 * @param {Source} source
 * @param {string[]} names
 * @returns {Source | undefined}
 */
export function folderWith(source, ...names) {
  const [folder] = [...source.files.keys()]
    .filter((path) => path.endsWith(`/${names[0]}`))
    .map((path) => path.slice(0, -names[0].length - 1))
    .filter((path) => names.every((name) => source.files.has(`${path}/${name}`)))
    .sort((a, b) => a.split("/").length - b.split("/").length);
  const files = new Map([...source.files].filter(([path]) => path.startsWith(`${folder}/`)));
  return folder ? renamed({ name: folder, files }, folder.replace(/.*\//, "")) : undefined;
}

/**
 * A ZIP file becomes the folder that it would be unpacked to.
 * @param {File} file
 * @returns {Promise<Source>}
 */
async function unpacked(file) {
  const files = await unzip(file).catch(() => {
    throw new Error(
      `${file.name} cannot be opened here. It may be damaged or have a password: unpack it, and add its folder.`,
    );
  });
  const tops = new Set([...files.keys()].map((path) => path.split("/")[0]));
  const [top] = tops;
  return tops.size === 1 && !files.has(top)
    ? { name: top, files, wasZipped: true }
    : renamed({ name: "", files, wasZipped: true }, `${file.name.slice(0, -4) || "unpacked"}/`);
}

/** @param {[string, File][]} files by their paths */
async function sourcesOf(files) {
  /** @type {Map<string, Source>} */
  const sources = new Map();
  for (const [path, file] of files) {
    const [name] = path.split("/");
    if (name === path && /\.zip$/i.test(name)) {
      const source = await unpacked(file);
      sources.set(name, { ...source, name: source.name.replace(/\/$/, "") });
    } else {
      sources.set(name, sources.get(name) ?? { name, files: new Map() });
      sources.get(name)?.files.set(path, file);
    }
  }
  return [...sources.values()];
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesBelow(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((...ends) => file.file(...ends))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A reader gives the entries a few at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    files.push(await Promise.all(some.map(filesBelow)));
  }
  return files.flat(2);
}

/**
 * Chromium gives a page that was opened from a file no entries below a folder, but it gives handles.
 * @param {any} handle a FileSystemHandle
 * @param {string} path
 * @returns {Promise<[string, File][]>}
 */
async function filesOfHandle(handle, path) {
  if (handle.kind === "file") {
    return [[path, await handle.getFile()]];
  }
  const lists = [];
  for await (const child of handle.values()) {
    lists.push(filesOfHandle(child, `${path}/${child.name}`));
  }
  return (await Promise.all(lists)).flat();
}

/**
 * @param {DataTransferItem & {getAsFileSystemHandle?: () => Promise<unknown>}} item must be read
 *   before its event is over
 * @returns {Promise<[string, File][]>}
 */
async function droppedFiles(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) {
    return file ? [[file.name, file]] : [];
  }
  const handle = item.getAsFileSystemHandle?.();
  try {
    return await (handle ? filesOfHandle(await handle, entry.name) : filesBelow(entry));
  } catch {
    throw new Error(
      `The browser cannot read ${entry.name} when it is dropped. Use "Choose a folder".`,
    );
  }
}

/**
 * @param {HTMLElement} element
 * @param {Receiver} receive
 */
export function acceptDrops(element, receive) {
  element.addEventListener("dragover", () => element.classList.add("over"));
  element.addEventListener("dragleave", () => element.classList.remove("over"));
  element.addEventListener("drop", ({ dataTransfer }) => {
    element.classList.remove("over");
    if (dataTransfer) {
      const lists = Promise.all([...dataTransfer.items].map(droppedFiles));
      receive(
        whileShowing(
          "Opening",
          lists.then((all) => sourcesOf(all.flat())),
        ),
      );
    }
  });
}

/**
 * A button that opens the system's dialog.
 * @param {string} label
 * @param {"file" | "files" | "folder"} kind
 * @param {Receiver} receive
 */
export function chooser(label, kind, receive) {
  const input = html("input", { type: "file", hidden: "" });
  input.multiple = kind === "files";
  input.webkitdirectory = kind === "folder";
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    const sources = sourcesOf(files.map((file) => [file.webkitRelativePath || file.name, file]));
    receive(whileShowing("Opening", sources));
  });
  return html(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  html("a", { href: URL.createObjectURL(content), download: name }).click();
}
