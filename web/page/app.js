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
  #shelfScroll = 0;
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
    addEventListener("hashchange", () => {
      this.#address = readAddress();
      this.#show();
    });
    history.scrollRestoration = "manual";
  }

  /** @param {Entry[]} entries */
  setEntries(entries) {
    this.#shelf.setEntries(entries);
    this.#hasEntries = true;
    this.#show();
  }

  /**
   * @param {Partial<Address>} change
   * @param {boolean} remember Whether the browser's Back should return to the present view.
   */
  go(change, remember = false) {
    this.#address = { ...this.#address, ...change };
    history[remember ? "pushState" : "replaceState"](null, "", addressOf(this.#address));
    this.#show();
  }

  /** @param {string} figure Empty for the shelf. */
  #open(figure) {
    this.go({ figure, clip: "" }, true);
  }

  /** @param {number} by */
  #step(by) {
    const shown = this.#shelf.shown;
    const at = shown.findIndex((entry) => entry.name === this.#address.figure);
    const next = shown.at((at + by) % shown.length);
    if (next) this.go({ figure: next.name });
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

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const inControl =
      event.target instanceof Element && event.target.closest("input, select, button, summary");
    if (this.view.entry && event.key === "Escape") this.#open("");
    else if (this.view.entry && event.key === " " && !inControl) this.view.togglePlay();
    else if (!this.view.entry && event.key === "/" && event.target !== this.#search) {
      this.#search.focus();
    } else return;
    event.preventDefault();
  }

  #show() {
    if (!this.#hasEntries) return;
    const address = this.#address;
    const reduced = address.reduce ? address.reduce === "1" : this.#systemReduce.matches;
    if (this.#search.value !== address.q) this.#search.value = address.q;
    this.#family.value = address.family;
    this.#rarity.value = address.rarity;
    this.#reduce.checked = reduced;
    this.#shelf.show(address, reduced);

    const listed = this.#shelf.tile(address.figure)?.entry;
    const missing = address.figure && !listed;
    setNotice("figure", missing ? `The library has no figure called “${address.figure}”.` : "");
    // A figure that leaves the library while it is open keeps playing, until it is back.
    const before = this.view.entry;
    const entry = listed ?? (before?.name === address.figure ? before : null);
    if (entry && !before) this.#shelfScroll = scrollY;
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
    scrollTo(0, closed ? this.#shelfScroll : 0);
    if (closed) this.#shelf.tile(closed.name)?.link.focus();
    else byId("title", HTMLElement).focus({ preventScroll: true });
  }
}
