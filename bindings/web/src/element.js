// <anima-figure>. All of a page's elements share their packs, their observers and one frame loop.
import { paint } from "./drawing.js";
import { frameOf } from "./framing.js";
import { load } from "./library.js";

/** @typedef {import("./animator.js").Animator} Animator */

/** A longer frame is a stall, which should not be played through. */
const longestStep = 0.25;
const mostPixels = 4096;

/** @type {Map<string, Promise<{library: import("./library.js").Library, frames: Map<string, number[]>}>>} */
const packs = new Map();

/** @param {string} url */
function packAt(url) {
  const loading = packs.get(url) ?? load(url).then((library) => ({ library, frames: new Map() }));
  packs.set(url, loading);
  // One that failed is fetched again when it is next asked for.
  loading.catch(() => packs.delete(url));
  return loading;
}

/** @type {Map<Element, {tick: (step: number) => boolean, box?: DOMRectReadOnly, seen?: boolean}>} */
const connected = new Map();
/** @type {Set<Element>} Those that want the next frame. */
const awake = new Set();
/** @type {number | undefined} */
let lastFrame;
let scheduled = false;

/** @param {number} now */
function runFrame(now) {
  const step = Math.min((now - (lastFrame ?? now)) / 1000, longestStep);
  for (const element of [...awake]) {
    awake.delete(element);
    if (connected.get(element)?.tick(step)) awake.add(element);
  }
  scheduled = awake.size > 0;
  lastFrame = scheduled ? now : undefined;
  if (scheduled) requestAnimationFrame(runFrame);
}

/** @param {Element} element */
function wake(element) {
  awake.add(element);
  if (!scheduled) requestAnimationFrame(runFrame);
  scheduled = true;
}

const wakeAll = () => connected.forEach((_, element) => wake(element));

function followPixelRatio() {
  wakeAll();
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener("change", followPixelRatio, { once: true });
}

/** @type {{reduced: MediaQueryList, observers: (ResizeObserver | IntersectionObserver)[]}} */
let page;

function watchPage() {
  /** @type {(element: Element, news: object) => void} */
  const tell = (element, news) => {
    Object.assign(connected.get(element) ?? {}, news);
    wake(element);
  };
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  reduced.addEventListener("change", wakeAll);
  followPixelRatio();
  const sizes = new ResizeObserver((all) => {
    for (const { target, contentRect } of all) tell(target, { box: contentRect });
  });
  const sightings = new IntersectionObserver((all) => {
    for (const { target, isIntersecting } of all) tell(target, { seen: isIntersecting });
  });
  return { reduced, observers: [sizes, sightings] };
}

const style = `:host{display:inline-block;width:200px;aspect-ratio:1}:host([hidden]){display:none}
canvas{width:100%;height:100%;contain:strict}canvas:not([hidden]){display:block}`;

/** @type {typeof HTMLElement} Node has no elements, and can still import this module. */
const Base = globalThis.HTMLElement ?? Object;

/**
 * A figure on a page. Its attributes are `src`, `figure`, `clip`, `loop`, `paused`, `speed`, `view`
 * and `sound`, and it sends `load`, `cue` and `error`. Its children show until it has loaded.
 */
export class AnimaFigure extends Base {
  static observedAttributes = ["src", "figure", "clip", "view", "paused", "speed", "sound"];

  /** @type {Animator | null} */
  #animator = null;
  /** @type {((animator: Animator) => void)[]} What was asked for before it loaded. */
  #waiting = [];
  /** Counts loads, so that one which has been overtaken is dropped. */
  #loads = 0;
  #stale = true;
  #frame = [-1, -1, 1, 1];
  /** @type {(clip: string | null) => number[]} */
  #frameFor = () => this.#frame;
  #label = "";
  #canvas = document.createElement("canvas");
  #fallback = document.createElement("slot");

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#canvas, this.#fallback);
    this.#canvas.hidden = true;
  }

  /** Null until it has loaded. After a change to a paused one, call `redraw`. */
  get animator() {
    return this.#animator;
  }

  /** @type {boolean | null} Null follows the system's setting. */
  reduceMotion = null;

  /**
   * @param {string} clip
   * @param {import("./animator.js").PlayOptions} [options]
   */
  play(clip, options) {
    this.#ask((animator) => animator.play(clip, options));
  }

  /**
   * @param {string} input
   * @param {number | boolean} value
   */
  set(input, value) {
    this.#ask((animator) => animator.set(input, value));
  }

  /** @param {string} trigger */
  fire(trigger) {
    this.#ask((animator) => animator.fire(trigger));
  }

  redraw() {
    wake(this);
  }

  /**
   * The point of the figure under a pointer, as `aim` and `partAt` take it.
   * @param {{clientX: number, clientY: number}} event
   * @returns {[number, number]}
   */
  toFigure({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const { x, y, scale } = this.#placement(width, height);
    return [(clientX - left - x) / scale, (clientY - top - y) / scale];
  }

  connectedCallback() {
    page ??= watchPage();
    connected.set(this, { tick: (step) => this.#tick(step) });
    for (const observer of page.observers) observer.observe(this);
    if (this.#stale) this.#load();
  }

  disconnectedCallback() {
    connected.delete(this);
    for (const observer of page.observers) observer.unobserve(this);
    this.#animator?.releaseSounds();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(name, before, now) {
    if (name === "src" || name === "figure") {
      if (before === now && this.#animator) return;
      this.#stale = true;
      this.#animator?.releaseSounds();
      this.#animator = null;
      if (connected.has(this)) this.#load();
    } else if (this.#animator) {
      if (name === "clip" || name === "view") this.#attempt(() => this.#follow(name === "clip"));
      if (name === "speed") this.#attempt(() => this.#followSpeed());
      if (name === "sound") this.#animator.releaseSounds();
      wake(this);
    }
  }

  async #load() {
    const mine = ++this.#loads;
    // Attributes that are set one after another make one load.
    await null;
    const source = this.getAttribute("src");
    if (mine !== this.#loads) return;
    this.#show(false);
    if (!source) return;
    try {
      const { library, frames } = await packAt(new URL(source, this.baseURI).href);
      if (mine !== this.#loads) return;
      const name = this.getAttribute("figure") ?? library.figures[0] ?? "";
      this.#animator = library.animator(name);
      this.#frameFor = (clip) => {
        const key = JSON.stringify([name, clip]);
        const frame = frames.get(key) ?? frameOf(library.animator(name), clip);
        frames.set(key, frame);
        return frame;
      };
    } catch (error) {
      if (mine === this.#loads) this.#report(error);
      return;
    }
    this.#stale = false;
    this.#begin(this.#animator);
  }

  /** @param {Animator} animator */
  #begin(animator) {
    this.#frame = this.#frameFor(null);
    this.#attempt(() => this.#follow(this.hasAttribute("clip")));
    this.#attempt(() => this.#followSpeed());
    for (const request of this.#waiting.splice(0)) this.#attempt(() => request(animator));
    const { title, name } = animator.figure;
    if (!this.hasAttribute("role")) this.setAttribute("role", "img");
    if ((this.getAttribute("aria-label") ?? this.#label) === this.#label) {
      this.setAttribute("aria-label", (this.#label = title || name));
    }
    this.#show(true);
    wake(this);
    this.dispatchEvent(new Event("load"));
  }

  /**
   * Takes up the attributes `view` and, if asked, `clip`.
   * @param {boolean} withClip
   */
  #follow(withClip) {
    const clip = this.getAttribute("clip");
    if (withClip && clip) this.#animator?.play(clip);
    else if (withClip) this.#animator?.idle();
    this.#frame = this.#frameFor(clip);
    const view = this.getAttribute("view")
      ?.match(/[^\s,]+/g)
      ?.map(Number);
    if (!view) return;
    const [x, y, width, height] = view;
    if (view.length !== 4 || !view.every(Number.isFinite) || !(width > 0 && height > 0)) {
      throw new Error("`view` is four numbers: left, top, width and height");
    }
    this.#frame = [x, y, x + width, y + height];
  }

  #followSpeed() {
    const speed = Number(this.getAttribute("speed") ?? 1);
    if (!Number.isFinite(speed)) throw new Error("`speed` is a number");
    if (this.#animator) this.#animator.speed = speed;
  }

  /** @param {boolean} loaded */
  #show(loaded) {
    this.#canvas.hidden = !loaded;
    this.#fallback.hidden = loaded;
  }

  /** @param {(animator: Animator) => void} request */
  #ask(request) {
    if (this.#animator) request(this.#animator);
    // A page that sets an input on every frame must not fill the memory while a load is failing.
    else if (this.#waiting.push(request) > 256) this.#waiting.shift();
    wake(this);
  }

  /** @param {() => void} work */
  #attempt(work) {
    try {
      work();
      return true;
    } catch (error) {
      this.#report(error);
      return false;
    }
  }

  /** @param {unknown} error */
  #report(error) {
    const { message } = /** @type {Error} */ (error);
    const event = new ErrorEvent("error", { error, message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(`<anima-figure>: ${message}`);
  }

  /**
   * The frame is as large as fits, in the middle.
   * @param {number} width
   * @param {number} height
   */
  #placement(width, height) {
    const [left, top, right, bottom] = this.#frame;
    const scale = Math.min(width / (right - left), height / (bottom - top));
    const x = (width - (left + right) * scale) / 2;
    return { x, y: (height - (top + bottom) * scale) / 2, scale };
  }

  /**
   * Gives whether it wants another frame.
   * @param {number} step
   */
  #tick(step) {
    const animator = this.#animator;
    const { box, seen } = connected.get(this) ?? {};
    if (!animator) return false;
    const moving = Boolean(seen) && !this.hasAttribute("paused");
    if (!moving) animator.releaseSounds();
    if (!seen || !box) return false;
    return (
      this.#attempt(() => {
        animator.reduceMotion = this.reduceMotion ?? page.reduced.matches;
        const cues = moving ? this.#advance(animator, step) : [];
        this.#paint(animator, box);
        for (const detail of cues) this.dispatchEvent(new CustomEvent("cue", { detail }));
      }) && moving
    );
  }

  /**
   * @param {Animator} animator
   * @param {number} step
   */
  #advance(animator, step) {
    const again = this.hasAttribute("loop") && !animator.reduceMotion && this.getAttribute("clip");
    // Queued behind itself, a one-shot starts again with no idle between.
    if (again && animator.clip === again && !animator.clipInfo(again).loops) {
      const { length } = animator.clipInfo(again);
      const left = animator.speed < 0 ? animator.time : length - animator.time;
      if (left <= step * Math.abs(animator.speed)) animator.queue(again);
    } else if (again && animator.done && animator.clip !== again) {
      animator.play(again);
    }
    const cues = animator.update(step);
    if (cues.length > 0 && this.hasAttribute("sound")) animator.playCues();
    return cues;
  }

  /**
   * @param {Animator} animator
   * @param {DOMRectReadOnly} box
   */
  #paint(animator, box) {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, mostPixels / Math.max(box.width, box.height));
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * ratio));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    animator.draw(this.#placement(width, height));
    paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
  }
}

if (globalThis.customElements && !customElements.get("anima-figure")) {
  customElements.define("anima-figure", AnimaFigure);
}
