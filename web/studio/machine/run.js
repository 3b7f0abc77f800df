// Runs the open figure's machine in the studio, a frame at a time, with the inputs that are set here.
import { numberOf } from "../model/format.js";
import { inFrames, SoundStream } from "../stage/speaker.js";
import { newGesture } from "../ui/drag.js";

/** @param {unknown} first An input's first value. */
export const isTrigger = (first) => typeof first === "string" && Number.isNaN(numberOf(first));

export class MachineRun {
  /** @type {import("../model/scene.js").Pose | null} */
  #pose = null;
  #id = "";
  #figure = "";
  /** @type {Map<string, number>} Those that have been set since it started. */
  #inputs = new Map();
  /** @type {{fire: string[], go: Record<string, string>}} */
  #next = { fire: [], go: {} };
  #driving = false;
  /** What the last frame was asked with; while paused, another is needed only if that changes. */
  #asked = "";
  #stream = new SoundStream();
  #session;
  #moved;

  /**
   * @param {import("../model/session.js").Session} session
   * @param {() => void} moved Is told of each frame.
   */
  constructor(session, moved) {
    this.#session = session;
    this.#moved = moved;
  }

  get running() {
    return this.#session.dock === "machine" && this.#session.scene.machine !== null;
  }

  get pose() {
    return this.running ? this.#pose : null;
  }

  /** Each input that is not a trigger, with its value. */
  get inputs() {
    const first = Object.entries(this.#session.scene.machine?.value.inputs ?? {});
    const values = first.filter(([, value]) => !isTrigger(value));
    return Object.fromEntries(
      values.map(([name, value]) => [name, this.#inputs.get(name) ?? numberOf(value)]),
    );
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  set(name, value) {
    this.#inputs.set(name, value);
    this.#session.changed();
  }

  /** @param {string} trigger */
  fire(trigger) {
    this.#next.fire.push(trigger);
    this.#session.set({ playing: true });
  }

  /**
   * @param {string} layer
   * @param {string} state
   */
  go(layer, state) {
    this.#next.go[layer] = state;
    this.#session.set({ playing: true });
  }

  restart() {
    this.#id = newGesture();
    this.#inputs.clear();
    this.#session.changed();
  }

  update() {
    const { scene, playing, reduced, link } = this.#session;
    if (scene.rig && scene.rig.name !== this.#figure) {
      this.#figure = scene.rig.name;
      this.#pose = null;
      this.restart();
    }
    const asked = JSON.stringify([this.#id, scene.version, this.inputs, reduced]);
    if (this.#driving || !this.running || !link.connected || (!playing && asked === this.#asked))
      return;
    this.#asked = asked;
    this.#driving = true;
    inFrames((step) => this.#drive(step)).then(() => {
      this.#driving = false;
      this.#session.changed();
    });
  }

  /** @param {number} seconds */
  async #drive(seconds) {
    const session = this.#session;
    const { playing, speed, reduced, link } = session;
    const figure = this.#figure;
    const order = {
      id: this.#id,
      inputs: this.inputs,
      ...this.#next,
      reduced,
      step: playing ? seconds * speed : 0,
    };
    this.#next = { fire: [], go: {} };
    const pose = await link.post("drive", order, { figure }).catch((error) => {
      session.set({ playing: false });
      session.notify("machine", `The machine has stopped: ${error.message}.`);
    });
    if (!pose || figure !== this.#figure) return false;
    if (session.notices.has("machine")) session.notify("machine", "");
    if (String(pose.states) !== String(this.#pose?.states)) session.changed();
    this.#pose = pose;
    if (!session.muted && speed === 1) this.#stream.add(pose.samples);
    this.#moved();
    return this.running && session.playing;
  }
}
