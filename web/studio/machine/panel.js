// The machine of the open figure: its inputs to try, and the diagram of one layer.
import { addEntry, entryName } from "../inspector/fields.js";
import { numberOrText, range, textBox } from "../inspector/inputs.js";
import { addTable, create } from "../model/commands.js";
import { listOf, numberOf } from "../model/format.js";
import { byId, h, render } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { choice } from "../ui/widgets.js";
import { addState, addTransition, diagramOf } from "./diagram.js";
import { isTrigger } from "./run.js";

/** @typedef {import("../model/place.js").Place} Place */

/**
 * What a slider for an input spans: 0 to 1, and every number that the machine compares it with.
 * @param {Place} machine
 * @param {string} name
 */
function spanOf(machine, name) {
  const reads = (/** @type {unknown} */ text) =>
    String(text).toLowerCase().split(/\W+/).includes(name);
  const numbers = listOf(machine.value.layer).flatMap(({ states, transitions }) => [
    ...listOf(states).flatMap(({ by, blend }) =>
      reads(by) ? listOf(blend).map(([at]) => Number(at)) : [],
    ),
    ...listOf(transitions)
      .flatMap(({ when }) => (reads(when) ? (String(when).match(/-?\b\d+\.?\d*/g) ?? []) : []))
      .map((text) => Number(text) * 1.5),
  ]);
  const all = [0, 1, numberOf(machine.value.inputs[name]), ...numbers].filter(Number.isFinite);
  return [Math.floor(Math.min(...all)), Math.ceil(Math.max(...all)), 0.01];
}

export class MachinePanel {
  #element = byId("machine");
  #session;
  #run;

  /**
   * @param {import("../model/session.js").Session} session
   * @param {import("./run.js").MachineRun} run
   */
  constructor(session, run) {
    this.#session = session;
    this.#run = run;
  }

  update() {
    const session = this.#session;
    this.#element.hidden = session.dock !== "machine";
    if (this.#element.hidden) return;
    const { machine, body } = session.scene;
    if (!machine) {
      const button = h(
        "button.primary",
        { onclick: () => create(session, "machine") },
        "Make a machine",
      );
      const words = h(
        "p",
        {},
        "A machine picks the figure's clips from inputs that the game sets.",
      );
      render(byId("dock-tools"));
      return render(this.#element, body && h("div.empty", {}, words, body.editable && button));
    }
    const layers = machine.at("layer").items;
    const inside = layers.find(({ id }) => `${session.selected?.id}/`.startsWith(`${id}/`));
    const layer = inside ?? layers[session.layer] ?? layers[0];
    session.layer = Number(layer.step);
    render(byId("dock-tools"), this.#tools(machine, layer));
    render(this.#element, this.#inputs(machine), diagramOf(session, this.#run, layer));
  }

  /**
   * @param {Place} machine
   * @param {Place} layer
   */
  #tools(machine, layer) {
    const session = this.#session;
    const { playing, selected } = session;
    const layers = machine.at("layer");
    const disabled = !machine.editable;
    const states = this.#run.pose?.states ?? [];
    /** @type {[string, string][]} */
    const options = layers.items.map(({ value: { name } }, i) => [
      name,
      `${name}: ${states[i] ?? "…"}`,
    ]);
    const names = listOf(layer.value.states).map(({ name }) => name);
    const from = selected?.noun === "state" ? selected.value.name : names[0];
    const pairs = [from, "*"].flatMap((each) =>
      names.filter((to) => to !== each).map((to) => [each, to]),
    );
    const items = pairs.map(([start, to]) => ({
      label: `${start === "*" ? "Any state" : start} → ${to}`,
      run: () => addTransition(session, layer, start, to),
    }));
    const join = {
      disabled,
      "aria-haspopup": "menu",
      onclick: (/** @type {Event} */ event) => openMenu(event, items),
    };
    return [
      choice("Layer", layer.value.name, options, (name) =>
        session.select(layers.named(name)?.address),
      ),
      iconButton("add", "New layer", () => addTable(session, layers), { disabled }),
      h("span.rule"),
      iconButton("back", "Start again", () => this.#run.restart()),
      iconButton(
        playing ? "pause" : "play",
        playing ? "Pause" : "Play",
        () => session.set({ playing: !playing }),
        { class: "play" },
      ),
      h("span.unseen", { role: "status" }, `In state ${states[Number(layer.step)] ?? ""}`),
      h("span.spring"),
      h("button", { disabled, onclick: () => addState(session, layer) }, icon("add"), "State"),
      h("button", join, icon("add"), "Transition"),
    ];
  }

  /** @param {Place} machine */
  #inputs(machine) {
    const session = this.#session;
    const inputs = machine.at("inputs");
    const items = [
      {
        label: "Trigger",
        hint: "happens once",
        run: () => addEntry(session, inputs, "event", "trigger"),
      },
      { label: "Switch", hint: "on or off", run: () => addEntry(session, inputs, "active", false) },
      {
        label: "Number",
        hint: "a speed, a share",
        run: () => addEntry(session, inputs, "amount", 0),
      },
    ];
    const add = iconButton("add", "Add input", (event) => openMenu(event, items), {
      "aria-haspopup": "menu",
    });
    const rows = Object.keys(inputs.value ?? {}).map((name) => {
      const entry = inputs.at(name);
      const drop = () => session.change(`Delete ${name}`, [entry.delete()]);
      const first =
        typeof entry.value === "boolean" ? Boolean(this.#run.inputs[name]) : this.#run.inputs[name];
      const keep = () => session.change(`Start ${name} at ${first}`, [entry.set(first)]);
      const moved = !isTrigger(entry.value) && Number(first) !== numberOf(entry.value);
      const menu = (/** @type {Event} */ event) =>
        openMenu(event, [
          moved && { label: `Start at ${first}`, run: keep },
          { label: "Delete", icon: "delete", run: drop },
        ]);
      return h(
        "div.field",
        { key: name },
        entryName(session, entry),
        h("div.line", {}, this.#control(machine, entry, name)),
        machine.editable &&
          iconButton("dots", `More for ${name}`, menu, { "aria-haspopup": "menu" }),
        session.refusal?.field === entry.id &&
          h("p.refusal", { role: "alert" }, session.refusal.message),
      );
    });
    const none = h("p.note", {}, "An input is what the game sets, and a transition waits for.");
    const head = h("header.heading", {}, h("h3", {}, "Inputs"), machine.editable && add);
    return h(
      "div.inputs",
      { role: "group", "aria-label": "Inputs" },
      head,
      rows.length > 0 ? rows : none,
    );
  }

  /**
   * @param {Place} machine
   * @param {Place} entry
   * @param {string} name
   */
  #control(machine, entry, name) {
    const run = this.#run;
    const value = run.inputs[name];
    if (isTrigger(entry.value)) {
      return [h("button", { "aria-label": `Fire ${name}`, onclick: () => run.fire(name) }, "Fire")];
    }
    if (typeof entry.value === "boolean") {
      const onchange = (/** @type {any} */ { target }) => run.set(name, Number(target.checked));
      return [
        h("input", {
          type: "checkbox",
          role: "switch",
          "aria-label": name,
          checked: value !== 0,
          onchange,
        }),
      ];
    }
    const set = async (/** @type {unknown} */ typed) =>
      typeof typed === "number" && run.set(name, typed);
    const oninput = (/** @type {any} */ { target }) => set(Number(target.value));
    const binding = { session: this.#session, id: `${entry.id} value`, set };
    return [
      range(name, value, spanOf(machine, name), { oninput }),
      textBox(binding, `${name}, exactly`, String(value), {
        parse: numberOrText,
        step: 0.1,
        class: "figure",
      }),
    ];
  }
}
