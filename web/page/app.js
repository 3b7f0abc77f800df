// Ties the address, the shelf and the large view together.
/* global byId, setNotice, readAddress, addressOf, Shelf, View */
/* exported App */
"use strict";

class App {
  #address = readAddress();
  #systemReduce = matchMedia("(prefers-reduced-motion: reduce)");
  #search = byId("search", HTMLInputElement);
  #family = byId("family", HTMLSelectElement);
  #rarity = byId("rarity", HTMLSelectElement);
  #reduce = byId("reduce", HTMLInputElement);
  /** @type {ShelfPlace | null} Each entry of the browser's history keeps one too. */
  #place = history.state?.place ?? null;
  /** While the shelf is on its way back to `#place`, where it stands is not to be kept. */
  #returning = false;
  /** Whether a pointer, and not the Tab key, put the focus where it is. */
  #pointed = false;
  #hasEntries = false;
  #shelf;

  /** @param {Source} source */
  constructor(source) {
    this.#shelf = new Shelf(source);
    this.view = new View(source, (change) => this.go(change));
    this.#search.oninput = () => this.go({ q: this.#search.value });
    this.#family.onchange = () => this.go({ family: this.#family.value });
    this.#rarity.onchange = () => this.go({ rarity: this.#rarity.value });
    this.#reduce.onchange = () => this.go({ reduce: this.#reduce.checked ? "1" : "0" });
    this.#systemReduce.onchange = () => this.#show();
    byId("clear", HTMLElement).onclick = () => {
      this.go({ q: "", family: "", rarity: "" });
      this.#search.focus();
    };
    byId("back", HTMLElement).onclick = () => this.#open("");
    byId("previous", HTMLElement).onclick = () => this.#step(-1);
    byId("next", HTMLElement).onclick = () => this.#step(1);
    byId("groups", HTMLElement).onclick = (event) => this.#onTileClick(event);
    addEventListener("keydown", (event) => this.#onKey(event));
    // Some browsers press a button when Space comes up, whatever was done when it went down.
    addEventListener("keyup", (event) => this.#isPauseKey(event) && event.preventDefault());
    addEventListener("pointerdown", () => (this.#pointed = true));
    addEventListener("hashchange", () => this.#onHashChange());
    addEventListener("scrollend", () => this.#keepPlace());
    addEventListener("pagehide", () => this.#keepPlace());
    history.scrollRestoration = "manual";
    history.replaceState({ place: this.#place }, "");
  }

  /** @param {Entry[]} entries */
  setEntries(entries) {
    this.#shelf.setEntries(entries);
    const first = !this.#hasEntries;
    this.#hasEntries = true;
    this.#show();
    if (first) this.#returnToPlace();
  }

  /**
   * @param {Partial<Address>} change
   * @param {boolean} remember Whether the browser's Back should return to the present view.
   */
  go(change, remember = false) {
    if (remember) this.#keepPlace();
    this.#address = { ...this.#address, ...change };
    const state = { place: this.#place };
    history[remember ? "pushState" : "replaceState"](state, "", addressOf(this.#address));
    this.#show();
  }

  /** Reduce Motion is a person's setting and not a view, so only a new link that names it sets it. */
  #onHashChange() {
    const revisited = history.state !== null;
    const address = readAddress();
    if (revisited) this.#place = history.state.place;
    else if (!this.view.entry) this.#place = address.figure ? this.#place : null;
    this.go({ ...address, reduce: (!revisited && address.reduce) || this.#address.reduce });
    this.#returnToPlace();
  }

  #keepPlace() {
    if (!this.#hasEntries || this.view.entry || this.#returning) return;
    this.#place = this.#shelf.place;
    history.replaceState({ place: this.#place }, "");
  }

  /** Tiles take their true heights as they come on screen, so it looks again once they have. */
  #returnToPlace(frames = 3) {
    this.#returning = !this.view.entry && this.#place !== null && frames > 0;
    if (!this.view.entry) this.#shelf.scrollTo(this.#place);
    if (this.#returning) requestAnimationFrame(() => this.#returnToPlace(frames - 1));
  }

  /** @param {string} figure Empty for the shelf. */
  #open(figure) {
    const closed = this.view.entry;
    this.go({ figure, clip: "" }, true);
    if (figure || !closed) return;
    // Stepping from figure to figure may have led to a tile that is out of sight.
    const article = this.#shelf.tile(closed.name)?.element;
    this.#shelf.scrollTo(this.#place);
    const { top = 0, bottom = 1 } = article?.getBoundingClientRect() ?? {};
    if (bottom <= 0 || top >= innerHeight) article?.scrollIntoView({ block: "center" });
    else this.#returnToPlace();
  }

  /** @param {number} by */
  #step(by) {
    const shown = this.#shelf.shown;
    const at = shown.findIndex((entry) => entry.name === this.#address.figure);
    const next = shown.at((at + by) % shown.length);
    const { clip } = this.#address;
    if (next) this.go({ figure: next.name, clip: next.clips.includes(clip) ? clip : "" });
  }

  /** @param {MouseEvent} event */
  #onTileClick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const figure = link?.closest("article")?.dataset.figure;
    if (!figure) return;
    event.preventDefault();
    this.#open(figure);
  }

  /**
   * Space is left to a control that takes text, and to one that the keyboard has moved to and that
   * it would change.
   * @param {KeyboardEvent} event
   */
  #isPauseKey({ key, target }) {
    if (key !== " " || !this.view.entry) return false;
    const control =
      target instanceof Element && target.closest("input, select, textarea, button, summary");
    if (!control || control.matches("[type=range], [type=number], [aria-pressed=true]"))
      return true;
    return this.#pointed && control.matches("button, [type=checkbox]");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Tab") this.#pointed = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.view.entry && event.key === "Escape") this.#open("");
    else if (this.#isPauseKey(event)) {
      if (!event.repeat) this.view.togglePlay();
    } else if (!this.view.entry && event.key === "/" && event.target !== this.#search) {
      this.#search.focus();
    } else return;
    event.preventDefault();
  }

  #show() {
    if (!this.#hasEntries) return;
    const address = this.#address;
    const reduced = address.reduce ? address.reduce === "1" : this.#systemReduce.matches;
    if (this.#search.value !== address.q) this.#search.value = address.q;
    this.#shelf.show(address, reduced);
    this.#family.value = address.family;
    this.#rarity.value = address.rarity;
    this.#reduce.checked = reduced;

    const listed = this.#shelf.tile(address.figure)?.entry;
    setNotice("figure", this.#shelf.lacks(address));
    // A figure that leaves the library while it is open keeps playing, until it is back.
    const before = this.view.entry;
    const entry = listed ?? (before?.name === address.figure ? before : null);
    if (entry) this.view.show(entry, address, reduced);
    else this.view.close();
    document.title = entry ? `${entry.title} · Anima` : "Anima";
    if (!entry !== !before) this.#turnPage(before);
  }

  /** @param {Entry | null} closed The figure that has just been left, if this is the way back. */
  #turnPage(closed) {
    byId("shelf", HTMLElement).hidden = !closed;
    byId("filters", HTMLElement).hidden = !closed;
    byId("steps", HTMLElement).hidden = !!closed;
    if (!closed) scrollTo(0, 0);
    const focused = closed ? this.#shelf.tile(closed.name)?.link : byId("title", HTMLElement);
    focused?.focus({ preventScroll: true });
  }
}
