// The library's assets by kind, with those that the open figure uses first.
import { create, kinds, show } from "../model/commands.js";
import { h, onKeys } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { capitalised, focusNeighbour } from "../ui/widgets.js";
import { browse } from "./browser.js";

/**
 * @typedef {import("../model/session.js").Session} Session
 * @typedef {{name: string, note?: string, idle?: boolean, open?: boolean}} Row
 */

/** Past this many, the rest of a kind are found by browsing. */
const MOST_ROWS = 12;

/** @param {Session} session */
function figureRows({ figures, figure }) {
  const names = figures.size > MOST_ROWS ? [figure] : [...figures.keys()].sort();
  return names.map((name) => ({ name, open: name === figure }));
}

/**
 * @param {Session} session
 * @param {string} kind
 * @returns {Row[]}
 */
function rowsOf({ scene, news }, kind) {
  const { rig } = scene;
  const used = scene.assets
    .filter((asset) => asset.kind === kind && asset.used)
    .map(({ name, builtin }) => ({
      name,
      note: builtin ? "built in" : kind === "clip" && name === rig?.clips[0] ? "idle" : "",
      open: kind === "clip" && name === rig?.clip,
    }));
  const others = news.assets
    .filter((asset) => asset.kind === kind && !used.some(({ name }) => name === asset.name))
    .map(({ name }) => ({ name, idle: true }));
  return others.length > MOST_ROWS ? used : [...used, ...others];
}

/**
 * @param {Session} session
 * @param {string} kind
 */
function sectionOf(session, kind) {
  /** @type {Row[]} */
  const rows = kind === "figure" ? figureRows(session) : rowsOf(session, kind);
  const { figures, news, selected } = session;
  const all = kind === "figure" ? figures.size : news.assets.filter((a) => a.kind === kind).length;
  if (rows.length + all === 0 && ["burst", "haptic"].includes(kind)) return null;
  const title = `${capitalised(kind)}s`;
  const buttons = rows.map(({ name, note, idle, open }, i) => {
    const current = selected?.id === `${kind}/${name}`;
    const props = {
      key: name,
      "aria-current": current,
      tabindex: i === 0 ? 0 : -1,
      class: `${idle ? "idle" : ""} ${open ? "open" : ""}`,
      "data-asset": `${kind}/${name}`,
      onclick: () => show(session, kind, name),
    };
    return h("button.asset", props, icon(kind), h("span", {}, name), note && h("small", {}, note));
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) =>
    onKeys(event, {
      ArrowDown: () => focusNeighbour(event, ".asset", 1),
      ArrowUp: () => focusNeighbour(event, ".asset", -1),
    });
  const browser = {
    "aria-label": `All ${all} ${kind}s`,
    onclick: () => browse(session, false, kind),
  };
  return h(
    "div",
    { key: kind, role: "group", "aria-label": title, onkeydown },
    h(
      "header.heading",
      {},
      h("h2", {}, title),
      all > (kind === "figure" ? 1 : MOST_ROWS) && h("button.link", browser, `All ${all}`),
      iconButton("add", `New ${kind}`, () => create(session, kind)),
    ),
    buttons,
  );
}

/** @param {Session} session */
export const assetsOf = (session) => kinds().map((kind) => sectionOf(session, kind));
