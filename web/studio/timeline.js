// A take's cues, and its tracks with their keys and curves, under the playhead.
/* global element, svgElement, byId */
/* exported Timeline */
"use strict";

/**
 * Puts an element at a share of its lane's width, and perhaps of its height.
 * @param {HTMLElement} mark
 * @param {number} across
 * @param {number} [down]
 */
function placeMark(mark, across, down) {
  mark.style.left = `${across * 100}%`;
  if (down !== undefined) mark.style.top = `${down * 100}%`;
  return mark;
}

class Timeline {
  /** @type {{row: HTMLElement, parts: string[]}[]} */
  #rows = [];
  #stage;
  #parts;

  /**
   * @param {View} view
   * @param {Parts} parts
   */
  constructor(view, parts) {
    this.#stage = view.stage;
    this.#parts = parts;
    view.addEventListener("take", () => this.#build());
    parts.addEventListener("pick", () => this.#markChosen());
    this.#stage.addEventListener("frame", () => this.#moveNeedle());

    const lanes = byId("lanes", HTMLElement);
    lanes.onpointerdown = (event) => {
      if (!(event.target instanceof HTMLElement) || event.button !== 0) return;
      const { time } = event.target.dataset;
      if (time) return this.#stage.pauseAt(Number(time));
      if (!event.target.closest(".lane")) return;
      lanes.setPointerCapture(event.pointerId);
      this.#scrub(event);
    };
    lanes.onpointermove = (event) => lanes.hasPointerCapture(event.pointerId) && this.#scrub(event);
  }

  /** @param {PointerEvent} event */
  #scrub({ clientX }) {
    const { left, width } = byId("sweep", HTMLElement).getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    const { take } = this.#stage;
    if (take) this.#stage.pauseAt(share * take.data.duration);
  }

  #moveNeedle() {
    const { take, playhead } = this.#stage;
    const share = take?.data.duration ? Math.min(playhead.time / take.data.duration, 1) : 0;
    byId("needle", HTMLElement).style.transform = `translateX(${share * 100}%)`;
  }

  #build() {
    const data = this.#stage.take?.data;
    if (!data) return;
    byId("ruler", HTMLElement).replaceChildren(
      element("span", { class: "caption" }, data.loop ? "Loop" : "Once"),
      element("div", { class: "lane" }, ...this.#ticks(data.duration), ...this.#cues(data)),
    );
    const tracks = data.tracks ?? [];
    this.#rows = tracks.map((track) => ({
      row: this.#row(track, data.duration),
      parts: track.parts,
    }));
    const none = element("p", {}, data.reduced ? "Under Reduce Motion it is still." : "No tracks.");
    const rows = this.#rows.map(({ row }) => row);
    byId("tracks", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : [none]));
    this.#markChosen();
  }

  /** @param {number} duration */
  #ticks(duration) {
    const steps = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60];
    const step = steps.find((size) => duration / size <= 9) ?? 60;
    return Array.from({ length: Math.ceil(duration / step - 0.3) }, (_, i) => {
      const label = String(Number((i * step).toFixed(2)));
      return placeMark(element("span", { class: "tick" }, label), (i * step) / duration);
    });
  }

  /** @param {TakeData} data */
  #cues({ cues, duration }) {
    return cues.map(({ name, time }) => {
      const attributes = { class: "cue", "data-time": time, title: `Cue at ${time} s` };
      const cue = element("span", attributes, name || "cue");
      cue.classList.toggle("late", time > duration * 0.85);
      return placeMark(cue, time / duration);
    });
  }

  /**
   * The curve is the engine's samples, joined up.
   * @param {TrackData} track
   * @param {number} duration
   */
  #row({ part, parts, channel, keys, curve }, duration) {
    const values = [...curve, ...keys.map((key) => key.value)];
    const low = values.reduce((a, b) => Math.min(a, b));
    const high = values.reduce((a, b) => Math.max(a, b));
    const down = (/** @type {number} */ value) =>
      high > low ? (high - value) / (high - low) : 0.5;
    const line = svgElement("polyline", {
      points: curve.map((v, i) => `${i},${down(v)}`).join(" "),
    });
    const box = { viewBox: `0 0 ${curve.length - 1} 1`, preserveAspectRatio: "none" };
    const plot = element("div", {}, svgElement("svg", { ...box, "aria-hidden": "true" }, line));
    // More keys than this would be a solid bar.
    for (const { time, value, ease } of keys.length <= 500 ? keys : []) {
      const title = `${value} at ${time} s${ease && `, ${ease}`}`;
      const key = element("span", { class: "key", "data-time": time, title });
      plot.append(placeMark(key, time / duration, down(value)));
    }
    const name = element("button", { type: "button" }, element("span", {}, part), " ");
    name.append(element("small", {}, channel));
    name.onclick = () => this.#parts.pick(parts[0]);
    const lane = element("div", { class: "lane" }, plot);
    return element("div", { class: "track", "data-channel": channel }, name, lane);
  }

  #markChosen() {
    for (const { row, parts } of this.#rows) {
      row.classList.toggle("chosen", parts.includes(this.#parts.chosen));
    }
  }
}
