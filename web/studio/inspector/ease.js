// One key of a track: its time, its value, and the ease toward it, picked from the engine's own
// curves or shaped by two handles.
import { folded, format } from "../model/format.js";
import { isColorTrack } from "../model/posing.js";
import { Latest } from "../server/latest.js";
import { get } from "../server/link.js";
import { h, onKeys } from "../ui/dom.js";
import { drag, newGesture } from "../ui/drag.js";
import { focusNeighbour, rounded } from "../ui/widgets.js";
import { fieldOf, groupOf, rowOf } from "./fields.js";
import { textBox } from "./inputs.js";

/** @typedef {import("../model/place.js").Place} Place */

const DEFAULT = "in_out_quad";
/** A plot shows this much above 1 and below 0. */
const MARGIN = 0.4;

/** @param {number[]} samples */
const pointsOf = (samples) =>
  samples.map((value, i) => `${rounded(i / (samples.length - 1))},${rounded(1 - value)}`).join(" ");

/**
 * @param {number[]} samples
 * @param {...import("../ui/dom.js").Optional} more
 */
const plotOf = (samples, ...more) =>
  h(
    "svg.plot",
    {
      viewBox: `0 ${-MARGIN} 1 ${1 + 2 * MARGIN}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    ...more,
    h("polyline", { points: pointsOf(samples) }),
  );

/**
 * The handles of a cubic Bézier. Any other curve gets those that match its slope at each end.
 * @param {string} ease
 * @param {number[]} samples
 */
function handlesOf(ease, samples) {
  const written =
    /^cubic_bezier\((.*)\)$/.exec(folded(ease)) &&
    ease.slice(ease.indexOf("(") + 1, ease.lastIndexOf(")"));
  if (written) return written.split(",").map(Number);
  const last = samples.length - 1;
  const reach = (/** @type {number} */ rise) =>
    Math.min(Math.max((rise * last) / 3, -MARGIN), 1 + MARGIN);
  return [0.33, rounded(reach(samples[1]), 2), 0.67, rounded(1 - reach(1 - samples[last - 1]), 2)];
}

/** A row of three for each family, from the gentlest, and then the curves that stand alone. */
function easeNames() {
  const families = "sine quad cubic quart quint poly expo circ back elastic bounce".split(" ");
  const rows = families.flatMap((family) =>
    ["in", "out", "in_out"].map((way) => `${way}_${family}`),
  );
  const names = new Set(["linear", "hold", "spring", ...rows, ...Object.keys(format.eases)]);
  return [...names].filter((name) => name in format.eases);
}

export class KeyEditor {
  /** @type {Latest<number[]>} */
  #curve;
  #session;

  /** @param {import("../model/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#curve = new Latest(() => session.changed());
  }

  /** @param {Place} place */
  view(place) {
    const session = this.#session;
    const track = /** @type {Place} */ (place.parent?.parent);
    const [time, value, written] = place.value;
    const number = { type: "number", fallback: null };
    const rows = [
      rowOf(fieldOf(session, place.at(0), { ...number, help: "Seconds." }, "time")),
      rowOf(
        fieldOf(session, place.at(1), isColorTrack(track) ? { type: "color" } : number, "value"),
      ),
    ];
    if (place.step === 0) {
      return [
        h("div.group", {}, rows),
        h("p.note", {}, "An ease shapes the way to a key, so the first has none."),
      ];
    }
    const ease = String(written ?? DEFAULT);
    const samples = format.eases[folded(ease)] ??
      this.#curve.want(ease, () => get("ease", { curve: ease })) ?? [0, 1];
    const field = fieldOf(session, place.at(2), { help: "How it comes to this key." }, "ease");
    field.set = (curve, gesture) => {
      const key = curve && curve !== DEFAULT ? [time, value, curve] : [time, value];
      return session.change("Set ease", [place.set(key)], { field: field.id, gesture });
    };
    const box = textBox(field, "ease", written ?? "", { placeholder: DEFAULT });
    return [
      h("div.group", {}, rows, rowOf(field, { control: [box] })),
      this.#shaper(field, samples, handlesOf(ease, samples)),
      groupOf("Eases", [], [this.#choices(field, folded(ease))]),
    ];
  }

  /**
   * @param {import("./controls.js").Field} field
   * @param {number[]} samples
   * @param {number[]} handles
   */
  #shaper({ set, locked }, samples, handles) {
    const knobs = [0, 2].map((at) => {
      const [x, y] = handles.slice(at);
      /** @type {(across: number, up: number, gesture?: string) => unknown} */
      const shift = (across, up, gesture) => {
        const moved = [...handles];
        moved[at] = rounded(Math.min(Math.max(x + across, 0), 1), 2);
        moved[at + 1] = rounded(Math.min(Math.max(y + up, -MARGIN), 1 + MARGIN), 2);
        return set(`cubic-bezier(${moved.join(", ")})`, gesture);
      };
      /** @param {PointerEvent} press */
      const onpointerdown = (press) => {
        const { width, height } = /** @type {Element} */ (
          /** @type {Element} */ (press.target).parentElement
        ).getBoundingClientRect();
        const gesture = newGesture();
        drag(press, {
          move: ({ clientX, clientY }) =>
            shift(
              (clientX - press.clientX) / width,
              ((press.clientY - clientY) / height) * (1 + 2 * MARGIN),
              gesture,
            ),
        });
      };
      /** @param {KeyboardEvent} event */
      const onkeydown = (event) =>
        onKeys(event, {
          ArrowLeft: () => shift(-0.05, 0),
          ArrowRight: () => shift(0.05, 0),
          ArrowUp: () => shift(0, 0.05),
          ArrowDown: () => shift(0, -0.05),
        });
      const top = Math.min(Math.max((1 + MARGIN - y) / (1 + 2 * MARGIN), 0), 1);
      const style = { left: `${x * 100}%`, top: `${top * 100}%` };
      const label = `${at === 0 ? "Start" : "End"} handle at ${x}, ${y}`;
      return h("button.knob", { "aria-label": label, style, onpointerdown, onkeydown });
    });
    const [x1, y1, x2, y2] = handles;
    const stems = h("path", { d: `M0 1L${x1} ${1 - y1}M1 0L${x2} ${1 - y2}` });
    const plot = plotOf(samples, h("rect", { width: 1, height: 1 }), !locked && stems);
    return h("div.shaper", {}, plot, !locked && knobs);
  }

  /**
   * @param {import("./controls.js").Field} field
   * @param {string} chosen
   */
  #choices({ set, locked }, chosen) {
    const names = easeNames();
    const stop = names.includes(chosen) ? chosen : names[0];
    const buttons = names.map((name) => {
      const props = {
        "aria-pressed": name === chosen,
        tabindex: name === stop ? 0 : -1,
        disabled: locked,
      };
      return h("button", { ...props, onclick: () => set(name) }, plotOf(format.eases[name]), name);
    });
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const go = (/** @type {number} */ by) => () => focusNeighbour(event, "button", by);
      onKeys(event, { ArrowLeft: go(-1), ArrowRight: go(1), ArrowUp: go(-3), ArrowDown: go(3) });
    };
    return h("div.eases", { onkeydown }, buttons);
  }
}
