// The boxes, sliders and colour pickers that values are set with. While one is in use, no refresh
// replaces what it shows.
import { h, held, onKeys } from "../ui/dom.js";
import { newGesture } from "../ui/drag.js";
import { rounded } from "../ui/widgets.js";

/**
 * How a control changes its value.
 * @typedef {object} Binding
 * @property {import("../model/session.js").Session} session
 * @property {string} id Of its field, which shows a refusal.
 * @property {(value: any, gesture?: string) => Promise<unknown>} set With none, the key is taken out.
 * @property {boolean} [locked]
 */

/**
 * A number if it reads as one, and otherwise an expression for the loader to judge.
 * @param {string} text
 */
export function numberOrText(text) {
  const typed = text.trim().replaceAll("−", "-");
  if (typed === "") return undefined;
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(typed) ? Number(typed) : typed;
}

/** @type {WeakSet<Element>} Boxes with text that has not been entered. */
const typed = new WeakSet();

/**
 * What is typed counts on Enter or on leaving the box, and Escape takes it back. Text that is
 * refused stays in the box.
 * @param {Binding} binding
 * @param {string} label
 * @param {string} text
 * @param {{parse?: (text: string) => unknown, step?: number} & import("../ui/dom.js").Props} more
 */
export function textBox({ session, id, set, locked }, label, text, { parse, step, ...more } = {}) {
  const { refusal } = session;
  const refused = refusal?.field === id && refusal.box?.label === label ? refusal.box : null;
  /** @param {HTMLInputElement} box */
  const enter = async (box) => {
    if (!typed.delete(box)) return;
    const entered = box.value;
    session.typing = false;
    if (entered !== text || refused) await set(parse ? parse(entered) : entered || undefined);
    if (session.refusal?.field === id) session.refusal.box = { label, text: entered };
    if (!typed.has(box)) held.delete(box);
    session.changed();
  };
  /** @param {HTMLInputElement} box */
  const begin = (box) => {
    typed.add(box);
    held.add(box);
    session.set({ typing: true });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    const number = Number(box.value || box.placeholder);
    const nudge = (/** @type {number} */ by) => () => {
      box.value = String(rounded(number + by * (event.shiftKey ? 10 : 1), 6));
      begin(box);
      enter(box);
    };
    const takeBack = () => {
      // With nothing to take back, it leaves the box, so that the stage's keys work again.
      if (!typed.delete(box) && !refused) return session.focus("#surface");
      held.delete(box);
      box.value = text;
      session.set({ typing: false, refusal: refused ? null : session.refusal });
    };
    const steps = step &&
      !locked &&
      !Number.isNaN(number) && { ArrowUp: nudge(step), ArrowDown: nudge(-step) };
    onKeys(event, { Enter: () => enter(box), Escape: takeBack, ...(steps || {}) });
  };
  return h("input", {
    type: "text",
    "aria-label": label,
    spellcheck: "false",
    autocomplete: "off",
    value: refused?.text ?? text,
    "aria-invalid": Boolean(refused),
    readonly: Boolean(locked),
    oninput: (/** @type {any} */ { target }) => begin(target),
    onblur: (/** @type {any} */ { target }) => enter(target),
    onkeydown,
    ...more,
  });
}

/** @type {WeakMap<Element, {gesture: string, set: Binding["set"], last?: Promise<unknown>}>} */
const gestures = new WeakMap();

/**
 * The handlers of a control that changes as it is dragged. The whole drag is one step, made from
 * the scene in which it began.
 * @param {Binding} binding
 * @param {(text: string) => unknown} parse
 */
function dragged({ session, set, locked }, parse) {
  /** @param {{target: HTMLInputElement}} event */
  const end = async ({ target }) => {
    const last = gestures.get(target)?.last;
    if (!gestures.delete(target)) return;
    await last;
    if (!gestures.has(target)) held.delete(target);
    session.changed();
    target.dispatchEvent(new Event("entered", { bubbles: true }));
  };
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    const going = gestures.get(target) ?? { gesture: newGesture(), set };
    gestures.set(target, going);
    held.add(target);
    going.last = going.set(parse(target.value), going.gesture);
  };
  return { oninput, onchange: end, onblur: end, disabled: Boolean(locked) };
}

/**
 * @param {string} label
 * @param {number} value
 * @param {number[]} span Its low end, its high end and its step.
 * @param {import("../ui/dom.js").Props} more
 */
export function range(label, value, [min, max, step], more) {
  const share = (/** @type {number} */ of) => Math.min(Math.max((of - min) / (max - min), 0), 1);
  // The bar runs from zero to the value.
  const [from, to] = [share(0), share(value)].sort((a, b) => a - b);
  const style = { "--from": `${rounded(from * 100)}%`, "--to": `${rounded(to * 100)}%` };
  return h("input", { type: "range", "aria-label": label, min, max, step, value, style, ...more });
}

/**
 * @param {Binding} binding
 * @param {string} label
 * @param {number} value
 * @param {number[]} span
 */
export const slider = (binding, label, value, span) =>
  range(label, value, span, dragged(binding, Number));

const probe = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * Any CSS colour as `#rrggbb`, and its alpha as two more digits unless it is opaque.
 * @param {string} color
 */
function hexOf(color) {
  probe.fillStyle = "#000";
  probe.fillStyle = color;
  const read = String(probe.fillStyle);
  if (read.startsWith("#")) return [read, ""];
  const [r, g, b, alpha] = (read.match(/[\d.]+/g) ?? []).map(Number);
  const hex = (/** @type {number} */ byte) => Math.round(byte).toString(16).padStart(2, "0");
  return [`#${hex(r)}${hex(g)}${hex(b)}`, hex(alpha * 255)];
}

/**
 * It keeps the colour's alpha.
 * @param {Binding} binding
 * @param {string} label
 * @param {string} color
 */
export function picker(binding, label, color) {
  const [value, alpha] = hexOf(color);
  const handlers = dragged(binding, (hex) => hex + alpha);
  const none = CSS.supports("color", color) ? "" : "none";
  return h("input", { type: "color", "aria-label": label, class: none, value, ...handlers });
}
