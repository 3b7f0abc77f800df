// The keys that work anywhere, and the list of all keys.
import { duplicate, remove, save, travel } from "../model/commands.js";
import { restack } from "../model/stacking.js";
import { stepFrames } from "../timeline/transport.js";
import { h, held, isTyping, onKeys } from "../ui/dom.js";
import { openDialog } from "../ui/popups.js";

const SHORTCUTS = {
  Anywhere: [
    ["Ctrl+S", "Save"],
    ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
    ["Ctrl+D, Delete, F2", "Duplicate, delete or rename what is selected"],
    ["Space", "Play or pause"],
    [", .", "A frame back, a frame on"],
    ["K", "Record"],
    ["] [", "Bring the part forward, send it back"],
    ["F6", "Go to the next panel"],
  ],
  "On the stage": [
    ["Arrows", "Move the part; further with Shift"],
    ["R, S", "Turn it, scale it; the other way with Shift"],
    ["P, or Alt while dragging", "Move its pivot instead"],
    ["+ − F", "Zoom, and fit"],
    ["Shift while dragging", "Keep to an axis, or to 15°"],
    ["Escape", "Take back a drag, or let go of the part"],
  ],
  "In the tree": [["Alt+→, Alt+←", "Put the part into the one above, or take it out"]],
  "In the timeline": [
    ["← →", "Go to the next key; with Shift, move it"],
    ["Double click", "Add a key"],
    ["Alt while dragging", "Leave the grid"],
    ["Ctrl+wheel", "Zoom"],
  ],
};

export function showShortcuts() {
  const sections = Object.entries(SHORTCUTS).flatMap(([title, rows]) => [
    h("h3", {}, title),
    h(
      "dl",
      {},
      rows.flatMap(([keys, what]) => [h("dt", {}, keys), h("dd", {}, what)]),
    ),
  ]);
  openDialog("Keyboard shortcuts", () => sections);
}

/** @param {number} by */
function focusPanel(by) {
  const panels = [...document.querySelectorAll("#bar, #assets, #parts, #stage, #dock, #side")];
  const at = panels.findIndex((panel) => panel.contains(document.activeElement));
  const next = panels.at((at + by) % panels.length);
  const first =
    next?.querySelector("[role=tree], #surface") ??
    next?.querySelector("button:not([tabindex='-1'])");
  if (first instanceof HTMLElement) first.focus();
}

/**
 * @param {import("../model/session.js").Session} session
 * @param {import("../stage/playback.js").Playback} playback
 */
export function listenForShortcuts(session, playback) {
  /** @param {KeyboardEvent} event */
  const command = (event) => {
    const { selected } = session;
    // A box undoes its own typing, until that has been entered.
    const own = held.has(/** @type {Element} */ (event.target)) && isTyping(event);
    const action = {
      s: () => save(session),
      z: !own && (() => travel(session, event.shiftKey ? "redo" : "undo")),
      y: !own && (() => travel(session, "redo")),
      d: selected?.table && !isTyping(event) && (() => duplicate(session, selected)),
    }[event.key.toLowerCase()];
    if (!action || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener(
    "keydown",
    (event) => (event.ctrlKey || event.metaKey) && !event.altKey && command(event),
    true,
  );

  // A button that was clicked keeps the focus, but Space then means Play and not another click.
  let pointed = false;
  addEventListener("pointerdown", () => (pointed = true), true);
  addEventListener("keydown", ({ key }) => (pointed &&= key !== "Tab" && key !== "F6"), true);

  addEventListener("keydown", (event) => {
    onKeys(event, { F6: () => focusPanel(event.shiftKey ? -1 : 1) });
    const target = /** @type {Element} */ (event.target);
    if (isTyping(event) || (target.matches("select") && event.key !== " ")) return;
    const { selected, part, scene } = session;
    // A whole asset goes only from its own row or its button, never by a stray key.
    const doomed =
      selected?.editable && (selected.parent || target.matches(".asset[aria-current=true]"));
    const drop = doomed ? () => remove(session, selected) : undefined;
    const rename = () => {
      session.set({ side: "properties" });
      session.focus("#name");
    };
    const record = () => {
      playback.pause();
      session.set({ recording: !session.recording, dock: "timeline" });
    };
    onKeys(event, {
      " ": (pointed || !target.matches("button, input, select")) && (() => playback.toggle()),
      ",": () => stepFrames(session, -1),
      ".": () => stepFrames(session, 1),
      "]": part >= 0 && (() => restack(session, part, 1)),
      "[": part >= 0 && (() => restack(session, part, -1)),
      "?": showShortcuts,
      k: scene.clip?.editable && record,
      Delete: drop,
      Backspace: drop,
      F2: rename,
    });
  });
}
