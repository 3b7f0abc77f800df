// The large picture: a canvas, a take and a playhead.
/* global byId, paintTake, partAt, sizeCanvas, Playhead */
/* exported Stage */
"use strict";

/**
 * Paints more under or over the figure.
 * @typedef {(context: CanvasRenderingContext2D, take: Take, frame: number, camera: Camera) => void} Layer
 */

/** Tells of "frame" after each painting, and of "voice" when a cue should be heard. */
class Stage extends EventTarget {
  canvas = byId("picture", HTMLCanvasElement);
  playhead = new Playhead();
  silhouette = false;
  /** @type {Take | null} */
  take = null;
  /** @type {Layer | null} */
  under = null;
  /** @type {Layer | null} */
  over = null;

  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** What the camera holds: a centre, and how far to each side of it. */
  #field = { x: 0, y: 0, halfWidth: 1, halfHeight: 1 };
  #painted = -1;
  #ticking = false;

  constructor() {
    super();
    new ResizeObserver(([{ contentRect }]) => {
      sizeCanvas(this.canvas, contentRect);
      this.paint();
    }).observe(this.canvas);
  }

  get frame() {
    return this.take?.frameAt(this.playhead.time) ?? 0;
  }

  /** The origin is on a whole pixel, as it is in a render. */
  get camera() {
    const { width, height } = this.canvas;
    const { x, y, halfWidth, halfHeight } = this.#field;
    const scale = Math.min(width / halfWidth, height / halfHeight) / 2;
    return { x: Math.round(width / 2 - x * scale), y: Math.round(height / 2 - y * scale), scale };
  }

  /**
   * With `steady` the camera stays if it can, so that an edit to a size is seen as one.
   * @param {Take | null} take
   */
  show(take, steady = false) {
    this.take = take;
    if (take && !(steady && this.#holds(take.data.bounds))) this.#aim(take);
    this.paint();
    this.#requestTick();
  }

  play(audible = true) {
    const { take, playhead } = this;
    if (take && !take.repeats && playhead.time >= take.data.duration) playhead.time = 0;
    this.playhead.play(audible);
    this.paint();
    this.#requestTick();
  }

  /** @param {number} time */
  pauseAt(time) {
    this.playhead.pauseAt(time);
    this.paint();
  }

  /** @param {number} frame */
  pauseAtFrame(frame) {
    this.pauseAt(this.take?.timeOf(frame) ?? 0);
  }

  /** @param {MouseEvent} event */
  partUnder({ offsetX, offsetY }) {
    const ratio = this.canvas.width / this.canvas.clientWidth;
    const pixel = { x: offsetX * ratio, y: offsetY * ratio };
    return this.take && partAt(this.#context, this.take, this.frame, this.camera, pixel);
  }

  paint() {
    const { take, frame, camera } = this;
    const context = this.#context;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    if (take) {
      this.under?.(context, take, frame, camera);
      paintTake(context, take, frame, camera, this.silhouette ? { flat: "#000" } : {});
      this.over?.(context, take, frame, camera);
    }
    this.#painted = frame;
    this.dispatchEvent(new Event("frame"));
  }

  /**
   * Leaves room around the rest pose, so that most of a figure's clips are seen at one size.
   * @param {Take} take
   */
  #aim(take) {
    const rest = take.restBounds;
    const room = Math.max(rest[2] - rest[0], rest[3] - rest[1]) * 0.78 || 1;
    const x = (rest[0] + rest[2]) / 2;
    const y = (rest[1] + rest[3]) / 2;
    const [left, top, right, bottom] = take.data.bounds;
    const halfWidth = Math.max(room, (x - left) * 1.08, (right - x) * 1.08);
    const halfHeight = Math.max(room, (y - top) * 1.08, (bottom - y) * 1.08);
    this.#field = { x, y, halfWidth, halfHeight };
  }

  /** @param {Box} bounds */
  #holds([left, top, right, bottom]) {
    const { x, y, halfWidth, halfHeight } = this.#field;
    const across = Math.max(x - left, right - x) / halfWidth;
    const down = Math.max(y - top, bottom - y) / halfHeight;
    const filled = Math.max(across, down);
    return filled <= 1 && filled > 0.15;
  }

  #requestTick() {
    if (this.#ticking) return;
    this.#ticking = true;
    requestAnimationFrame((now) => {
      this.#ticking = false;
      const { take, playhead } = this;
      if (!take || !playhead.playing) return;
      if (take.data.frames === 1 && take.data.cues.length === 0) return;
      if (playhead.advance(take, now)) this.dispatchEvent(new Event("voice"));
      if (this.frame !== this.#painted || !playhead.playing) this.paint();
      this.#requestTick();
    });
  }
}
