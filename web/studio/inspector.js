// The tabs beside the picture: a figure's values, a part's, its voice's, and its TOML.
/* global byId, svgElement, Controls */
/* exported Inspector */
"use strict";

class Inspector {
  #tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];
  #controls;
  #figure = "";
  #loading = false;
  #outdated = false;
  #link;
  #view;
  #editor;
  #parts;

  /**
   * @param {StudioLink} link
   * @param {View} view
   * @param {Editor} editor
   * @param {Parts} parts
   */
  constructor(link, view, editor, parts) {
    this.#link = link;
    this.#view = view;
    this.#editor = editor;
    this.#parts = parts;
    this.#controls = /** @type {const} */ (["figure", "part", "voice"]).map((pane) => ({
      pane,
      controls: new Controls(byId(`${pane}-fields`, HTMLElement), {
        set: (field, value, done) => {
          editor.set({ figure: this.#figure, field, value });
          if (done && pane === "voice") editor.settled.then(() => view.playVoice());
        },
        refuse: (reason) => editor.refuse(reason),
      }),
    }));
    byId("pane-toml", HTMLElement).append(byId("source", HTMLElement));
    this.#wireTabs();
    view.addEventListener("entry", () => this.#onEntry());
    editor.addEventListener("settled", () => this.refresh());
    parts.addEventListener("pick", () => {
      if (parts.chosen) this.#choose(byId("tab-part", HTMLButtonElement));
      this.refresh(0);
    });
  }

  /** Fetches the values again. By default it first gives the picture a head start. */
  async refresh(delay = 50) {
    this.#outdated = true;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#outdated) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      this.#outdated = false;
      if (this.#figure) await this.#load(this.#figure);
    }
    this.#loading = false;
  }

  #onEntry() {
    const figure = this.#view.entry?.name ?? "";
    if (figure === this.#figure) return;
    this.#figure = figure;
    this.#parts.pick("");
    this.#editor.forgetFailure();
    // Until the new values are here, the old sliders must not be taken for this figure's.
    byId("inspector", HTMLElement).inert = true;
    this.refresh(0);
  }

  /** @param {string} figure */
  async #load(figure) {
    const editor = this.#editor;
    const serial = editor.busy ? -1 : editor.serial;
    // If the figure has left the library, the page says so already.
    const found = await this.#link.inspect(figure, this.#parts.chosen).catch(() => null);
    if (!found || figure !== this.#figure) return;
    for (const { pane, controls } of this.#controls) {
      controls.show(found.groups[pane], serial === editor.serial, editor.undelivered);
    }
    editor.showState();
    this.#parts.show(found.parts);
    this.#view.setToml(found.toml);
    this.#showWaveform(found.waveform);
    byId("place", HTMLElement).textContent = found.place;
    byId("inspector", HTMLElement).inert = false;
  }

  /** @param {Inspection["waveform"]} columns */
  #showWaveform(columns) {
    const upper = columns.map(([, high], i) => `${i},${-high}`);
    const lower = columns.map(([low], i) => `${i},${-low}`).reverse();
    const shape = svgElement("polygon", { points: [...upper, ...lower].join(" ") });
    // No voice passes 0.5, and a fixed height lets a change of loudness be seen.
    const viewBox = `0 -0.5 ${Math.max(columns.length - 1, 1)} 1`;
    const attributes = { viewBox, preserveAspectRatio: "none", role: "img" };
    const waveform = byId("waveform", HTMLElement);
    waveform.hidden = columns.length === 0;
    waveform.replaceChildren(svgElement("svg", { ...attributes, "aria-label": "Waveform" }, shape));
  }

  #wireTabs() {
    const tabs = this.#tabs;
    tabs.forEach((tab, i) => {
      tab.onclick = () => this.#choose(tab);
      tab.onkeydown = ({ key }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const next = tabs[(i + (key === "ArrowRight" ? 1 : tabs.length - 1)) % tabs.length];
        this.#choose(next);
        next.focus();
      };
    });
    this.#choose(tabs[0]);
  }

  /** @param {HTMLButtonElement} chosen */
  #choose(chosen) {
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
  }
}
