// The tree of a figure's parts, and picking one there or on the picture.
/* global element, byId, paintTake */
/* exported Parts */
"use strict";

/** Tells of "pick" when another part is chosen, or none. */
class Parts extends EventTarget {
  /** Empty for none. */
  chosen = "";

  #tree = byId("parts", HTMLElement);
  /** @type {PartRow[]} */
  #rows = [];
  /** @type {Set<string | null>} The chosen part, or for a joint all that hangs from it. */
  #marked = new Set();
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    super();
    this.#stage = stage;
    stage.canvas.onclick = (event) => this.pick(stage.partUnder(event) ?? "");
    stage.over = (context, take, frame, camera) => {
      if (this.#marked.size === 0) return;
      // The others are dimmed, so that the part itself keeps its true colours.
      context.globalCompositeOperation = "source-atop";
      context.fillStyle = "#14121f80";
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.globalCompositeOperation = "source-over";
      paintTake(context, take, frame, camera, { parts: this.#marked });
    };
    this.#tree.onkeydown = (event) => this.#onKey(event);
  }

  /** @param {PartRow[]} rows */
  show(rows) {
    if (JSON.stringify(rows) === JSON.stringify(this.#rows)) return;
    this.#rows = rows;
    const items = rows.map(({ name, level, color }) => {
      const item = element("div", { role: "treeitem", "aria-level": level }, name);
      item.style.setProperty("--level", String(Math.min(level - 1, 8)));
      item.style.setProperty("--fill", color);
      item.onclick = () => this.pick(name === this.chosen ? "" : name);
      return item;
    });
    this.#tree.replaceChildren(...items);
    this.#mark();
  }

  /** @param {string} name */
  pick(name) {
    if (name === this.chosen) return;
    this.chosen = name;
    this.#mark();
    this.dispatchEvent(new Event("pick"));
  }

  #mark() {
    const rows = this.#rows;
    const at = rows.findIndex((row) => row.name === this.chosen);
    this.#marked = new Set(at >= 0 ? [this.chosen] : []);
    const joint = at >= 0 && !rows[at].color;
    for (let i = at + 1; joint && rows[i]?.level > rows[at].level; ++i)
      this.#marked.add(rows[i].name);
    this.#tree.querySelectorAll("div").forEach((item, i) => {
      item.setAttribute("aria-selected", String(i === at));
      item.tabIndex = i === Math.max(at, 0) ? 0 : -1;
      if (i === at) this.#reveal(item);
    });
    this.#stage.paint();
  }

  /**
   * Scrolls the tree alone, and not the page.
   * @param {HTMLElement} item
   */
  #reveal(item) {
    const tree = this.#tree;
    // A row further, since the last one fades out.
    const least = item.offsetTop + 2 * item.offsetHeight - tree.clientHeight;
    tree.scrollTop = Math.min(Math.max(tree.scrollTop, least), item.offsetTop);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const items = [...this.#tree.querySelectorAll("div")];
    const at = items.findIndex((item) => item === event.target);
    const moves = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: items.length - 1, Enter: at };
    const to = new Map(Object.entries(moves)).get(event.key);
    if (to === undefined || !items[to]) return;
    event.preventDefault();
    items[to].focus();
    const { name } = this.#rows[to];
    this.pick(event.key === "Enter" && name === this.chosen ? "" : name);
  }
}
