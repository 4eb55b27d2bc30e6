// The files that one run sees in the page: the user's own, read on demand, and what it writes.
import { WORKING_FOLDER, partsOf } from "../messages.js";
import { KIND, TEMPORARY_PREFIX, systemError } from "../os.js";
/** @import {Status, System} from "../os.js" */

/**
 * @typedef {object} Entry a folder has `children`, and a file has `content`
 * @property {number} inode
 * @property {Map<string, Entry>} [children]
 * @property {Blob} [content]
 * @property {boolean} [isNew]
 *
 * @typedef {object} OpenFile
 * @property {string} path
 * @property {Entry} entry
 * @property {number} next
 * @property {{start: number, bytes: Uint8Array}} ahead
 * @property {Uint8Array<ArrayBuffer>[]} written
 */

// Each read of a user's file is slow, whatever its size.
const READ_AHEAD = 1 << 20;
const FIRST_READ = 1 << 16;
// After those of standard input, output and error.
const FIRST_FILE = 3;

/**
 * @param {Entry} entry
 * @returns {Status}
 */
function statusOf({ inode, content }) {
  const kind = content ? KIND.file : KIND.folder;
  return { kind, isLink: false, size: content?.size ?? 0, device: 1, inode };
}

/** @implements {System} */
export class MemoryFiles {
  /** @type {string[]} */
  environment = [];
  /** A file that the browser could not read, since it has changed or gone. */
  unreadable = "";
  #inodes = 0;
  #root = this.#newFolder();
  /** @type {Map<number, OpenFile>} */
  #open = new Map();
  #nextFile = FIRST_FILE;

  /** @param {Map<string, Blob>} files by their paths */
  constructor(files) {
    this.#root.children?.set(WORKING_FOLDER, this.#newFolder());
    for (const [path, content] of files) {
      const parts = partsOf(path);
      let entry = this.#root;
      parts.forEach((part, at) => {
        const made = at + 1 < parts.length ? this.#newFolder() : { inode: ++this.#inodes, content };
        const child = entry.children?.get(part) ?? made;
        entry.children?.set(part, child);
        entry = child;
      });
    }
  }

  /** @returns {Entry} */
  #newFolder() {
    return { inode: ++this.#inodes, children: new Map() };
  }

  /** @param {string[]} parts */
  #find(parts) {
    let entry = this.#root;
    for (const part of parts) {
      const child = entry.children?.get(part);
      if (!child) {
        throw systemError(entry.children ? "ENOENT" : "ENOTDIR");
      }
      entry = child;
    }
    return entry;
  }

  /** @param {string} path */
  #place(path) {
    const parts = partsOf(path);
    const name = parts.pop() ?? "";
    const siblings = this.#find(parts).children;
    if (!siblings) {
      throw systemError("ENOTDIR");
    }
    return { siblings, name };
  }

  /** @param {number} file */
  #opened(file) {
    const opened = this.#open.get(file);
    if (!opened) {
      throw systemError("EBADF");
    }
    return opened;
  }

  /** @param {string} path */
  status(path) {
    return statusOf(this.#find(partsOf(path)));
  }

  /** @param {number} file */
  statusOfOpen(file) {
    return statusOf(this.#opened(file).entry);
  }

  /** @param {string} path */
  realPath(path) {
    this.#find(partsOf(path));
    return `/${partsOf(path).join("/")}`;
  }

  /** @returns {string} */
  linkTarget() {
    throw systemError("EINVAL");
  }

  /** @param {string} path */
  open(path) {
    const entry = this.#find(partsOf(path));
    const ahead = { start: 0, bytes: new Uint8Array() };
    this.#open.set(this.#nextFile, { path, entry, next: 0, ahead, written: [] });
    return this.#nextFile++;
  }

  /**
   * @param {number} file
   * @param {number | null} offset
   * @param {Uint8Array} into
   */
  read(file, offset, into) {
    const opened = this.#opened(file);
    const { content } = opened.entry;
    if (!content) {
      throw systemError("EISDIR");
    }
    const start = Math.min(offset ?? opened.next, content.size);
    const size = Math.min(into.length, content.size - start);
    let { ahead } = opened;
    if (start < ahead.start || start + size > ahead.start + ahead.bytes.length) {
      // Most audio files give their length in their first bytes.
      const end = start + Math.max(size, ahead.bytes.length ? READ_AHEAD : FIRST_READ);
      try {
        const buffer = new FileReaderSync().readAsArrayBuffer(content.slice(start, end));
        ahead = opened.ahead = { start, bytes: new Uint8Array(buffer) };
      } catch (error) {
        this.unreadable = error instanceof DOMException ? opened.path : "";
        throw systemError(this.unreadable ? "EIO" : "ENOMEM");
      }
    }
    into.set(ahead.bytes.subarray(start - ahead.start, start - ahead.start + size));
    opened.next += offset === null ? size : 0;
    return size;
  }

  /**
   * @param {number} file
   * @param {Uint8Array} bytes
   */
  write(file, bytes) {
    this.#opened(file).written.push(bytes.slice());
  }

  /** @param {number} file */
  close(file) {
    const { entry, written } = this.#opened(file);
    if (written.length) {
      entry.content = new Blob(written);
    }
    this.#open.delete(file);
  }

  /** @param {string} folder */
  list(folder) {
    return [...this.#place(`${folder}/any`).siblings.keys()];
  }

  /** @param {string} path */
  makeFolder(path) {
    const { siblings, name } = this.#place(path);
    if (siblings.has(name)) {
      throw systemError("EEXIST");
    }
    siblings.set(name, this.#newFolder());
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    const [entry, old, fresh] = [this.#find(partsOf(from)), this.#place(from), this.#place(to)];
    old.siblings.delete(old.name);
    fresh.siblings.set(fresh.name, entry);
  }

  /** @param {string} path */
  remove(path) {
    const { siblings, name } = this.#place(path);
    if (this.#find(partsOf(path)).children?.size) {
      throw systemError("ENOTEMPTY");
    }
    siblings.delete(name);
  }

  /** @param {string} beside */
  createTemporary(beside) {
    const inode = ++this.#inodes;
    const path = `${beside.slice(0, beside.lastIndexOf("/") + 1)}${TEMPORARY_PREFIX}${inode}`;
    const { siblings, name } = this.#place(path);
    siblings.set(name, { inode, content: new Blob(), isNew: true });
    return { file: this.open(path), path };
  }

  /** What the run wrote, by path. */
  newFiles() {
    /** @type {Map<string, Blob>} */
    const files = new Map();
    /** @type {(entry: Entry, path: string) => void} */
    const walk = ({ children, content, isNew }, path) => {
      children?.forEach((child, name) => walk(child, path ? `${path}/${name}` : name));
      if (content && isNew) {
        files.set(path, content);
      }
    };
    walk(this.#find([WORKING_FOLDER]), "");
    return files;
  }
}
