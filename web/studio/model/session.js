// What the page knows and what it is looking at. Panels read it, and are drawn again when it changes.
import { get, Link } from "../server/link.js";
import { Outbox } from "../server/outbox.js";
import { Scene } from "./scene.js";

/**
 * @typedef {import("./place.js").Place} Place
 * @typedef {import("./place.js").Operation} Operation
 * @typedef {import("./scene.js").SceneData} SceneData
 * @typedef {import("../server/link.js").News} News
 */

/** In a frame in which anything has changed it tells of "status", and unless that is all of "change". */
export class Session extends EventTarget {
  link = new Link();
  outbox = new Outbox(this.link, () => this.#noteStatus());

  /** @type {Required<News>} The latest of each topic. */
  news = {
    revision: 0,
    run: "",
    version: 0,
    figures: [],
    removed: [],
    load: 0,
    take: null,
    texts: 0,
    files: [],
    assets: [],
    problems: [],
    findings: [],
    drafts: [],
    drafted: 0,
    history: { undo: "", redo: "" },
    trouble: "",
    library: "",
  };
  checked = false;
  /** @type {Map<string, Entry>} A new map whenever a figure has changed. */
  figures = new Map();
  scene = new Scene();
  /** @type {(import("./scene.js").Pose & {time: number}) | null} */
  pose = null;

  /** The figure that was asked for, which may not be there. */
  wanted = "";
  /** @type {string | null} Empty for the rest pose, and null for the figure's idle. */
  clip = null;
  time = 0;
  playing = false;
  speed = 1;
  /** Seconds. */
  snap = 0.05;
  recording = false;
  reduced = false;
  onion = false;
  silhouette = false;
  light = false;
  /** Whether dragging and the arrows move the pivot, and not the part. */
  pivoting = false;
  muted = false;
  dock = "timeline";
  side = "properties";
  layer = 0;
  /** The one that the TOML editor shows. */
  file = "";
  /** @type {{line: number, column: number} | null} Where its cursor is to go. */
  line = null;
  /** Whether a box has text that has not been entered. */
  typing = false;
  /** @type {import("./place.js").Address | null} */
  #selection = null;
  /** The name of the picked part, which outlasts a look at its keys. */
  #picked = "";

  /**
   * Why the last change was not made, the version of the news then, and the text that was refused.
   * @type {{message: string, field?: string, version?: number,
   *   box?: {label: string, text: string}} | null}
   */
  refusal = null;
  /** How many changes have been refused. */
  refusals = 0;
  /** The version of the news that shows the outcome of the last change. */
  awaited = 0;
  /** @type {Map<string, string>} Messages over the page, by topic. */
  notices = new Map();
  /** For screen readers. */
  announcement = "";

  #frame = 0;
  /** @type {(() => void)[]} */
  #afterFrame = [];
  #loading = false;
  /** Whether it was this page that took the wanted figure away. */
  #removedHere = false;
  /** The query that `scene` answers, without its time. */
  #loaded = "";

  /** Whether more than the status has changed since the last frame. */
  #everything = false;

  changed() {
    this.#everything = true;
    this.#schedule();
  }

  /** For what only the top bar, the notices and the text show, which changes often in a drag. */
  #noteStatus() {
    this.#load();
    this.#schedule();
  }

  #schedule() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const everything = this.#everything;
      this.#everything = false;
      if (everything) this.dispatchEvent(new Event("change"));
      this.dispatchEvent(new Event("status"));
      for (const action of this.#afterFrame.splice(0)) action();
    });
  }

  /** @param {Partial<Session>} fields */
  set(fields) {
    Object.assign(this, fields);
    this.#load();
    this.changed();
  }

  /**
   * Gives the focus to what matches once the page shows the present state, and selects its text.
   * @param {string} selector
   */
  focus(selector) {
    this.#afterFrame.push(() => {
      const found = document.querySelector(selector);
      if (found instanceof HTMLElement) found.focus();
      if (found instanceof HTMLInputElement) found.select();
    });
    this.changed();
  }

  /**
   * @param {string} topic
   * @param {string} text Empty takes it away.
   */
  notify(topic, text) {
    if (text) this.notices.set(topic, text);
    else this.notices.delete(topic);
    this.changed();
  }

  /** The figure that is open: the one asked for, or else the first. */
  get figure() {
    return this.figures.has(this.wanted)
      ? this.wanted
      : ([...this.figures.keys()].sort()[0] ?? this.wanted);
  }

  get missing() {
    const { wanted, figures, news } = this;
    return (
      Boolean(wanted && news.load) && !figures.has(wanted) && !this.#removedHere && this.settled
    );
  }

  /** Whether the page shows the outcome of all that has been asked for. */
  get settled() {
    const { news, outbox, scene, pose } = this;
    if (!news.run || outbox.busy || this.awaited > news.version || this.#loading) return false;
    return scene.version >= news.load && (this.playing || !pose || pose.time === this.time);
  }

  /** @param {{file: string, line: number, column: number}} place */
  showLine({ file, line, column }) {
    this.set({ side: "toml", file, line: { line, column } });
  }

  /** @param {string} figure */
  open(figure) {
    if (figure !== this.scene.rig?.name) {
      Object.assign(this, { clip: null, time: 0, layer: 0, recording: false });
    }
    this.#removedHere = false;
    this.#picked = "";
    this.wanted = figure;
    this.select(null);
  }

  /** What the inspector shows: the selection, or as much of it as is left, or else the figure. */
  get selected() {
    const chosen = this.#selection;
    const asset = chosen && this.scene.asset(chosen.kind, chosen.name);
    const place = chosen && asset?.follow(chosen.steps);
    if (!place) return this.scene.figure;
    // What is left of a selection inside a family is the member that is open.
    const lost = !place.parent && place.asset.kind === "family" && chosen.steps.length > 0;
    return lost ? this.scene.figure : place;
  }

  /** The index of the picked part; -1 for none. */
  get part() {
    const { parts } = this.scene;
    const exact = parts.findIndex(({ name }) => name === this.#picked);
    return exact >= 0 ? exact : parts.findIndex(({ written }) => written === this.#picked);
  }

  /** @param {import("./place.js").Address | null | undefined} address */
  select(address) {
    const [list, step] = address?.steps ?? [];
    if (list === "part" && typeof step === "object" && "name" in step) this.#picked = step.name;
    if (JSON.stringify(address ?? null) !== JSON.stringify(this.#selection)) this.refusal = null;
    this.#selection = address ?? null;
    this.set({});
  }

  /**
   * @param {number} index -1 for none.
   * @param {Place | null} place What to select with it.
   */
  pick(index, place = this.scene.part(index)) {
    this.select(place?.address);
    this.#picked = this.scene.parts[index]?.name ?? "";
  }

  /** @param {number} time */
  seek(time) {
    const end = this.scene.rig?.duration ?? 0;
    this.set({ playing: false, time: Math.min(Math.max(time, 0), end) });
  }

  /** @param {News} news */
  receive(news) {
    const restarted = news.run !== this.news.run;
    const { refusal } = this;
    const figures = new Map(restarted && news.load ? [] : this.figures);
    const added = news.figures.filter(({ name }) => !figures.has(name));
    // One figure that goes as another comes has been renamed.
    if (!restarted && added.length === 1 && news.removed.join() === this.figure)
      this.wanted = added[0].name;
    if (news.removed.includes(this.wanted)) {
      this.#removedHere = this.outbox.busy || this.awaited > this.news.version;
    }
    for (const name of news.removed) figures.delete(name);
    for (const entry of news.figures) figures.set(entry.name, entry);
    if (restarted || news.figures.length + news.removed.length > 0) this.figures = figures;
    this.wanted ||= this.figure;
    if (restarted) this.awaited = this.scene.version = 0;
    this.checked ||= Boolean(news.findings);
    // What a Save said of the drafts is out of date once they have changed. News of an earlier
    // change may come after its answer.
    const outdated = restarted || (news.drafted ?? 0) > (refusal?.version ?? 0);
    if (outdated && this.refusal?.message.startsWith("Not saved")) this.refusal = null;
    Object.assign(this.news, news);
    this.outbox.library = this.news.library;
    this.outbox.resume();
    if (restarted || news.assets || this.refusal !== refusal) this.changed();
    this.#noteStatus();
  }

  /** What `/api/scene` is asked. */
  get #query() {
    const { figure, reduced } = this;
    const { kind = "", name = "" } = this.#selection ?? {};
    const needed = !["", "figure", "family"].includes(kind);
    const clip = this.clip ?? this.figures.get(figure)?.clips[0] ?? "";
    return { figure, clip, reduced, kind: needed ? kind : "", name: needed ? name : "" };
  }

  /**
   * @param {SceneData} data
   * @param {object} query
   * @param {number} time
   */
  #take(data, query, time) {
    if (data.version < this.scene.version) return;
    this.scene = new Scene(data);
    this.pose = data.pose && { ...data.pose, time };
    this.#loaded = JSON.stringify(query);
    this.changed();
  }

  /** Fetches whatever is out of date: the whole scene, or only the pose. */
  async #load() {
    if (this.#loading || !this.news.load) return;
    const query = this.#query;
    const { time, scene } = this;
    // A change's own reply brings its scene.
    const behind = scene.version < this.news.load && (!this.outbox.busy || this.outbox.stuck);
    const whole = behind || JSON.stringify(query) !== this.#loaded;
    if (!whole && (this.playing || !this.pose || this.pose.time === time)) return;
    this.#loading = true;
    const data = await get(whole ? "scene" : "pose", { ...query, time }).catch(() => null);
    this.#loading = false;
    if (!data) return this.changed();
    if (whole) this.#take(data, query, time);
    else if (scene === this.scene) this.pose = { ...data, time };
    this.set({});
  }

  /**
   * Sends a request that changes something, and gives its reply, or null if it was refused.
   * @param {string} route
   * @param {() => object | null} body
   * @param {{failure?: string, field?: string, gesture?: string, urgent?: boolean, query?: object,
   *   then?: (reply: any) => void}} options `then` runs before the next request is made up.
   * @returns {Promise<any>}
   */
  act(route, body, { failure = "Not changed", field, gesture, urgent, query: more, then } = {}) {
    return new Promise((resolve) => {
      const query = {};
      let asked = { of: this.#query, time: this.time };
      this.outbox.send({
        route,
        gesture,
        urgent,
        query,
        body: () => {
          asked = { of: this.#query, time: this.time };
          Object.assign(query, asked.of, { time: asked.time }, more);
          return body();
        },
        done: (reply) => {
          if (reply) {
            this.refusal = null;
            this.awaited = reply.version;
            // A figure that has been renamed or deleted stays until its successor is known.
            if (reply.scene.rig || !this.scene.rig) this.#take(reply.scene, asked.of, asked.time);
            then?.(reply);
          }
          resolve(reply ?? {});
        },
        refused: (reason, version) => {
          this.refuse(`${failure}: ${reason}.`, field, version);
          resolve(null);
        },
      });
    });
  }

  /**
   * @param {string} message
   * @param {string} [field] The id of the field that shows it.
   * @param {number} [version] Of the news, if it was the studio that refused.
   */
  refuse(message, field, version) {
    this.set({ refusal: { message, field, version }, refusals: this.refusals + 1 });
  }

  /**
   * Makes one step of the history, and says whether that was done. Each change of a gesture takes
   * the place of the one before, so its operations start from the scene in which the gesture began.
   * @param {string} label
   * @param {Operation[] | (() => Operation[])} operations A function is asked when its turn comes.
   * @param {{field?: string, gesture?: string, then?: () => void}} options
   */
  async change(label, operations, options = {}) {
    const body = () => {
      const asked = typeof operations === "function" ? operations() : operations;
      const firsts = new Map(
        asked.flatMap(({ first }) => (first ? [[JSON.stringify(first), first]] : [])),
      );
      return { label, gesture: options.gesture ?? "", operations: [...firsts.values(), ...asked] };
    };
    const done = Boolean(await this.act("change", body, options));
    if (done) this.set({ announcement: label });
    return done;
  }
}
