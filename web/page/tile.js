// A figure's tile, and the one clock that moves the tiles that are on screen.
/* global element, setNotice, addressOf, paintTake, sizeCanvas */
/* exported Tile, TileClock, factsOf */
"use strict";

/**
 * A member's number and rarity.
 * @param {Entry} entry
 */
function factsOf({ number, rarity }) {
  if (number === null) return [];
  return [
    element("span", { class: "number" }, String(number).padStart(3, "0")),
    " ",
    element("span", { class: "rarity", "data-rarity": rarity }, rarity),
  ];
}

class Tile {
  /** @type {Take | null} */
  #take = null;
  #wanted = "";
  #painted = -1;
  /** @type {number | null} When its take was first painted. */
  #began = null;
  /** Its size among its family, from 0 to 1. */
  #share = 1;

  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.canvas = element("canvas", { width: 0, height: 0, "aria-hidden": "true" });
    this.link = element("a", { href: addressOf({ figure: entry.name }) });
    this.facts = element("p", { class: "facts" });
    this.line = element("p", { class: "line" });
    this.element = element("article", { "data-figure": entry.name }, this.canvas);
    this.element.append(element("h3", {}, this.link), this.facts, this.line);
    this.describe(entry);
  }

  /** @param {Entry} entry */
  describe(entry) {
    this.entry = entry;
    this.link.textContent = entry.title;
    this.facts.replaceChildren(...factsOf(entry));
    this.line.textContent = entry.line;
    this.element.style.setProperty("--glow", entry.glow);
  }

  /** @param {number} share */
  setShare(share) {
    if (share !== this.#share) this.#painted = -1;
    this.#share = share;
  }

  /** @param {{width: number, height: number}} box */
  resize(box) {
    sizeCanvas(this.canvas, box);
    this.#painted = -1;
  }

  /**
   * Fetches its idle unless it has that already. The old picture stays until the new one is here.
   * @param {Source} source
   * @param {boolean} reduced
   */
  async load(source, reduced) {
    const wanted = `${reduced} ${this.entry.drawing}`;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const take = await source.take(this.entry, { clip: this.entry.clips[0] ?? null, reduced });
    if (wanted !== this.#wanted) return;
    this.#take = take;
    this.#began = null;
    this.#painted = -1;
  }

  /**
   * Paints it if its frame has changed, and says whether it has more to show.
   * @param {number} time
   */
  paint(time) {
    const take = this.#take;
    const context = take && this.canvas.getContext("2d");
    if (!take || !context) return false;
    this.#began ??= time;
    // Neighbours start apart, or a whole family would breathe in step.
    const offset = Math.abs(this.entry.number ?? 0) * 0.7;
    const frame = take.frameAt(take.repeats ? (time + offset) % take.period : time - this.#began);
    if (frame !== this.#painted) {
      this.#painted = frame;
      context.clearRect(0, 0, this.canvas.width, this.canvas.height);
      paintTake(context, take, frame, this.#camera(take.data.bounds));
    }
    return take.repeats ? take.data.frames > 1 : frame < take.data.frames - 1;
  }

  /**
   * The canvas lies under the whole tile, so that a halo can spill; the figure has its top square.
   * @param {Box} bounds
   */
  #camera([left, top, right, bottom]) {
    const side = this.canvas.width;
    const scale = (side * 0.7 * this.#share) / (Math.max(right - left, bottom - top) || 1);
    return {
      x: side * 0.5 - (scale * (left + right)) / 2,
      y: side * 0.49 - (scale * (top + bottom)) / 2,
      scale,
    };
  }
}

/** A tile off screen is not loaded or painted, and has no pixels. With none moving, nothing runs. */
class TileClock {
  /** @type {WeakMap<Element, Tile>} */
  #tiles = new WeakMap();
  /** @type {Set<Tile>} */
  #showing = new Set();
  #reduced = false;
  #ticking = false;
  #source;

  #crossings = new IntersectionObserver((crossings) => {
    for (const { target, isIntersecting } of crossings) {
      const tile = this.#tiles.get(target);
      if (tile && isIntersecting) this.#show(tile);
      else if (tile) this.#hide(tile);
    }
  });

  #sizes = new ResizeObserver((sizes) => {
    for (const { target, contentRect } of sizes) this.#tiles.get(target)?.resize(contentRect);
    this.#paint();
  });

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {Tile} tile */
  add(tile) {
    this.#tiles.set(tile.element, tile).set(tile.canvas, tile);
    this.#crossings.observe(tile.element);
  }

  /** @param {Tile} tile */
  remove(tile) {
    this.#crossings.unobserve(tile.element);
    this.#tiles.delete(tile.element);
    this.#hide(tile);
  }

  /**
   * Brings the tiles on screen up to date with their entries and with Reduce Motion.
   * @param {boolean} reduced
   */
  refresh(reduced) {
    this.#reduced = reduced;
    for (const tile of this.#showing) this.#load(tile);
  }

  /** @param {Tile} tile */
  #show(tile) {
    this.#showing.add(tile);
    this.#sizes.observe(tile.canvas);
    this.#load(tile);
  }

  /** @param {Tile} tile */
  #hide(tile) {
    this.#showing.delete(tile);
    this.#sizes.unobserve(tile.canvas);
    tile.resize({ width: 0, height: 0 });
  }

  /** @param {Tile} tile */
  #load(tile) {
    tile.load(this.#source, this.#reduced).then(
      () => this.#requestTick(),
      (error) => setNotice("data", error.message),
    );
  }

  #requestTick() {
    if (this.#ticking) return;
    this.#ticking = true;
    requestAnimationFrame(() => {
      this.#ticking = false;
      this.#paint();
    });
  }

  #paint() {
    const time = performance.now() / 1000;
    const moving = [...this.#showing].filter((tile) => tile.paint(time));
    if (moving.length > 0) this.#requestTick();
  }
}
