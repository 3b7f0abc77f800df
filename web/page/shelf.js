// The tiles in their families, and the filters over them.
/* global element, byId, plural, Search, Tile, TileClock */
/* exported Shelf */
"use strict";

/**
 * How far the shelf is scrolled: a tile, and where its top is in the window. Tiles that have not
 * been on screen have a guessed height, so a distance from the top of the page would not do.
 * @typedef {{figure: string, top: number}} ShelfPlace
 */

const RARITIES = ["common", "uncommon", "rare", "secret"];

/**
 * @param {Entry} a
 * @param {Entry} b
 */
function byNumberThenName(a, b) {
  return (a.number ?? -Infinity) - (b.number ?? -Infinity) || (a.name < b.name ? -1 : 1);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} any
 * @param {string[]} values
 */
function setOptions(select, any, values) {
  select.replaceChildren(new Option(any, ""));
  for (const value of values) select.append(new Option(value, value));
  select.hidden = values.length === 0;
}

class Shelf {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {{section: HTMLElement, tiles: Tile[]}[]} */
  #groups = [];
  #layout = "";
  /** @type {Tile | undefined} The one that the search asks for by its number. */
  #first;
  #clock;

  /** @param {Source} source */
  constructor(source) {
    this.#clock = new TileClock(source);
  }

  /** @param {string} name */
  tile(name) {
    return this.#tiles.get(name);
  }

  /** The figures that the filters let through, as they stand on the page. */
  get shown() {
    const tiles = this.#groups.flatMap((group) => group.tiles);
    return tiles.filter((tile) => !tile.element.hidden).map((tile) => tile.entry);
  }

  /**
   * A tile whose entry is the same object as before is left alone.
   * @param {Entry[]} entries
   */
  setEntries(entries) {
    entries.sort(byNumberThenName);
    const old = this.#tiles;
    this.#tiles = new Map();
    for (const entry of entries) {
      const tile = old.get(entry.name) ?? new Tile(entry);
      if (!old.delete(entry.name)) this.#clock.add(tile);
      if (tile.entry !== entry) tile.describe(entry);
      this.#tiles.set(entry.name, tile);
    }
    for (const tile of old.values()) this.#clock.remove(tile);

    const layout = JSON.stringify(entries.map((entry) => [entry.name, entry.family]));
    if (layout !== this.#layout) this.#group();
    else for (const { section, tiles } of this.#groups) this.#dress(section, tiles);
    this.#layout = layout;
  }

  /** @returns {ShelfPlace | null} Null at the top of the page. */
  get place() {
    for (const { element: article, entry } of scrollY > 0
      ? this.#groups.flatMap((g) => g.tiles)
      : []) {
      const { top, bottom } = article.getBoundingClientRect();
      if (bottom > 0) return { figure: entry.name, top };
    }
    return null;
  }

  /** @param {ShelfPlace | null} place */
  scrollTo(place) {
    const article = place && this.#tiles.get(place.figure)?.element;
    if (article && !article.hidden) scrollBy(0, article.getBoundingClientRect().top - place.top);
    else scrollTo(0, 0);
  }

  /**
   * What an address asks for that the library lacks, in words; empty if it has it all.
   * @param {Address} address
   */
  lacks({ figure, clip, family, rarity }) {
    const entry = this.#tiles.get(figure)?.entry;
    if (figure && !entry) return `The library has no figure called “${figure}”.`;
    if (entry && clip && !entry.clips.includes(clip))
      return `${entry.title} has no clip called “${clip}”.`;
    if (family && !this.#groups.some(({ tiles }) => tiles[0].entry.family === family)) {
      return `The library has no family called “${family}”.`;
    }
    return rarity && !RARITIES.includes(rarity) ? `There is no rarity called “${rarity}”.` : "";
  }

  /**
   * @param {Address} address
   * @param {boolean} reduced
   */
  show({ q, family, rarity }, reduced) {
    const search = new Search(q);
    const first = [...this.#tiles.values()].find((tile) => search.names(tile.entry));
    if (first !== this.#first) {
      this.#first = first;
      this.#group();
    }
    let count = 0;
    for (const { section, tiles } of this.#groups) {
      const before = count;
      for (const { entry, element: article } of tiles) {
        const kind = (!family || entry.family === family) && (!rarity || entry.rarity === rarity);
        if (!article.toggleAttribute("hidden", !kind || !search.finds(entry))) ++count;
      }
      section.toggleAttribute("hidden", count === before);
    }
    this.#tell(count);
    this.#clock.refresh(reduced);
  }

  /** @param {number} count */
  #tell(count) {
    const total = this.#tiles.size;
    const figures = plural(total, "figure");
    const text =
      total === 0 ? "" : count === total ? `${figures} in all` : `${count} of ${figures}`;
    const status = byId("count", HTMLElement);
    if (status.textContent !== text) status.textContent = text;
    byId("nothing", HTMLElement).hidden = count > 0;
    byId("clear", HTMLElement).hidden = total === 0;
    byId("nothing-text", HTMLElement).textContent =
      total === 0 ? "This library has no figures yet." : "No figure matches.";
  }

  #group() {
    /** @type {Map<string, Tile[]>} Figures of no family come first. */
    const families = new Map([["", []]]);
    for (const tile of this.#tiles.values()) {
      if (!families.has(tile.entry.family)) families.set(tile.entry.family, []);
      families.get(tile.entry.family)?.push(tile);
    }
    const names = [...families.keys()].filter(Boolean);
    setOptions(byId("family", HTMLSelectElement), "Every family", names);
    setOptions(byId("rarity", HTMLSelectElement), "Any rarity", names.length ? RARITIES : []);

    const first = this.#first;
    const order = [...families];
    if (first && this.#tiles.get(first.entry.name) === first) {
      order.sort(([a], [b]) => Number(b === first.entry.family) - Number(a === first.entry.family));
      order[0][1].sort((a, b) => Number(b === first) - Number(a === first));
    }
    this.#groups = [];
    const sections = document.createDocumentFragment();
    for (const [family, tiles] of order) {
      if (tiles.length === 0) continue;
      const grid = element("div", { class: "tiles" });
      for (const tile of tiles) grid.append(tile.element);
      const heading = element("h2", {}, element("span", {}, family || "Figures"));
      const section = element("section", { "data-family": family }, heading, grid);
      this.#groups.push({ section, tiles });
      this.#dress(section, tiles);
      sections.append(section);
    }
    byId("groups", HTMLElement).replaceChildren(sections);
  }

  /**
   * A family's smaller members are drawn smaller, though not by so much as to be lost.
   * @param {HTMLElement} section
   * @param {Tile[]} tiles
   */
  #dress(section, tiles) {
    const largest = tiles.reduce((most, tile) => Math.max(most, tile.entry.reach), 0);
    for (const tile of tiles) {
      const { family, reach } = tile.entry;
      tile.setShare(family && reach > 0 ? Math.max(Math.sqrt(reach / largest), 0.6) : 1);
    }
    section.style.setProperty("--glow", tiles[0].entry.glow);
  }
}
