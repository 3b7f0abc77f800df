// The voices that hold or have inputs: a card for each, with a button and sliders. It plays the
// engine's recordings (src/studio/preview/voice_recordings.cpp), and fades from one to another.
/* global element, byId, setNotice */
/* exported showVoices */
"use strict";

/**
 * One voice in the catalogue.
 * @typedef {object} VoiceEntry
 * @property {string} name
 * @property {boolean} holds
 * @property {number} release In seconds.
 * @property {{name: string, initial: number}[]} inputs Those that have a slider.
 * @property {number} stops How many values of each were recorded, evenly from 0 to 1.
 * @property {string} file Of its `Recordings`.
 */

/**
 * @typedef {object} Recordings
 * @property {number} rate
 * @property {number} loopFrame Where each one goes on from at its end, if the voice holds.
 * @property {string[]} recordings A WAV in base 64 for each setting; the first input counts fastest.
 */

/** @typedef {(file: string) => Promise<Recordings>} LoadRecordings */

const WAV_HEADER_BYTES = 44;
const CROSSFADE_SECONDS = 0.06;

/** @type {AudioContext | undefined} Made at the first press, since a browser allows no sound before. */
let speaker;

/**
 * @param {string} wav
 * @param {number} sampleRate
 */
function bufferOf(wav, sampleRate) {
  const bytes = Uint8Array.from(atob(wav), (letter) => letter.charCodeAt(0));
  const samples = new Int16Array(bytes.buffer, WAV_HEADER_BYTES);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(
    Float32Array.from(samples, (sample) => sample / 32768),
    0,
  );
  return buffer;
}

/** One playing of a voice. */
class Sounding {
  #context;
  #data;
  #holds;
  #began;
  #onEnd;
  /** @type {{source: AudioBufferSourceNode, volume: GainNode} | null} */
  #heard = null;

  /**
   * @param {AudioContext} context
   * @param {Recordings} data
   * @param {boolean} holds
   * @param {() => void} onEnd Called if it ends by itself.
   */
  constructor(context, data, holds, onEnd) {
    this.#context = context;
    this.#data = data;
    this.#holds = holds;
    this.#began = context.currentTime;
    this.#onEnd = onEnd;
  }

  /**
   * Goes over to that recording, as far into it as the last had got.
   * @param {number} setting
   */
  follow(setting) {
    const context = this.#context;
    const { recordings, rate, loopFrame } = this.#data;
    const buffer = bufferOf(recordings[setting], rate);
    const [loopStart, loopEnd] = [loopFrame / rate, buffer.duration];
    const loop = this.#holds;
    const source = new AudioBufferSourceNode(context, { buffer, loop, loopStart, loopEnd });
    const volume = new GainNode(context, { gain: this.#heard ? 0 : 1 });
    const now = context.currentTime;
    const age = this.#heard ? now - this.#began : 0;
    volume.gain.setTargetAtTime(1, now, CROSSFADE_SECONDS / 4);
    this.fadeOut(CROSSFADE_SECONDS);
    this.#heard = { source, volume };
    source.onended = () => this.#heard?.source === source && this.#onEnd();
    source.connect(volume).connect(context.destination);
    source.start(
      0,
      loop && age > loopEnd ? loopStart + ((age - loopEnd) % (loopEnd - loopStart)) : age,
    );
  }

  /** @param {number} seconds By then it is 35 dB down, and it stops at twice that. */
  fadeOut(seconds) {
    const now = this.#context.currentTime;
    this.#heard?.volume.gain.setTargetAtTime(0, now, seconds / 4);
    this.#heard?.source.stop(now + 2 * seconds);
    this.#heard = null;
  }
}

class VoiceCard {
  #entry;
  #load;
  #button;
  #sliders;
  #presses = 0;
  /** @type {Sounding | null} */
  #sounding = null;

  /**
   * @param {VoiceEntry} entry
   * @param {LoadRecordings} load
   */
  constructor(entry, load) {
    this.#entry = entry;
    this.#load = load;
    const verb = entry.holds ? "Hold" : "Play";
    const label = `${verb} ${entry.name}`;
    this.#button = element(
      "button",
      { type: "button", "aria-label": label, "aria-pressed": "false" },
      verb,
    );
    this.#button.onclick = () =>
      this.#button.ariaPressed === "true" ? this.release() : this.#hold();
    this.#sliders = entry.inputs.map(({ initial }) =>
      element("input", {
        type: "range",
        min: 0,
        max: 1,
        step: 1 / (entry.stops - 1),
        value: initial,
      }),
    );
    this.element = element(
      "div",
      { class: "voice", role: "group", "aria-label": entry.name },
      element(
        "div",
        { class: "heading" },
        element("h3", { title: entry.name }, entry.name),
        this.#button,
      ),
      ...entry.inputs.map(({ name }, i) => this.#labelled(name, this.#sliders[i])),
    );
  }

  release() {
    ++this.#presses;
    this.#button.setAttribute("aria-pressed", "false");
    this.#sounding?.fadeOut(this.#entry.holds ? this.#entry.release : CROSSFADE_SECONDS);
    this.#sounding = null;
  }

  async #hold() {
    const press = ++this.#presses;
    this.#button.setAttribute("aria-pressed", "true");
    try {
      speaker ??= new AudioContext();
      const [data] = await Promise.all([this.#load(this.#entry.file), speaker.resume()]);
      if (press !== this.#presses) return;
      this.#sounding = new Sounding(speaker, data, this.#entry.holds, () => this.release());
      this.#sounding.follow(this.#setting);
    } catch (error) {
      this.release();
      setNotice("sound", /** @type {Error} */ (error).message);
    }
  }

  get #setting() {
    const { stops } = this.#entry;
    return this.#sliders.reduceRight(
      (sum, slider) => sum * stops + Math.round(slider.valueAsNumber * (stops - 1)),
      0,
    );
  }

  /**
   * @param {string} name
   * @param {HTMLInputElement} slider
   */
  #labelled(name, slider) {
    const value = element("span", { "aria-hidden": "true" }, slider.value);
    slider.oninput = () => {
      value.textContent = slider.value;
      this.#sounding?.follow(this.#setting);
    };
    return element("label", {}, element("span", { title: name }, name), slider, value);
  }
}

/**
 * @param {VoiceEntry[]} entries
 * @param {LoadRecordings} load
 * @param {EventTarget} view It hides the cards when a figure is opened, so their sounds end then.
 */
function showVoices(entries, load, view) {
  const cards = entries.map((entry) => new VoiceCard(entry, load));
  const section = byId("voices", HTMLElement);
  const shortcut = byId("to-voices", HTMLElement);
  byId("voice-cards", HTMLElement).replaceChildren(...cards.map((card) => card.element));
  section.hidden = shortcut.hidden = cards.length === 0;
  shortcut.onclick = () => {
    section.scrollIntoView();
    section.querySelector("button")?.focus({ preventScroll: true });
  };
  view.addEventListener("entry", () => cards.forEach((card) => card.release()));
}
