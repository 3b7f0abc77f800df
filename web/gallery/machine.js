// Lets a visitor work a figure's machine, in a gallery that was written with the web package. The
// runtime is loaded only when it is asked for.
/* global element, byId, setNotice */
/* exported MachinePanel */
"use strict";

/** @typedef {{name: string, trigger: boolean, initial: number, least: number, most: number}} MachineInput */

/** @param {string} hex */
function bytesOfHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

class MachinePanel {
  #toggle = element("button", { type: "button", id: "drive", hidden: "" }, "Work its inputs");
  #controls = element("div", { id: "inputs", role: "group", "aria-label": "Inputs", hidden: "" });
  #reduce = byId("reduce", HTMLInputElement);
  /** @type {any} An <anima-figure>, while one is showing. */
  #figure = null;
  /** @type {Promise<void> | null} */
  #runtime = null;
  /** Counts openings and closings, so that a slow load does not open what has been closed. */
  #turn = 0;
  #view;
  #load;
  #runtimeFile;

  /**
   * @param {View} view
   * @param {(file: string) => Promise<any>} load
   * @param {string} runtimeFile
   */
  constructor(view, load, runtimeFile) {
    this.#view = view;
    this.#load = load;
    this.#runtimeFile = runtimeFile;
    byId("extras", HTMLElement).prepend(this.#toggle);
    byId("choices", HTMLElement).append(this.#controls);
    this.#toggle.onclick = () => (this.#figure ? this.#close() : this.#open());
    view.addEventListener("entry", () => this.#close());
    byId("clips", HTMLElement).addEventListener("click", () => this.#close());
    this.#reduce.addEventListener("change", () => this.#followReduce());
    this.#close();
  }

  async #startRuntime() {
    const { module, wasm } = await this.#load(this.#runtimeFile);
    const url = URL.createObjectURL(new Blob([module], { type: "text/javascript" }));
    await (await import(url)).start(bytesOfHex(wasm));
  }

  async #open() {
    const { entry } = this.#view;
    if (!entry?.machine) return;
    const turn = ++this.#turn;
    try {
      this.#runtime ??= this.#startRuntime();
      const [machine] = await Promise.all([this.#load(entry.machine), this.#runtime]);
      if (turn !== this.#turn) return;
      machine.url ??= URL.createObjectURL(new Blob([bytesOfHex(machine.pack)]));
      const attributes = { src: machine.url, figure: entry.name, sound: "" };
      this.#figure = element(/** @type {any} */ ("anima-figure"), attributes);
      this.#figure.onerror = (/** @type {ErrorEvent} */ e) => setNotice("machine", e.message);
      this.#followReduce();
      byId("stage", HTMLElement).append(this.#figure);
      this.#show(machine.inputs);
      this.#view.stage.pauseAt(0);
    } catch (error) {
      setNotice("machine", `The runtime did not start: ${/** @type {Error} */ (error).message}`);
    }
  }

  #close() {
    ++this.#turn;
    if (this.#figure) this.#view.stage.play(false);
    this.#figure?.remove();
    this.#figure = null;
    this.#toggle.hidden = !this.#view.entry?.machine;
    setNotice("machine", "");
    this.#show([]);
  }

  #followReduce() {
    if (this.#figure) this.#figure.reduceMotion = this.#reduce.checked;
  }

  /** @param {MachineInput[]} inputs */
  #show(inputs) {
    const on = inputs.length > 0;
    const sliders = inputs.filter((input) => !input.trigger).map((input) => this.#slider(input));
    const buttons = inputs.filter((input) => input.trigger).map((input) => this.#button(input));
    this.#controls.replaceChildren(...sliders, element("div", { class: "row" }, ...buttons));
    this.#controls.hidden = !on;
    this.#toggle.setAttribute("aria-pressed", String(on));
    byId("view", HTMLElement).classList.toggle("driven", on);
  }

  /** @param {MachineInput} input */
  #button({ name }) {
    const button = element("button", { type: "button" }, name);
    button.onclick = () => this.#figure.fire(name);
    return button;
  }

  /**
   * The box beside the slider takes a value outside its range.
   * @param {MachineInput} input
   */
  #slider({ name, initial, least, most }) {
    const value = Number(initial.toPrecision(6));
    const step = (most - least) / 100;
    const slider = element("input", { type: "range", min: least, max: most, step, value });
    const box = element("input", {
      type: "number",
      step: "any",
      value,
      "aria-label": `${name} value`,
    });
    for (const [changed, other] of [
      [slider, box],
      [box, slider],
    ]) {
      changed.oninput = () => {
        if (!Number.isFinite(Math.fround(changed.valueAsNumber))) return;
        other.value = changed.value;
        this.#figure.set(name, changed.valueAsNumber);
      };
    }
    return element(
      "div",
      { class: "input" },
      element("label", {}, element("span", {}, name), slider),
      box,
    );
  }
}
