// A dialog of tiles: the built-in library to copy from, or the whole of one's own to open.
/* global paintTake, Search, sizeCanvas */
import { copy, kinds, show } from "../model/commands.js";
import { format } from "../model/format.js";
import { get } from "../server/link.js";
import { takeOf } from "../stage/playback.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openDialog } from "../ui/popups.js";
import { capitalised, tabs } from "../ui/widgets.js";

/** @typedef {import("../model/session.js").Session} Session */

const MOST_TILES = 300;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} builtin
 */
async function paintTile(canvas, builtin) {
  const pose = await get("pose", { figure: canvas.dataset.figure, builtin }).catch(() => null);
  const context = canvas.getContext("2d");
  if (!pose || !context) return;
  sizeCanvas(canvas, canvas.getBoundingClientRect());
  const [left, top, right, bottom] = pose.drawing.bounds;
  const scale = 0.8 * Math.min(canvas.width / (right - left), canvas.height / (bottom - top));
  const x = (canvas.width - (left + right) * scale) / 2;
  const y = (canvas.height - (top + bottom) * scale) / 2;
  paintTake(context, takeOf(pose.drawing), 0, { x, y, scale });
}

/**
 * @param {Session} session
 * @param {boolean} builtin
 */
export function browse(session, builtin, kind = "figure") {
  const figures = [...session.figures.values()].map((entry) => ({ ...entry, kind: "figure" }));
  const all = builtin ? format.builtins : [...figures, ...session.news.assets];
  const present = kinds().filter((each) => all.some((asset) => asset.kind === each));
  const titles = Object.fromEntries(present.map((each) => [each, `${capitalised(each)}s`]));
  let query = "";
  const painted = new WeakSet();
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      painted.add(target);
      paintTile(/** @type {HTMLCanvasElement} */ (target), builtin);
    }
  });
  const shown = (/** @type {Element} */ canvas) => painted.has(canvas) || watcher.observe(canvas);

  /** @param {{close: () => void, update: () => void}} dialog */
  const content = ({ close, update }) => {
    const search = new Search(query);
    const blank = { title: "", line: "", family: "", number: null };
    const found = all
      .filter((asset) => asset.kind === kind)
      .filter((asset) => search.finds(/** @type {any} */ ({ ...blank, ...asset })))
      .sort((a, b) => a.name.localeCompare(b.name));
    const tiles = found.slice(0, MOST_TILES).map(({ name }) => {
      const onclick = () => {
        close();
        (builtin ? copy : show)(session, kind, name);
      };
      const picture = kind === "figure" ? h("canvas", { "data-figure": name, shown }) : icon(kind);
      return h("button.tile", { key: `${kind} ${name}`, onclick }, picture, h("span", {}, name));
    });
    const oninput = (/** @type {any} */ { target }) => {
      query = target.value;
      update();
    };
    const choose = (/** @type {string} */ other) => {
      kind = other;
      update();
    };
    const box = { type: "search", placeholder: "Search", "aria-label": "Search", autofocus: true };
    const hint = builtin ? "Choose one to copy it into your library." : "Choose one to open it.";
    const more = found.length > MOST_TILES ? `Search to find the rest of ${found.length}.` : hint;
    return [
      h("div.line", {}, tabs("Kind", titles, kind, choose), h("input", { ...box, oninput })),
      h("div.tiles", {}, tiles),
      h("p.note", { role: "status" }, found.length > 0 ? more : "Nothing has that name."),
    ];
  };
  openDialog(builtin ? "Built-in library" : "Your library", content, "wide");
}
