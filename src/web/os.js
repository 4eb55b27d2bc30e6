// The port of os/os.h to WebAssembly, and the few calls that the C library makes itself. Both pass
// the work to a System: Node's files, or the page's.
/** @import {Functions, Instance} from "./instance.js" */

/**
 * @typedef {object} Status as OsStatus
 * @property {number} kind
 * @property {boolean} isLink
 * @property {number | bigint} size
 * @property {number | bigint} device
 * @property {number | bigint} inode
 *
 * @typedef {object} System A function that fails throws an error with a `code` such as "ENOENT".
 * @property {(path: string) => Status} status
 * @property {(file: number) => Status} statusOfOpen
 * @property {(path: string) => string} realPath
 * @property {(path: string) => string} linkTarget
 * @property {(path: string, mode: "read" | "append" | "lock") => number} open
 * @property {(file: number, offset: number | null, into: Uint8Array) => number} read
 * @property {(file: number, bytes: Uint8Array) => void} write
 * @property {(file: number) => void} close
 * @property {(folder: string) => string[]} list
 * @property {(path: string) => void} makeFolder
 * @property {(from: string, to: string) => void} rename
 * @property {(path: string) => void} remove
 * @property {(path: string, number: number) => {file: number, path: string}} createTemporary
 * @property {(folder: string) => void} [sweepTemporaries]
 * @property {() => void} [holdSignals] until the program ends
 * @property {() => {showsColour: boolean, showsErrors: boolean, width: number}} [terminal]
 * @property {boolean} [hasBackslashes] between the parts of a path
 * @property {string[]} environment each as NAME=VALUE
 */

export const KIND = { missing: 0, file: 1, folder: 2, other: 3 };
export const TEMPORARY_PREFIX = ".orthofold-partial-";
const MODES = /** @type {const} */ (["read", "append", "lock"]);

/** @type {Record<string, number>} Emscripten's values of errno, which are those of WASI */
// prettier-ignore
const ERRNO = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29,
  EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOMEM: 48, ENOSPC: 51,
  ENOTDIR: 54, ENOTEMPTY: 55, EPERM: 63, EPIPE: 64, EROFS: 69, ESPIPE: 70,
};

/** @param {string} code */
export function systemError(code) {
  return Object.assign(new Error(code), { code });
}

/**
 * An error with no code is a fault of the program, and is thrown on.
 * @param {any} error
 */
function errnoOf(error) {
  if (typeof error?.code !== "string") {
    throw error;
  }
  return ERRNO[error.code] ?? ERRNO.EIO;
}

/**
 * Makes a function that returns `failure` and sets errno where `work` throws. It returns true where
 * `work` returns nothing.
 * @param {Instance} instance
 * @param {number} failure
 * @param {(...values: any[]) => number | boolean | void} work
 */
function orErrno(instance, failure, work) {
  return (/** @type {unknown[]} */ ...values) => {
    try {
      return work(...values) ?? true;
    } catch (error) {
      instance.setWord(instance.c.__errno_location(), errnoOf(error));
      return failure;
    }
  };
}

/**
 * @param {Instance} instance
 * @param {System} system
 * @returns {Functions}
 */
function pathFunctions(instance, system) {
  const text = instance.text.bind(instance);
  const orNull = orErrno.bind(null, instance, 0);
  return {
    // A struct is returned through a pointer, which comes first.
    os_status: orNull((result, path, file) => {
      instance.bytes(result, 32).fill(0);
      const status = path ? system.status(text(path)) : system.statusOfOpen(file);
      const view = instance.view(result);
      view.setUint32(0, status.kind, true);
      view.setUint8(4, Number(status.isLink));
      [status.size, status.device, status.inode].forEach((value, at) =>
        view.setBigUint64(8 + 8 * at, BigInt(value), true),
      );
    }),
    os_standard_path(path) {
      if (system.hasBackslashes) {
        const bytes = new TextEncoder().encode(text(path).replaceAll("\\", "/"));
        instance.bytes(path, bytes.length).set(bytes);
      }
    },
    os_real_path: orNull((path) => instance.newText(system.realPath(text(path)))),
    os_link_target: orNull((path) => instance.newText(system.linkTarget(text(path)))),
    os_list: orNull((folder, found, context) =>
      system.list(text(folder)).every((name) => {
        const pointer = instance.newText(name);
        const goesOn = instance.callPointer(found, context, pointer);
        instance.c.free(pointer);
        return goesOn;
      }),
    ),
    os_make_folder: orNull((path) => system.makeFolder(text(path))),
    os_rename: orNull((from, to) => system.rename(text(from), text(to))),
    os_remove: orNull((path) => system.remove(text(path))),
    os_sweep_temporaries: orNull((folder) => system.sweepTemporaries?.(text(folder))),
  };
}

/**
 * @param {Instance} instance
 * @param {System} system
 * @returns {Functions}
 */
function fileFunctions(instance, system) {
  return {
    os_open: orErrno(instance, -1, (path, mode) => system.open(instance.text(path), MODES[mode])),
    os_read: orErrno(instance, -1, (file, offset, bytes, size) =>
      system.read(file, offset < 0 ? null : Number(offset), instance.bytes(bytes, size)),
    ),
    os_write: orErrno(instance, 0, (file, bytes, size) =>
      system.write(file, instance.bytes(bytes, size)),
    ),
    os_close: orErrno(instance, 0, (file) => system.close(file)),
    os_create_temporary: orErrno(instance, -1, (path, number, temporary) => {
      const created = system.createTemporary(instance.text(path), number);
      instance.setWord(temporary, instance.newText(created.path));
      return created.file;
    }),
  };
}

/**
 * The module has one thread, and no locale but C's.
 * @param {Instance} instance
 * @param {System} system
 * @returns {Functions}
 */
function processFunctions(instance, system) {
  return {
    os_run_threads(_count, work, context) {
      instance.callPointer(work, context, 0);
      return 1;
    },
    os_processors: () => 1,
    os_run_alone: (work, context) => instance.callPointer(work, context, 0),
    os_run_uninterrupted(work, context) {
      system.holdSignals?.();
      instance.callPointer(work, context, 0);
    },
    os_use_large_pages() {},
    os_enter_c_locale: () => 1,
    os_leave_c_locale() {},
    os_open_terminal(result) {
      const terminal = system.terminal?.();
      const view = instance.view(result);
      view.setUint8(0, terminal?.showsColour ? 1 : 0);
      view.setUint8(1, terminal?.showsErrors ? 1 : 0);
      view.setUint32(4, terminal?.width ?? 0, true);
    },
  };
}

/**
 * What stdio, getenv, the clock and abort need. These are WASI's calls, which return their errno.
 * @param {Instance} instance
 * @param {System} system
 * @returns {Functions}
 */
function libcFunctions(instance, system) {
  const variables = system.environment.map((line) => new TextEncoder().encode(`${line}\0`));
  return {
    fd_write(file, pieces, count, written) {
      try {
        let total = 0;
        for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
          const size = instance.getWord(piece + 4);
          system.write(file, instance.bytes(instance.getWord(piece), size));
          total += size;
        }
        instance.setWord(written, total);
        return 0;
      } catch (error) {
        return errnoOf(error);
      }
    },
    environ_sizes_get(count, size) {
      instance.setWord(count, variables.length);
      instance.setWord(
        size,
        variables.reduce((sum, { length }) => sum + length, 0),
      );
      return 0;
    },
    environ_get(list, room) {
      variables.forEach((variable, at) => {
        instance.setWord(list + 4 * at, room);
        instance.bytes(room, variable.length).set(variable);
        room += variable.length;
      });
      return 0;
    },
    clock_time_get(_clock, _precision, nanoseconds) {
      instance.view(nanoseconds).setBigUint64(0, BigInt(Date.now()) * 1000000n, true);
      return 0;
    },
    // Not WASI's, but missing from Emscripten's C library.
    timespec_get(time, base) {
      instance.setWord(time, Math.floor(Date.now() / 1000));
      instance.setWord(time + 4, (Date.now() % 1000) * 1e6);
      return base;
    },
    proc_exit() {
      throw new Error("a library gave up");
    },
    emscripten_notify_memory_growth() {},
  };
}

/**
 * @param {Instance} instance
 * @param {System} system
 * @returns {Functions}
 */
export function systemFunctions(instance, system) {
  const parts = [pathFunctions, fileFunctions, processFunctions, libcFunctions];
  return Object.assign({}, ...parts.map((part) => part(instance, system)));
}
