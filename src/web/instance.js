// One running copy of the WebAssembly module, and the passing of values through its memory.

/** @typedef {Record<string, (...values: any[]) => any>} Functions */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Instance {
  /** @type {Functions} what the module exports, by its names in C */
  c = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  #table = new WebAssembly.Table({ initial: 0, element: "anyfunc" });

  /**
   * @param {WebAssembly.Module} module
   * @param {Functions} supplied the functions that the C code leaves undefined
   */
  async start(module, supplied) {
    /** @type {Record<string, Functions>} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      // The libraries also refer to calls that orthofold never makes them use.
      const missing = () => {
        throw new Error(`${name} is not available`);
      };
      (imports[group] ??= {})[name] = supplied[name] ?? missing;
    }
    const { exports } = await WebAssembly.instantiate(module, imports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#table = /** @type {WebAssembly.Table} */ (exports.__indirect_function_table);
    this.c = /** @type {Functions} */ (exports);
    this.c._initialize();
  }

  /**
   * A view that lasts until C runs again. C's unsigned values arrive as signed ones.
   * @param {number} pointer
   * @param {number} size
   */
  bytes(pointer, size) {
    return new Uint8Array(this.#memory.buffer, pointer >>> 0, size >>> 0);
  }

  /** @param {number} pointer to a value or a struct; the view lasts until C runs again */
  view(pointer) {
    return new DataView(this.#memory.buffer, pointer >>> 0);
  }

  /** @param {number} pointer */
  getWord(pointer) {
    return this.view(pointer).getUint32(0, true);
  }

  /**
   * @param {number} pointer
   * @param {number} value
   */
  setWord(pointer, value) {
    this.view(pointer).setUint32(0, value, true);
  }

  /** @param {number} pointer to a terminated string; NULL gives the empty one */
  text(pointer) {
    const rest = new Uint8Array(this.#memory.buffer, pointer >>> 0);
    return pointer ? decoder.decode(rest.subarray(0, rest.indexOf(0))) : "";
  }

  /**
   * @param {number} size
   * @returns {number} zeroed memory from malloc
   */
  allocate(size) {
    const pointer = this.c.malloc(size);
    if (!pointer) {
      throw Object.assign(new RangeError("out of memory"), { code: "ENOMEM" });
    }
    this.bytes(pointer, size).fill(0);
    return pointer;
  }

  /** @param {string} text */
  newText(text) {
    const bytes = encoder.encode(text);
    const pointer = this.allocate(bytes.length + 1);
    this.bytes(pointer, bytes.length).set(bytes);
    return pointer;
  }

  /**
   * @param {number} pointer to a function
   * @param {number[]} values
   */
  callPointer(pointer, ...values) {
    return this.#table.get(pointer)(...values);
  }
}
