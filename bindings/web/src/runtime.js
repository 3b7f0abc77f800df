// The WebAssembly module: starting it once, calling its C API, and passing text and structs.

/** @type {Record<string, any>} */
let wasm;
/** @type {Promise<void> | undefined} */
let starting;
let context = 0;

/**
 * Reads a URL, or in Node a path.
 * @param {string | URL} source
 * @returns {Promise<BufferSource>}
 */
export async function read(source) {
  try {
    const inNode = "process" in globalThis && !("location" in globalThis);
    if (inNode && !/^(https?|data|blob):/.test(String(source))) {
      const name = "node:fs/promises";
      const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
      return await files.readFile(/^file:/.test(String(source)) ? new URL(source) : source);
    }
    const reply = await fetch(source);
    if (!reply.ok) throw new Error(`status ${reply.status}`);
    return await reply.arrayBuffer();
  } catch (cause) {
    throw new Error(`cannot read ${source}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * Starts the runtime, once. `load` does this by itself, with the `anima.wasm` beside this module.
 * Call it first to give that file's bytes, or another place for it.
 * @param {string | URL | BufferSource} [source]
 * @returns {Promise<void>}
 */
export function start(source) {
  return (starting ??= instantiate(source).catch((error) => {
    starting = undefined;
    throw error;
  }));
}

/** @param {string | URL | BufferSource} source */
async function instantiate(source = new URL("anima.wasm", import.meta.url)) {
  const bytes = typeof source === "string" || source instanceof URL ? await read(source) : source;
  wasm = (await WebAssembly.instantiate(bytes, /** @type {any} */ ({ Math }))).instance.exports;
  wasm._initialize();
  context = wasm.anima_create();
}

function started() {
  if (!wasm) throw new Error("the runtime has not started: await load() or start() first");
  return wasm;
}

/**
 * It is another whenever the memory has grown.
 * @returns {ArrayBuffer}
 */
export const memory = () => started().memory.buffer;

/** A block of the module's memory that is used again and again. It only grows. */
export class Block {
  #address = 0;
  #size = 0;

  /** @param {number} size */
  reserve(size) {
    if (size <= this.#size) return this.#address;
    this.free();
    this.#address = size < 2 ** 31 ? wasm.malloc(size) : 0;
    if (!this.#address) throw new Error("there is not enough memory");
    this.#size = size;
    return this.#address;
  }

  free() {
    started().free(this.#address);
    this.#address = this.#size = 0;
  }

  /** @param {Uint8Array} bytes */
  hold(bytes) {
    const address = this.reserve(bytes.length + 1);
    new Uint8Array(memory()).set(bytes, address);
    return address;
  }

  /** @param {string} text */
  holdText(text) {
    return this.hold(encoder.encode(`${text}\0`));
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * Null for a null pointer.
 * @param {number} address
 */
export function textAt(address) {
  const bytes = new Uint8Array(memory(), address);
  return address ? decoder.decode(bytes.subarray(0, bytes.indexOf(0))) : null;
}

/** @type {Block[]} One for each place in a list of arguments. */
const argumentBlocks = [];

/**
 * Calls `anima_NAME(context, ...args)`, and throws its error if it fails.
 * @param {string} name
 * @param {...(number | bigint | boolean | string | null | undefined)} args
 * @returns {any}
 */
export function call(name, ...args) {
  const passed = args.map((arg, place) =>
    typeof arg === "string" ? (argumentBlocks[place] ??= new Block()).holdText(arg) : arg,
  );
  const result = callUnchecked(name, ...passed);
  const error = wasm.anima_error(context);
  if (new Uint8Array(memory())[error]) throw new Error(textAt(error) ?? "");
  return result;
}

/**
 * For a call that leaves the error alone.
 * @param {string} name
 * @param {...unknown} args
 */
export function callUnchecked(name, ...args) {
  return started()[`anima_${name}`](context, ...args);
}

/** A struct of the C API that starts with its size. Each has one place in memory. */
export class Struct {
  #block = new Block();
  #size = 4;
  #name;
  #fields;

  /**
   * @param {string} name
   * @param {string} fields Those after the size, in order, as `NAME:TYPE`. A type is `f` for a
   *   float, `d` a double, `i` an integer or a pointer, `b` a bool and `s` text.
   */
  constructor(name, fields) {
    this.#name = name;
    this.#fields = fields.split(" ").map((field) => {
      const [key, type] = field.split(":");
      const width = type === "d" ? 8 : 4;
      const offset = Math.ceil(this.#size / width) * width;
      this.#size = offset + width;
      return { key, type, offset, text: new Block() };
    });
  }

  /**
   * Gives its address, with the defaults and those values in it.
   * @param {Record<string, any>} values
   */
  write(values = {}) {
    const address = this.#block.reserve(this.#size);
    wasm[`anima_${this.#name}_init`](address, this.#size);
    for (const { key, type, offset, text } of this.#fields) {
      if (values[key] === undefined) continue;
      const value = type === "s" ? text.holdText(values[key]) : values[key];
      const view = new DataView(memory(), address);
      if (type === "f") view.setFloat32(offset, value, true);
      else if (type === "d") view.setFloat64(offset, value, true);
      else view.setInt32(offset, value, true);
    }
    return address;
  }

  /**
   * Gives what a call puts in it, as the call's last argument.
   * @param {string} name
   * @param {...(number | bigint | string | null)} args
   * @returns {any}
   */
  get(name, ...args) {
    const address = this.write();
    call(name, ...args, address);
    const view = new DataView(memory(), address);
    /** @type {Record<string, (offset: number) => unknown>} */
    const readers = {
      f: (offset) => view.getFloat32(offset, true),
      d: (offset) => view.getFloat64(offset, true),
      i: (offset) => view.getInt32(offset, true),
      b: (offset) => view.getInt32(offset, true) !== 0,
      s: (offset) => textAt(view.getInt32(offset, true)),
    };
    return Object.fromEntries(this.#fields.map((f) => [f.key, readers[f.type](f.offset)]));
  }
}

const floatBlock = new Block();

/**
 * Gives the floats that a call puts at its last argument.
 * @param {number} count
 * @param {string} name
 * @param {...(number | bigint | string)} args
 */
export function getFloats(count, name, ...args) {
  const address = floatBlock.reserve(4 * count);
  call(name, ...args, address);
  return [...new Float32Array(memory(), address, count)];
}

/** @param {number[]} numbers */
export const putFloats = (numbers) =>
  floatBlock.hold(new Uint8Array(new Float32Array(numbers).buffer));

/**
 * The names of one kind that a library or an animator has.
 * @param {"library" | "animator"} owner
 * @param {bigint} id
 * @param {number} kind
 */
export function namesOf(owner, id, kind) {
  const names = [];
  for (;;) {
    const name = textAt(call(`${owner}_name`, id, kind, names.length));
    if (name === null) return names;
    names.push(name);
  }
}

/** @type {FinalizationRegistry<[string, bigint]>} Destroys the ids of what has been collected. */
export const collector = new FinalizationRegistry(([noun, id]) =>
  callUnchecked(`${noun}_destroy`, id),
);
