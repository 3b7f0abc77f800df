// A voice's waveform, and the means to hear it: once, or held while its inputs are moved.
import { numberOf } from "../model/format.js";
import { Latest } from "../server/latest.js";
import { get, urlOf } from "../server/link.js";
import { inFrames, SoundStream } from "../stage/speaker.js";
import { h } from "../ui/dom.js";
import { newGesture } from "../ui/drag.js";
import { icon } from "../ui/icons.js";
import { toggle } from "../ui/widgets.js";
import { range } from "./inputs.js";

/** @typedef {import("../model/place.js").Place} Place */

export class VoicePlayer {
  /** @type {Latest<[low: number, high: number][]>} */
  #waveform;
  /** The name of the voice that is being held. */
  #held = "";
  /** @type {Record<string, number>} By voice and input; they are for listening, and are not saved. */
  #inputs = {};
  #audio = new Audio();
  #session;

  /** @param {import("../model/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#waveform = new Latest(() => session.changed());
  }

  /** The voice that is selected, at the pitch of the figure that has it. */
  get #query() {
    const { selected, scene, news } = this.#session;
    if (selected?.noun !== "voice") return null;
    const { name } = selected.asset;
    const pitch = scene.rig?.voice === name ? scene.rig.pitch : 440;
    return { name, pitch, load: `${news.run}-${scene.version}` };
  }

  /** Plays it once, unless it is being held. */
  preview() {
    const query = this.#query;
    if (!query || this.#held || this.#session.muted) return;
    this.#audio.src = urlOf("voice", query);
    // A play that a later one cuts short is no fault.
    this.#audio.play().catch(() => {});
  }

  /** @param {Place} voice */
  view(voice) {
    const session = this.#session;
    const query = this.#query;
    const columns = this.#waveform.want(query, () => get("waveform", query ?? {})) ?? [];
    const edge = (/** @type {number} */ side) =>
      columns.map((column, i) => `${i},${-column[side]}`);
    const points = [...edge(1), ...edge(0).reverse()].join(" ");
    const picture = {
      id: "waveform",
      role: "img",
      "aria-label": "Waveform",
      preserveAspectRatio: "none",
    };
    const sliders = Object.entries(this.#settings(voice)).map(([name, value]) => {
      const oninput = (/** @type {any} */ { target }) => {
        this.#inputs[`${voice.asset.name} ${name}`] = Number(target.value);
        session.changed();
      };
      const control = range(`Try ${name}`, value, [0, 1, 0.01], { oninput });
      return h("div.field", { key: name }, h("span.name", {}, name), h("div.line", {}, control));
    });
    const live = voice.value.hold || sliders.length > 0;
    const hold = (/** @type {boolean} */ on) =>
      on ? this.#hold(voice.asset.name) : this.#release();
    const play = () => {
      session.muted = false;
      this.preview();
    };
    return h(
      "div.group.listen",
      {},
      h(
        "svg",
        { ...picture, viewBox: `0 -1 ${Math.max(columns.length - 1, 1)} 2` },
        h("polygon", { points }),
      ),
      live
        ? toggle(voice.value.hold ? "Hold" : "Listen", this.#held === voice.asset.name, hold)
        : h("button", { onclick: play }, icon("play"), "Listen"),
      sliders,
    );
  }

  /** @param {Place} voice */
  #settings({ value, asset }) {
    const first = Object.entries(value.inputs ?? {});
    return Object.fromEntries(
      first.map(([name, start]) => [
        name,
        this.#inputs[`${asset.name} ${name}`] ?? numberOf(start),
      ]),
    );
  }

  #release() {
    this.#held = "";
    this.#session.changed();
  }

  /** @param {string} name */
  async #hold(name) {
    const session = this.#session;
    const id = newGesture();
    const stream = new SoundStream();
    const pitch = this.#query?.pitch;
    let held = true;
    this.#held = name;
    session.changed();
    await inFrames(async (step) => {
      const { selected } = session;
      held &&= this.#held === name && selected?.id === `voice/${name}`;
      const inputs = held && selected ? this.#settings(selected) : {};
      const reply = await session.link
        .post("listen", { id, step, pitch, held, inputs }, { name })
        .catch((error) => session.refuse(`Not played: ${error.message}.`));
      stream.add(reply?.samples ?? []);
      if (!held && this.#held === name && selected?.id !== `voice/${name}`) this.#release();
      return Boolean(reply?.sounding);
    });
    if (held) this.#release();
  }
}
