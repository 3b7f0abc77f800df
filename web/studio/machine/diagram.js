// One layer's states and transitions, with the live state lit. Dragging from one state to another
// joins them.
import { addTable, titleOf } from "../model/commands.js";
import { freeName, listOf } from "../model/format.js";
import { byId, h } from "../ui/dom.js";
import { drag } from "../ui/drag.js";
import { layOut } from "./layout.js";
import { isTrigger } from "./run.js";

/**
 * @typedef {import("../model/session.js").Session} Session
 * @typedef {import("../model/place.js").Place} Place
 */

/**
 * It plays the first of the figure's clips that no state does, and is named for that.
 * @param {Session} session
 * @param {Place} layer
 */
export function addState(session, layer) {
  const states = listOf(layer.asset.value.layer).flatMap((each) => listOf(each.states));
  const played = states.flatMap(({ clip, blend }) => [
    clip,
    ...listOf(blend).map((point) => point[1]),
  ]);
  const clip = session.scene.rig?.clips.find((name) => !played.includes(name));
  const name = freeName(
    clip ?? "state",
    listOf(layer.value.states).map((state) => state.name),
  );
  addTable(session, layer.at("states"), { name, clip });
}

/**
 * It waits for an input that nothing reads yet, or else for its state's clip to end.
 * @param {Session} session
 * @param {Place} layer
 * @param {string} from
 * @param {string} to
 */
export function addTransition(session, layer, from, to) {
  const { inputs = {}, layer: layers } = layer.asset.value;
  const read = listOf(layers).flatMap((each) =>
    listOf(each.transitions).flatMap(({ when }) => String(when).split(/\W+/)),
  );
  const free = Object.keys(inputs).find((name) => !read.includes(name));
  const back = listOf(layer.value.transitions).find((each) => each.from === to && each.to === from);
  const when = free
    ? isTrigger(inputs[free]) || typeof inputs[free] === "boolean"
      ? free
      : `${free} > 0.5`
    : typeof inputs[back?.when] === "boolean"
      ? `!${back.when}`
      : undefined;
  const state = layer.at("states").named(from)?.value;
  const after = when ? undefined : state?.clip || state?.blend ? "end" : 1;
  addTable(session, layer.at("transitions"), { from, to, when, after, fade: 0.1 });
}

/**
 * @param {Session} session
 * @param {Place} layer
 * @param {import("./layout.js").Node} node
 * @param {PointerEvent} press
 */
function join(session, layer, node, press) {
  const thread = byId("thread");
  drag(press, {
    move: ({ clientX, clientY }) => {
      const { left, top } = /** @type {Element} */ (
        thread.closest(".origin")
      ).getBoundingClientRect();
      thread.setAttribute("d", `M${node.x} ${node.y}L${clientX - left} ${clientY - top}`);
    },
    end: ({ clientX, clientY }, moved) => {
      thread.removeAttribute("d");
      const to = document
        .elementFromPoint(clientX, clientY)
        ?.closest(".state")
        ?.getAttribute("data-state");
      if (moved && to && to !== node.name && to !== "*")
        addTransition(session, layer, node.name, to);
    },
  });
}

/**
 * @param {Session} session
 * @param {import("./run.js").MachineRun} run
 * @param {Place} layer
 */
export function diagramOf(session, run, layer) {
  const { nodes, arrows, box } = layOut(layer.value);
  const selected = session.selected?.id;
  const live = run.pose?.states?.[Number(layer.step)];
  const at = (/** @type {{x: number, y: number}} */ { x, y }) => ({
    left: `${x}px`,
    top: `${y}px`,
  });
  const states = nodes.map((node) => {
    const state = layer.at("states").named(node.name);
    const plays =
      state?.value.clip ??
      listOf(state?.value.blend)
        .map((point) => point[1])
        .join(", ");
    const props = {
      key: node.name,
      "data-state": node.name,
      style: at(node),
      "aria-current": node.name === live,
      "aria-pressed": state?.id === selected,
      class: !state ? "any" : state.step === 0 ? "first" : "",
      "aria-label": state ? `State ${node.name}: ${plays || "no clip"}` : "Any state",
      title: "Drag to another state to join them. Double-click to go there.",
      onclick: () => session.select((state ?? layer).address),
      ondblclick: () => state && run.go(layer.value.name, node.name),
      onpointerdown: (/** @type {PointerEvent} */ press) =>
        layer.editable && join(session, layer, node, press),
    };
    return h(
      "button.state",
      props,
      h("b", {}, state ? node.name : "Any state"),
      " ",
      state && h("small", {}, plays || "no clip"),
    );
  });
  const transitions = arrows.map((arrow) => {
    const place = layer.at("transitions", arrow.index);
    const { when, after } = place.value;
    const wait = after === "end" ? "at its end" : after ? `after ${after} s` : "";
    const words =
      [when, wait].filter((word) => word !== undefined && word !== "").join(", ") || "at once";
    const props = {
      style: at(arrow),
      title: words,
      "aria-label": `${titleOf(place)}: ${words}`,
      "aria-pressed": place.id === selected,
      onclick: () => session.select(place.address),
    };
    const line = h(
      "g",
      { class: place.id === selected ? "chosen" : "" },
      h("path", { d: arrow.line }),
      h("polygon", { points: arrow.head }),
    );
    return { line, label: h("button.transition", props, words) };
  });
  const [left, top, right, bottom] = box;
  const origin = h(
    "div.origin",
    { style: at({ x: -left, y: -top }) },
    h(
      "svg",
      { "aria-hidden": true },
      transitions.map(({ line }) => line),
      h("path", { id: "thread" }),
    ),
    states,
    transitions.map(({ label }) => label),
  );
  const style = { width: `${right - left}px`, height: `${bottom - top}px` };
  return h("div.diagram", { role: "group", "aria-label": "States" }, h("div", { style }, origin));
}
