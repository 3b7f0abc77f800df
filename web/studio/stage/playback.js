// Runs the clock, and says which of the engine's pictures is to be seen now.
/* global Take */
import { Latest } from "../server/latest.js";
import { get, request, urlOf } from "../server/link.js";
import { decode, playBuffer } from "./speaker.js";

/** @typedef {import("../model/scene.js").Pose} Pose */

/** @type {WeakMap<Drawing, Take>} */
const takes = new WeakMap();

/** @param {Drawing} drawing */
export function takeOf(drawing) {
  if (!takes.has(drawing)) takes.set(drawing, new Take(drawing, drawing.takes[0]));
  return /** @type {Take} */ (takes.get(drawing));
}

export class Playback {
  /** @type {Latest<{of: string, take: Take}>} */
  #clip;
  #ticking = false;
  /** @type {number | null} */
  #last = null;
  /** @type {Latest<AudioBuffer>} What the clip's cues play in one lap. */
  #soundtrack;
  /** @type {AudioBufferSourceNode | null} This lap's. */
  #sounding = null;
  #session;
  #machine;
  #moved;

  /**
   * @param {import("../model/session.js").Session} session
   * @param {import("../machine/run.js").MachineRun} machine
   * @param {() => void} moved Is told of each frame that the clock brings.
   */
  constructor(session, machine, moved) {
    this.#session = session;
    this.#machine = machine;
    this.#moved = moved;
    this.#clip = new Latest(() => session.changed());
    this.#soundtrack = new Latest(() => session.changed());
  }

  toggle() {
    const session = this.#session;
    if (session.playing) return this.pause();
    const over = session.time >= (session.scene.rig?.duration ?? 0);
    session.set({ playing: true, time: over ? 0 : session.time });
  }

  /** On the grid, so that a key that is made next has a round time. */
  pause() {
    const { playing, time, snap } = this.#session;
    if (playing) this.#session.seek(Number((Math.round(time / snap) * snap).toFixed(3)));
  }

  /** The whole clip, frame by frame. While it is edited this may be a moment out of date. */
  get clip() {
    const { rig } = this.#session.scene;
    const { value } = this.#clip;
    return value?.of === JSON.stringify([rig?.name, rig?.clip]) ? value.take : null;
  }

  /** @returns {{take: Take, frame: number, pose: Pose | null} | null} */
  get picture() {
    const { pose, playing, time } = this.#session;
    const live = this.#machine.pose;
    if (live) return { take: takeOf(live.drawing), frame: 0, pose: null };
    const { clip } = this;
    if (clip && playing) return { take: clip, frame: clip.frameAt(time), pose: null };
    return pose && { take: takeOf(pose.drawing), frame: 0, pose };
  }

  /** What `/api/take` is asked, if a whole clip is needed. */
  get takeQuery() {
    const { scene, playing, onion, reduced, speed } = this.#session;
    const { rig } = scene;
    if (!rig?.clip || !(playing || onion) || this.#machine.running) return null;
    return { figure: rig.name, clip: rig.clip, reduced, fps: 60 / speed };
  }

  /**
   * Takes the clip that came with the news of a load, two round trips before its scene would bring it.
   * @param {import("../server/link.js").News} news
   * @param {Playback["takeQuery"]} query What that news was asked with.
   */
  receive({ run, load = 0, take }, query) {
    // The user may have turned to another clip since, or have made a later change.
    const current = JSON.stringify(query) === JSON.stringify(this.takeQuery);
    if (!take || !query || !current || load < this.#session.scene.version) return;
    const of = JSON.stringify([query.figure, query.clip]);
    this.#clip.give([query, run, load], { of, take: takeOf(take) });
  }

  update() {
    const { scene, playing, news } = this.#session;
    const { rig } = scene;
    const query = this.takeQuery;
    if (query) {
      this.#clip.want([query, news.run, Math.max(scene.version, news.load)], async () => ({
        of: JSON.stringify([query.figure, query.clip]),
        take: takeOf(await get("take", query)),
      }));
    }
    if (playing && this.#audible) {
      const query = { figure: rig?.name, clip: rig?.clip };
      this.#soundtrack.want([query, news.run, scene.version], async () =>
        decode(await request(urlOf("soundtrack", query))),
      );
    } else {
      this.#sounding?.stop();
      this.#sounding = null;
    }
    if (this.#ticking || !playing || !this.clip || this.#machine.running) return;
    this.#ticking = true;
    this.#last = null;
    requestAnimationFrame((now) => this.#tick(now));
  }

  get #audible() {
    const { muted, speed, scene } = this.#session;
    return !muted && speed === 1 && !this.#machine.running && scene.clip?.value.cue !== undefined;
  }

  /** @param {number} now */
  #tick(now) {
    const session = this.#session;
    const { clip } = this;
    this.#ticking = session.playing && clip !== null && !this.#machine.running;
    if (!this.#ticking || !clip) return;
    // A hidden page gets no frames, and takes up where it left off.
    const from = session.time;
    const to = from + Math.min((now - (this.#last ?? now)) / 1000, 0.25) * session.speed;
    this.#last = now;
    // A lap's last sound rings on into the next.
    if (to >= clip.period) this.#sounding = null;
    const { value: sound, fresh } = this.#soundtrack;
    if (this.#audible && sound && fresh) {
      this.#sounding ??= playBuffer(sound, 0, to >= clip.period ? 0 : from);
    }
    if (clip.repeats || to < clip.data.duration) session.time = to % clip.period;
    else session.seek(to);
    this.#moved();
    requestAnimationFrame((next) => this.#tick(next));
  }
}
