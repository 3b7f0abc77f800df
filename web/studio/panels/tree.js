// The open figure's parts, by parent or from front to back. Dragging a row changes either.
import { Poser } from "../model/posing.js";
import { restack, stackBeside, stackOf } from "../model/stacking.js";
import { byId, h, onKeys, render } from "../ui/dom.js";
import { drag } from "../ui/drag.js";
import { icon, iconButton } from "../ui/icons.js";
import { tabs } from "../ui/widgets.js";

/** @typedef {{index: number, level: number, children: number}} Row */

/** In pixels, as in layout.css. Only the rows in view are made, since a figure may have thousands. */
const ROW = 26;

export class PartTree {
  #byDepth = false;
  /** @type {Set<string>} */
  #folded = new Set();
  /** @type {Row[]} */
  #rows = [];
  /** @type {{index: number, kind: string} | null} Where a dragged row would go. */
  #drop = null;
  #revealed = -1;
  #scroll = 0;
  #session;

  /** @param {import("../model/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  update() {
    const session = this.#session;
    const { part, scene } = session;
    const fresh = part !== this.#revealed;
    this.#revealed = part;
    for (let up = scene.parts[part]?.parent; fresh && up >= 0; up = scene.parts[up].parent) {
      this.#folded.delete(scene.parts[up].name);
    }
    this.#rows = this.#byDepth ? this.#stack() : this.#hierarchy();
    const first = Math.max(Math.floor(this.#scroll / ROW) - 5, 0);
    const last = first + Math.ceil(innerHeight / ROW) + 10;
    const at = this.#rows.findIndex(({ index }) => index === part);
    const rows = this.#rows.flatMap((row, i) =>
      (i >= first && i < last) || i === at ? this.#row(row, i) : [],
    );
    const tree = {
      role: "tree",
      "aria-label": "Parts",
      tabindex: 0,
      "aria-activedescendant": at >= 0 ? `part-${part}` : undefined,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event, at),
      onscroll: (/** @type {any} */ { target }) => {
        this.#scroll = target.scrollTop;
        session.changed();
      },
    };
    const choose = (/** @type {string} */ view) => {
      this.#byDepth = view === "depth";
      session.changed();
    };
    const disabled = !scene.parts[part]?.box || !scene.body?.editable;
    const head = h(
      "header.heading",
      {},
      tabs("Order", { parts: "Parts", depth: "Depth" }, this.#byDepth ? "depth" : "parts", choose),
      iconButton("up", "Bring forward", () => restack(session, part, 1), { disabled }),
      iconButton("down", "Send back", () => restack(session, part, -1), { disabled }),
    );
    const height = `${this.#rows.length * ROW}px`;
    const list = h("div.tree", tree, h("div", { role: "none", style: { height } }, rows));
    render(byId("parts"), scene.rig && [head, rows.length > 0 && list]);
    if (fresh) document.getElementById(`part-${part}`)?.scrollIntoView({ block: "nearest" });
  }

  #stack() {
    return stackOf(this.#session.scene)
      .reverse()
      .map((index) => ({ index, level: 1, children: 0 }));
  }

  #hierarchy() {
    const { parts } = this.#session.scene;
    /** @type {number[][]} */
    const children = parts.map(() => []);
    parts.forEach(({ parent }, i) => children[parent]?.push(i));
    /** @type {Row[]} */
    const rows = [];
    /** @type {(index: number, level: number) => void} */
    const visit = (index, level) => {
      rows.push({ index, level, children: children[index].length });
      if (this.#folded.has(parts[index].name)) return;
      for (const child of children[index]) visit(child, level + 1);
    };
    if (parts.length > 0) visit(0, 1);
    return rows;
  }

  /**
   * @param {Row} row
   * @param {number} place
   */
  #row({ index, level, children }, place) {
    const session = this.#session;
    const { name, color, depth } = session.scene.parts[index];
    const open = !this.#folded.has(name);
    const fold = (/** @type {Event} */ event) => {
      event.stopPropagation();
      this.#fold(name, open);
    };
    const props = {
      key: name,
      id: `part-${index}`,
      role: "treeitem",
      "aria-level": level,
      "aria-selected": index === session.part,
      "aria-expanded": children > 0 ? open : undefined,
      "data-drop": this.#drop?.index === index ? this.#drop.kind : undefined,
      style: { top: `${place * ROW}px`, "--level": Math.min(level, 12) - 1, "--tint": color },
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#onPress(event, index),
    };
    return h(
      "div",
      props,
      h("span.fold", { onpointerdown: children > 0 && fold }, children > 0 && icon("down")),
      color ? h("span.swatch") : icon("joint"),
      h("span.label", {}, name),
      color &&
        (depth !== 0 || this.#byDepth) &&
        h("small", { title: "Depth", "aria-hidden": true }, String(depth)),
    );
  }

  /**
   * @param {string} name
   * @param {boolean} folded
   */
  #fold(name, folded) {
    this.#folded[folded ? "add" : "delete"](name);
    this.#session.changed();
  }

  /**
   * @param {number} index
   * @param {number | undefined} parent
   */
  #reparent(index, parent = -1) {
    const session = this.#session;
    const { scene } = session;
    if (parent < 0 || scene.carries(index, parent) || scene.parts[index].parent === parent) return;
    this.#folded.delete(scene.parts[parent].name);
    const label = `Put ${scene.parts[index].name} into ${scene.parts[parent].name}`;
    session.change(label, new Poser(session, index).reparent(parent));
  }

  /**
   * @param {PointerEvent} press
   * @param {number} index
   */
  #onPress(press, index) {
    if (press.button !== 0) return;
    const session = this.#session;
    const list = /** @type {Element} */ (
      /** @type {Element} */ (press.currentTarget).parentElement
    );
    session.pick(index);
    drag(press, {
      move: ({ clientX, clientY }) => {
        const { top, right } = list.getBoundingClientRect();
        const place = (clientY - top) / ROW;
        const over = clientX < right ? (this.#rows[Math.floor(place)]?.index ?? index) : index;
        const barred = this.#byDepth ? over === index : session.scene.carries(index, over);
        const kind = !this.#byDepth ? "into" : place % 1 < 0.5 ? "front" : "behind";
        this.#drop = barred ? null : { index: over, kind };
        session.changed();
      },
      end: () => {
        const drop = this.#drop;
        this.#drop = null;
        if (drop?.kind === "into") this.#reparent(index, drop.index);
        else if (drop) stackBeside(session, index, drop.index, drop.kind === "front" ? 1 : -1);
        session.changed();
      },
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} at The picked row.
   */
  #onKey(event, at) {
    const session = this.#session;
    const { parts } = session.scene;
    const rows = this.#rows;
    const go = (/** @type {number} */ to) => () =>
      session.pick(rows[Math.min(Math.max(to, 0), rows.length - 1)].index);
    const moves = { ArrowDown: go(at + 1), ArrowUp: go(at - 1), Home: go(0), End: go(Infinity) };
    if (at < 0) return onKeys(event, moves);
    const { index, children } = rows[at];
    const { name, parent } = parts[index];
    const elder = rows
      .slice(0, at)
      .reverse()
      .find((row) => parts[row.index].parent === parent);
    const open = children > 0 && !this.#folded.has(name);
    const edits = {
      ArrowUp: () => restack(session, index, 1),
      ArrowDown: () => restack(session, index, -1),
      ArrowRight: () => this.#reparent(index, elder?.index),
      ArrowLeft: () => this.#reparent(index, parts[parent]?.parent),
    };
    const folds = {
      ArrowRight: open ? go(at + 1) : () => this.#fold(name, false),
      ArrowLeft: () => (open ? this.#fold(name, true) : session.pick(Math.max(parent, 0))),
      Enter: () => session.focus("#surface"),
      Escape: () => session.pick(-1),
    };
    onKeys(event, event.altKey ? edits : { ...moves, ...folds });
  }
}
