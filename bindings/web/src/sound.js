// The mixer, and its way to the speakers. A page may sound only after a gesture, so until there has
// been one nothing is played. Where there are no speakers, as in Node, `mix` gives the samples.
import { Block, Struct, call, callUnchecked, memory } from "./runtime.js";

/**
 * @typedef {object} SoundOptions
 * @property {number} [gain] From 0 to 16; 1.
 * @property {number} [pan] From -1, left, to 1.
 * @property {number} [delay] Seconds.
 * @property {number} [pitch] In Hz; 440. A cue has its own.
 * @property {number} [seed] Picks the noise. A cue has its own.
 */

const sampleRate = 48000;
const blockFrames = 1024;
/** Seconds of sound that are kept ready, so that a slow frame makes no gap. */
const lead = 0.08;

const soundOptions = new Struct("sound_options", "gain:f delay:d bus:s pan:f pitch:f seed:i");
const sampleBlock = new Block();
const hasSpeakers = "AudioContext" in globalThis;

let isOpen = false;
let gestured = false;
/** @type {AudioContext | undefined} */
let speakers;
let feeding = false;
/** On the speakers' clock: the end of what has been handed over, and when the last sound starts. */
let fedUntil = 0;
let startsBy = 0;

if (hasSpeakers) {
  for (const type of ["pointerup", "keydown"]) {
    const notice = (/** @type {Event} */ event) => {
      gestured ||= event.isTrusted;
      speakers?.resume();
    };
    addEventListener(type, notice, true);
  }
}

/**
 * Gives the next frames at 48 kHz, left and right in turn. They lie in the runtime's memory, so use
 * or copy them before the next call.
 * @param {number} frames
 */
export function mix(frames) {
  const address = sampleBlock.reserve(8 * frames);
  callUnchecked("mix", address, frames);
  return new Float32Array(memory(), address, 2 * frames);
}

/**
 * Keeps the speakers supplied for as long as anything sounds.
 * @param {AudioContext} output
 */
function feed(output) {
  // After a silence or a stall, it starts again just ahead of the clock.
  if (fedUntil < output.currentTime) fedUntil = Math.ceil(output.currentTime * 100 + 2) / 100;
  while (fedUntil < output.currentTime + (document.hidden ? 1.5 : lead)) {
    const samples = mix(blockFrames);
    const buffer = output.createBuffer(2, blockFrames, sampleRate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < blockFrames; ++i) channel[i] = samples[2 * i + side];
    }
    const source = new AudioBufferSourceNode(output, { buffer });
    source.connect(output.destination);
    source.start(fedUntil);
    fedUntil += blockFrames / sampleRate;
  }
  feeding = call("sounding") > 0 || output.currentTime < startsBy;
  if (feeding) setTimeout(feed, 15, output);
}

/** One playing of a voice. It is harmless once it has ended. Changes take `over` seconds. */
export class Sound {
  #id;

  /**
   * Use `Library.play`.
   * @param {bigint} id
   */
  constructor(id) {
    this.#id = id;
  }

  get playing() {
    return isOpen && call("sound_playing", this.#id) !== 0;
  }

  /**
   * @param {string} name
   * @param {...(string | number)} args
   */
  #change(name, ...args) {
    if (this.playing) call(`sound_${name}`, this.#id, ...args);
  }

  /**
   * One of its voice's inputs, from 0 to 1.
   * @param {string} input
   * @param {number} value
   */
  set(input, value, over = 0) {
    this.#change("set", input, value, over);
  }

  /** @param {number} gain */
  setGain(gain, over = 0) {
    this.#change("set_gain", gain, over);
  }

  /** @param {number} pitch */
  setPitch(pitch, over = 0) {
    this.#change("set_pitch", pitch, over);
  }

  /** @param {number} pan */
  setPan(pan, over = 0) {
    this.#change("set_pan", pan, over);
  }

  /** A voice that holds dies away. */
  release() {
    this.#change("release");
  }

  stop() {
    this.#change("stop");
  }
}

/**
 * @param {"play_voice" | "play_cues"} how
 * @param {bigint} owner
 * @param {string | null} voice
 * @param {SoundOptions} options
 */
export function playSound(how, owner, voice, options = {}) {
  if (hasSpeakers && !gestured) return new Sound(0n);
  if (!isOpen) call("open_mixer", 0);
  isOpen = true;
  const id = call(how, owner, ...(voice === null ? [] : [voice]), soundOptions.write(options));
  if (hasSpeakers) {
    speakers ??= new AudioContext({ sampleRate });
    // A cue's offset is within its step.
    startsBy = Math.max(startsBy, speakers.currentTime + (options.delay ?? 0) + 1);
    if (!feeding) setTimeout(feed, 0, speakers);
    feeding = true;
  }
  return new Sound(id);
}
