// Packs, and the animators and sounds that come from them.
import { Animator } from "./animator.js";
import { Block, call, callUnchecked, collector, namesOf, read, start } from "./runtime.js";
import { playSound } from "./sound.js";

/**
 * Loads a pack that `anima pack` wrote, from a URL, from bytes, or in Node from a path.
 * @param {string | URL | BufferSource} source
 */
export async function load(source) {
  const named = typeof source === "string" || source instanceof URL;
  const [bytes] = await Promise.all([named ? read(source) : source, start()]);
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) {
    throw new TypeError("load takes a URL or the bytes of a pack");
  }
  const block = new Block();
  try {
    const view = ArrayBuffer.isView(bytes)
      ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      : new Uint8Array(bytes);
    return new Library(call("library_from_pack", block.hold(view), view.length));
  } catch (cause) {
    throw named ? new Error(`${source}: ${/** @type {Error} */ (cause).message}`) : cause;
  } finally {
    block.free();
  }
}

/** A pack's assets, by name. A name that is not there throws an error that suggests the nearest. */
export class Library {
  /**
   * Use `load`.
   * @param {bigint} id
   */
  constructor(id) {
    /** @readonly Its id in the C API. */
    this.id = id;
    collector.register(this, ["library", id]);
  }

  get figures() {
    return namesOf("library", this.id, 0);
  }

  get clips() {
    return namesOf("library", this.id, 1);
  }

  get voices() {
    return namesOf("library", this.id, 2);
  }

  /** @param {string} figure */
  animator(figure) {
    return new Animator(call("animator_create", this.id, figure), this);
  }

  /**
   * @param {string} voice
   * @param {import("./sound.js").SoundOptions} [options]
   */
  play(voice, options) {
    return playSound("play_voice", this.id, voice, options);
  }

  /** Frees it now, and not when it is collected. Its animators go on working. */
  destroy() {
    callUnchecked("library_destroy", this.id);
  }
}
