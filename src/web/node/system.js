// Files, folders and the terminal through Node, on POSIX systems and on Windows.
import fs from "node:fs";
import { hostname, tmpdir } from "node:os";
import { isatty } from "node:tty";
import { KIND, TEMPORARY_PREFIX, systemError } from "../os.js";
/** @import {Status, System} from "../os.js" */

const WINDOWS = process.platform === "win32";
const DAY_MS = 24 * 60 * 60 * 1000;
const LOCK_WAIT_MS = 30000;
const PAUSE_MS = 10;
// Node reads and writes under 2 GiB at a time.
const LARGEST_STEP = 1 << 30;
// No real descriptor has so high a number.
const FIRST_LOCK = 1 << 24;

function pause() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
}

/**
 * Gives undefined where `work` fails with one of those codes.
 * @template T
 * @param {string[]} codes
 * @param {() => T} work
 */
function unless(codes, work) {
  try {
    return work();
  } catch (error) {
    if (!codes.includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) {
      throw error;
    }
    return undefined;
  }
}

/**
 * A pipe or a terminal that was opened not to block may have to be waited for.
 * @param {() => number} transfer
 */
function patiently(transfer) {
  for (;;) {
    const size = unless(["EAGAIN", "EINTR"], transfer);
    if (size !== undefined) {
      return size;
    }
    pause();
  }
}

/** @param {string} path "C:" alone would be that drive's working folder, and not its root */
const forNode = (path) => (WINDOWS && /^[a-z]:$/i.test(path) ? `${path}/` : path);
/** @param {string} path */
const fromNode = (path) => (WINDOWS ? path.replaceAll("\\", "/") : path);

/**
 * @param {fs.BigIntStats | undefined} found
 * @param {boolean} isLink
 * @returns {Status}
 */
function statusOf(found, isLink) {
  const kind = found?.isFile() ? KIND.file : found?.isDirectory() ? KIND.folder : KIND.other;
  return found
    ? { kind, isLink, size: found.size, device: found.dev, inode: found.ino }
    : { kind: KIND.missing, isLink, size: 0, device: 0, inode: 0 };
}

/** @param {string} path */
function status(path) {
  const own = fs.lstatSync(forNode(path), { bigint: true });
  return own.isSymbolicLink()
    ? statusOf(
        unless(["ENOENT", "ELOOP"], () => fs.statSync(path, { bigint: true })),
        true,
      )
    : statusOf(own, false);
}

/** @param {number} id */
function hasEnded(id) {
  return (
    id > 0 &&
    unless(["ESRCH"], () => unless(["EPERM"], () => process.kill(id, 0)) ?? true) === undefined
  );
}

/** As in os/temporary.c, so that either program clears away what the other left. */
function machinePrefix() {
  let hash = Number(fs.existsSync("/proc/self/ns/pid") && fs.statSync("/proc/self/ns/pid").ino);
  for (const byte of Buffer.from(hostname())) {
    hash = (Math.imul(hash, 31) + byte) >>> 0;
  }
  return `${TEMPORARY_PREFIX}${hash.toString(16).padStart(8, "0")}-`;
}

/** @type {System["createTemporary"]} */
function createTemporary(path, number) {
  const start = `${path.slice(0, path.lastIndexOf("/") + 1)}${machinePrefix()}${process.pid}`;
  for (let attempt = 0; ; attempt++) {
    const name = `${start}-${number}-${attempt}`;
    const file = unless(["EEXIST"], () => fs.openSync(name, "wx"));
    if (file !== undefined) {
      unless(["ENOENT", "EPERM", "ENOTSUP"], () =>
        fs.fchmodSync(file, fs.statSync(path).mode & 0o777),
      );
      return { file, path: name };
    }
  }
}

/** @param {string} folder */
function sweepTemporaries(folder) {
  const ours = machinePrefix();
  for (const name of fs.readdirSync(forNode(folder))) {
    const path = `${folder}/${name}`;
    const found =
      name.startsWith(TEMPORARY_PREFIX) && fs.lstatSync(path, { throwIfNoEntry: false });
    if (found && found.isFile() && (WINDOWS || found.uid === process.geteuid?.())) {
      const isAbandoned = name.startsWith(ours)
        ? hasEnded(parseInt(name.slice(ours.length)))
        : Date.now() - found.ctimeMs > DAY_MS;
      if (isAbandoned) {
        fs.rmSync(path, { force: true });
      }
    }
  }
}

/** @type {{folder: Status, marker: string}[]} numbered from FIRST_LOCK */
const locks = [];

/**
 * Node has no flock. A file in the folder for temporary files names the process that holds the lock.
 * @param {string} path
 */
function lock(path) {
  const folder = status(path);
  const marker = `${tmpdir()}/orthofold-${process.geteuid?.()}-${folder.device}-${folder.inode}.lock`;
  for (const end = Date.now() + LOCK_WAIT_MS; Date.now() < end; pause()) {
    try {
      fs.writeFileSync(marker, String(process.pid), { flag: "wx" });
      return FIRST_LOCK + locks.push({ folder, marker }) - 1;
    } catch (error) {
      // Having no place for the marker gives no protection, which is no reason to refuse.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") {
        return FIRST_LOCK + locks.push({ folder, marker }) - 1;
      }
    }
    const holder = unless(["ENOENT"], () => Number(fs.readFileSync(marker, "utf8")));
    if (holder === process.pid || hasEnded(holder ?? 0)) {
      fs.rmSync(marker, { force: true });
    }
  }
  throw systemError("EAGAIN");
}

/** @type {System["write"]} */
function write(file, bytes) {
  // Windows's console shows UTF-8 and colours only through Node's own stream.
  if (WINDOWS && (file === 1 || file === 2) && isatty(file)) {
    (file === 1 ? process.stdout : process.stderr).write(Buffer.from(bytes));
    return;
  }
  for (let done = 0; done < bytes.length;) {
    const size = Math.min(bytes.length - done, LARGEST_STEP);
    done += patiently(() => fs.writeSync(file, bytes, done, size));
  }
}

/** Node runs a handler only once the program has returned, and the signal then takes effect. */
function holdSignals() {
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(name, () => process.kill(process.pid, name));
  }
  setImmediate(() => {});
}

/** @type {System} */
export const nodeSystem = {
  status,
  statusOfOpen: (file) =>
    locks[file - FIRST_LOCK]?.folder ?? statusOf(fs.fstatSync(file, { bigint: true }), false),
  realPath: (path) => fromNode(fs.realpathSync.native(forNode(path))),
  linkTarget: (path) => fromNode(fs.readlinkSync(path)),
  open: (path, mode) =>
    mode === "lock"
      ? lock(path)
      : fs.openSync(path, mode === "read" ? "r" : fs.constants.O_WRONLY | fs.constants.O_APPEND),
  read(file, offset, into) {
    const size = Math.min(into.length, LARGEST_STEP);
    // On Windows, the end of a pipe is an error.
    return patiently(() => unless(["EOF"], () => fs.readSync(file, into, 0, size, offset)) ?? 0);
  },
  write,
  close: (file) =>
    file < FIRST_LOCK
      ? fs.closeSync(file)
      : fs.rmSync(locks[file - FIRST_LOCK].marker, { force: true }),
  list: (folder) => fs.readdirSync(forNode(folder)),
  makeFolder: (path) => fs.mkdirSync(path),
  rename: (from, to) => fs.renameSync(from, to),
  remove: (path) => (fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path)),
  createTemporary,
  sweepTemporaries,
  holdSignals,
  terminal: () => ({
    showsColour: isatty(1) && (WINDOWS || (process.env.TERM ?? "dumb") !== "dumb"),
    showsErrors: isatty(2),
    width: isatty(1) ? process.stdout.columns : 0,
  }),
  hasBackslashes: WINDOWS,
  environment: Object.entries(process.env).map(([name, value]) => `${name}=${value}`),
};
