// Animators, their layers and their cues.
import { colorOf, placementOf } from "./drawing.js";
import { Block, Struct, call, callUnchecked, collector, getFloats } from "./runtime.js";
import { memory, namesOf, putFloats, textAt } from "./runtime.js";
import { playSound } from "./sound.js";

/**
 * @typedef {import("./drawing.js").Placement} Placement
 * @typedef {import("./drawing.js").Color} Color
 * @typedef {import("./library.js").Library} Library
 */

/**
 * @typedef {object} Cue A moment in a clip that an update has crossed.
 * @property {string} name
 * @property {number} offset Seconds into the step.
 * @property {number} layer
 * @property {string} voice Empty if it plays none.
 * @property {number} pitch
 * @property {number} gain
 * @property {boolean} release The end of a sound that a state held.
 * @property {{time: number, strength: number, duration: number}[]} haptic
 */

/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] Seconds of crossfade from the present pose.
 * @property {boolean} [hold] A one-shot stays on its last pose.
 * @property {number} [fadeBack] Seconds of a one-shot's crossfade back to the idle; 0.15.
 * @property {boolean} [restart] With false, playing what is playing already changes nothing.
 */

const cueStruct = new Struct(
  "cue",
  "layer:i offset:d name:s voice:s haptic:i pulses:i pitch:f gain:f release:b",
);
const playOptions = new Struct("play_options", "hold:b fade:d fadeBack:d restart:b reserved:i");
const figureInfo = new Struct(
  "figure_info",
  "partCount:i name:s title:s line:s family:s rarity:s voice:s number:i pitch:f reach:d",
);
const clipInfo = new Struct("clip_info", "loops:b duration:d length:d");
const layerInfo = new Struct("layer_info", "weight:f time:d state:s clip:s");
const layerOptions = new Struct("layer_options", "mode:b mask:i count:i weight:f");
const channels = new Struct("channels", "x:f y:f rotation:f squash:f scale:f opacity:f");

/** One layer of an animator. */
export class Layer {
  #animator;

  /**
   * Use `Animator.layer`.
   * @param {Animator} animator
   * @param {string} name
   */
  constructor(animator, name) {
    this.#animator = animator;
    /** @readonly */
    this.name = name;
    this.#info();
  }

  /** @returns {{weight: number, time: number, state: string, clip: string}} */
  #info() {
    return layerInfo.get("get_layer", this.#animator.id, this.name);
  }

  get state() {
    return this.#info().state;
  }

  get clip() {
    return this.#info().clip;
  }

  get time() {
    return this.#info().time;
  }

  get weight() {
    return this.#info().weight;
  }

  set weight(weight) {
    call("layer_set_weight", this.#animator.id, this.name, weight);
  }

  /** @param {string} state */
  go(state, fade = 0) {
    call("layer_go", this.#animator.id, this.name, state, fade);
  }

  /**
   * @param {string} clip
   * @param {PlayOptions} [options]
   */
  play(clip, options) {
    call("layer_play", this.#animator.id, this.name, clip, playOptions.write(options));
  }

  stop(fade = 0) {
    call("layer_stop", this.#animator.id, this.name, fade);
  }
}

/**
 * A figure that the game drives. Times are seconds, and points are in the figure's own units. A name
 * that is not there throws an error that suggests the nearest.
 */
export class Animator {
  /**
   * Use `Library.animator`.
   * @param {bigint} id
   * @param {Library} library
   */
  constructor(id, library) {
    /** @readonly Its id in the C API. */
    this.id = id;
    this.library = library;
    collector.register(this, ["animator", id]);
  }

  /** Frees it now, and not when it is collected. */
  destroy() {
    callUnchecked("animator_destroy", this.id);
  }

  /** A snapshot, which `assign` restores. */
  copy() {
    return new Animator(call("animator_copy", this.id), this.library);
  }

  /** @param {Animator} other */
  assign(other) {
    call("animator_assign", this.id, other.id);
    this.library = other.library;
  }

  /**
   * @returns {{name: string, title: string, line: string, family: string, rarity: string,
   *   number: number, voice: string, pitch: number, reach: number, partCount: number}}
   */
  get figure() {
    return figureInfo.get("get_figure", this.id);
  }

  get clips() {
    return namesOf("animator", this.id, 1);
  }

  get parts() {
    return namesOf("animator", this.id, 4);
  }

  get inputs() {
    return namesOf("animator", this.id, 5);
  }

  get triggers() {
    return namesOf("animator", this.id, 6);
  }

  get paints() {
    return namesOf("animator", this.id, 7);
  }

  get constraints() {
    return namesOf("animator", this.id, 8);
  }

  get layers() {
    return namesOf("animator", this.id, 9);
  }

  /**
   * `length` is a one-shot's duration on this figure, with its lag and stagger.
   * @param {string} clip
   * @returns {{loops: boolean, duration: number, length: number}}
   */
  clipInfo(clip) {
    return clipInfo.get("get_clip", this.id, clip);
  }

  /**
   * Moves on, and gives the cues that were crossed.
   * @returns {Cue[]}
   */
  update(step = 1 / 60) {
    return Array.from({ length: call("update", this.id, step) }, (_, index) => {
      const { haptic, pulses, ...cue } = cueStruct.get("get_cue", this.id, index);
      cue.haptic = Array.from({ length: pulses }, (_, pulse) => {
        const [time, strength, duration] = new Float32Array(memory(), haptic + 12 * pulse, 3);
        return { time, strength, duration };
      });
      return cue;
    });
  }

  /**
   * Sounds the cues of the latest update.
   * @param {import("./sound.js").SoundOptions} [options]
   */
  playCues(options) {
    playSound("play_cues", this.id, null, options);
  }

  /** Releases the sounds that its states hold, until its next update. */
  releaseSounds() {
    call("release_sounds", this.id);
  }

  /**
   * Adds it to the list that `rasterize`, `paint` and `buildMesh` take.
   * @param {Placement} [placement]
   */
  draw(placement) {
    call("draw", this.id, placementOf(placement));
  }

  /**
   * @param {string} input
   * @param {number | boolean} value
   */
  set(input, value) {
    call("set", this.id, input, Number(value));
  }

  /** @param {string} trigger */
  fire(trigger) {
    call("fire", this.id, trigger);
  }

  /**
   * @param {string} name
   * @returns {number}
   */
  input(name) {
    return call("input", this.id, name);
  }

  /**
   * @param {string} clip
   * @param {PlayOptions} [options]
   */
  play(clip, options) {
    this.layer().play(clip, options);
  }

  /**
   * @param {string} clip
   * @param {PlayOptions} [options]
   */
  queue(clip, options) {
    call("queue", this.id, clip, playOptions.write(options));
  }

  idle(fade = 0) {
    call("idle", this.id, fade);
  }

  stop(fade = 0) {
    this.layer().stop(fade);
  }

  /** @param {number} time */
  seek(time) {
    call("seek", this.id, time);
  }

  get clip() {
    return this.layer().clip;
  }

  get time() {
    return this.layer().time;
  }

  get done() {
    return call("done", this.id) !== 0;
  }

  get paused() {
    return call("paused", this.id) !== 0;
  }

  set paused(on) {
    call(on ? "pause" : "resume", this.id);
  }

  /** @returns {number} */
  get speed() {
    return call("speed", this.id);
  }

  set speed(speed) {
    call("set_speed", this.id, speed);
  }

  get reduceMotion() {
    return call("reduce_motion", this.id) !== 0;
  }

  set reduceMotion(on) {
    call("set_reduce_motion", this.id, on);
  }

  get seed() {
    return call("seed", this.id) >>> 0;
  }

  set seed(seed) {
    call("set_seed", this.id, seed);
  }

  /** With no name, the first. */
  layer(name = "") {
    return new Layer(this, name);
  }

  /**
   * @param {string} name
   * @param {{mask?: string[], mode?: "replace" | "add", weight?: number}} options
   */
  addLayer(name, { mask = [], mode, weight } = {}) {
    const blocks = [...mask, ""].map(() => new Block());
    try {
      const parts = new Uint32Array(mask.map((part, i) => blocks[i].holdText(part)));
      const address = blocks[mask.length].hold(new Uint8Array(parts.buffer));
      const options = { mode: mode === "add", mask: address, count: mask.length, weight };
      call("add_layer", this.id, name, layerOptions.write(options));
    } finally {
      for (const block of blocks) block.free();
    }
    return this.layer(name);
  }

  /**
   * @param {string} part
   * @param {{x?: number, y?: number, rotation?: number, squash?: number, scale?: number,
   *   opacity?: number}} by
   */
  adjust(part, by) {
    call("adjust", this.id, part, channels.write(by));
  }

  /**
   * Puts the part's joint there.
   * @param {string} part
   * @param {number} x
   * @param {number} y
   */
  place(part, x, y) {
    call("place", this.id, part, x, y);
  }

  /**
   * Turns the part to face there.
   * @param {string} part
   * @param {number} x
   * @param {number} y
   */
  aim(part, x, y) {
    call("aim", this.id, part, x, y);
  }

  /**
   * @param {string} part
   * @param {boolean} on
   */
  show(part, on) {
    call("show", this.id, part, on);
  }

  /**
   * Undoes `adjust`, `place`, `aim` and `show`.
   * @param {string} part
   */
  clear(part) {
    call("clear", this.id, part);
  }

  /**
   * @param {string} constraint
   * @param {number} weight
   */
  setWeight(constraint, weight) {
    call("set_weight", this.id, constraint, weight);
  }

  /**
   * @param {string} paint
   * @param {Color} color
   */
  setPaint(paint, color) {
    call("set_paint", this.id, paint, putFloats(colorOf(color)));
  }

  /** @param {string} paint */
  clearPaint(paint) {
    call("clear_paint", this.id, paint);
  }

  /**
   * @param {string} part
   * @param {string | number} text
   */
  setText(part, text) {
    call("set_text", this.id, part, String(text));
  }

  /** @param {string} part */
  clearText(part) {
    call("clear_text", this.id, part);
  }

  /**
   * @param {string} part
   * @param {string} figure
   */
  attach(part, figure, library = this.library) {
    call("attach", this.id, part, library.id, figure);
  }

  /** @param {string} part */
  detach(part) {
    call("detach", this.id, part);
  }

  /**
   * Tells sway and bursts where it is in the world, evenly over the next update.
   * @param {Placement} placement
   */
  moveTo(placement) {
    call("move_to", this.id, placementOf(placement));
  }

  /** @param {Placement} placement */
  teleport(placement) {
    call("teleport", this.id, placementOf(placement));
  }

  /**
   * Six numbers, as a canvas's `transform` takes them.
   * @param {string} part
   */
  matrix(part) {
    return getFloats(6, "matrix", this.id, part);
  }

  /**
   * @param {string} part
   * @returns {number}
   */
  opacity(part) {
    return call("opacity", this.id, part);
  }

  /**
   * The frontmost part that shows there, or null.
   * @param {number} x
   * @param {number} y
   */
  partAt(x, y) {
    return textAt(call("part_at", this.id, x, y));
  }

  /**
   * Whether that part covers the point, even if it is hidden.
   * @param {string} part
   * @param {number} x
   * @param {number} y
   */
  contains(part, x, y) {
    return call("contains", this.id, part, x, y) !== 0;
  }
}
