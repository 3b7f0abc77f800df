// One figure, large: its clips, a scrubber, its voice and its TOML.
/* global element, byId, setNotice, factsOf, Stage */
/* exported View */
"use strict";

/** Tells of "entry" when the figure or its data is another, and of "take" when that has come. */
class View extends EventTarget {
  stage = new Stage();
  /** @type {Entry | null} */
  entry = null;

  #dialog = byId("view", HTMLDialogElement);
  #scrubber = byId("scrubber", HTMLInputElement);
  #audio = new Audio();
  /** @type {string | null} */
  #clip = null;
  #reduced = false;
  /** What the take on the stage, or on its way there, was asked for by. */
  #wanted = "";
  #requests = 0;
  #shown = { request: 0, figure: "", clip: this.#clip };
  #source;
  #go;

  /**
   * @param {Source} source
   * @param {(change: Partial<Address>) => void} go
   */
  constructor(source, go) {
    super();
    this.#source = source;
    this.#go = go;
    this.stage.addEventListener("frame", () => this.#showTime());
    this.stage.addEventListener("voice", () => this.playVoice());
    this.#scrubber.oninput = () => this.stage.pauseAtFrame(this.#scrubber.valueAsNumber);
    byId("play", HTMLElement).onclick = () => this.togglePlay();
    byId("voice", HTMLElement).onclick = () => this.playVoice();
    byId("copy", HTMLElement).onclick = () => this.#copy();
    const silhouette = byId("silhouette", HTMLInputElement);
    silhouette.onchange = () => go({ silhouette: silhouette.checked ? "1" : "" });
  }

  /**
   * @param {Entry} entry
   * @param {Address} address
   * @param {boolean} reduced
   */
  show(entry, address, reduced) {
    const old = this.entry;
    this.entry = entry;
    this.#reduced = reduced;
    this.#clip = entry.clips.includes(address.clip) ? address.clip : (entry.clips[0] ?? null);
    this.#dialog.open = true;
    if (entry.name !== old?.name) this.#begin();
    this.#showSilhouette(address.silhouette === "1");
    this.#showClips(entry);
    this.loadTake();
    if (entry === old) return;
    this.#describe(entry);
    this.dispatchEvent(new Event("entry"));
  }

  close() {
    if (!this.entry) return;
    this.entry = null;
    this.#wanted = "";
    this.#dialog.open = false;
    this.stage.show(null);
    this.dispatchEvent(new Event("entry"));
  }

  togglePlay() {
    const { stage } = this;
    if (stage.playhead.playing) stage.pauseAtFrame(stage.frame);
    else stage.play();
  }

  playVoice() {
    if (!this.entry?.sound) return;
    this.#audio.src = this.#source.soundUrl(this.entry);
    this.#audio.play().then(
      () => setNotice("sound", ""),
      // The other refusals are a newer sound cutting in, or a page not yet allowed to make one.
      (error) =>
        error.name === "NotSupportedError" && setNotice("sound", "The voice did not load."),
    );
  }

  /** Fetches the take that should be showing, unless that is done or under way. */
  async loadTake() {
    const { entry } = this;
    if (!entry) return;
    const choice = { clip: this.#clip, reduced: this.#reduced, speed: this.stage.playhead.speed };
    const wanted = JSON.stringify([entry.name, entry.drawing, choice]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const request = ++this.#requests;
    try {
      const take = await this.#source.take(entry, choice);
      // While a slider moves, a take that is not the very latest is still newer than the picture.
      if (request < this.#shown.request) return;
      if (entry.name !== this.entry?.name || choice.clip !== this.#clip) return;
      const steady = entry.name === this.#shown.figure && choice.clip === this.#shown.clip;
      if (!steady) this.stage.playhead.time = 0;
      this.#shown = { request, figure: entry.name, clip: choice.clip };
      this.#scrubber.max = String(take.data.frames - 1);
      this.#scrubber.disabled = take.data.frames === 1;
      this.stage.show(take, steady);
      this.dispatchEvent(new Event("take"));
      setNotice("data", "");
    } catch (error) {
      if (request === this.#requests) setNotice("data", /** @type {Error} */ (error).message);
    }
  }

  /** @param {string} text */
  setToml(text) {
    const toml = byId("toml", HTMLElement);
    if (toml.textContent === text) return;
    toml.textContent = text;
    byId("source", HTMLElement).hidden = text === "";
    byId("copy", HTMLElement).textContent = "Copy";
  }

  #begin() {
    this.#shown = { request: this.#requests, figure: "", clip: null };
    this.stage.show(null);
    this.stage.play(false);
    this.setToml("");
  }

  /** @param {Entry} entry */
  #describe(entry) {
    const family = entry.family ? [element("span", {}, entry.family), " "] : [];
    byId("facts", HTMLElement).replaceChildren(...family, ...factsOf(entry));
    for (const id of /** @type {const} */ (["title", "line"])) {
      Object.assign(byId(id, HTMLElement), { textContent: entry[id], title: entry[id] });
    }
    byId("voice", HTMLElement).hidden = !entry.sound;
    byId("voice-name", HTMLElement).textContent = `${entry.voice}, ${Math.round(entry.pitch)} Hz`;
    this.stage.canvas.setAttribute("aria-label", entry.title);
    this.#dialog.style.setProperty("--glow", entry.glow);
    this.#source.toml?.(entry).then(
      (text) => entry === this.entry && this.setToml(text),
      (error) => setNotice("data", error.message),
    );
  }

  /** @param {boolean} on */
  #showSilhouette(on) {
    byId("silhouette", HTMLInputElement).checked = on;
    byId("stage", HTMLElement).classList.toggle("silhouette", on);
    if (on === this.stage.silhouette) return;
    this.stage.silhouette = on;
    this.stage.paint();
  }

  /**
   * Buttons are kept where they can be, so that the keyboard does not lose its place.
   * @param {Entry} entry
   */
  #showClips({ clips }) {
    const row = byId("clips", HTMLElement);
    while (row.children.length > clips.length) row.lastElementChild?.remove();
    while (row.children.length < clips.length) row.append(element("button", { type: "button" }));
    row.querySelectorAll("button").forEach((button, i) => {
      button.textContent = button.title = clips[i];
      button.setAttribute("aria-pressed", String(clips[i] === this.#clip));
      button.onclick = () => {
        this.stage.playhead.time = 0;
        this.#go({ clip: clips[i] });
        this.stage.play();
      };
    });
    byId("clips-heading", HTMLElement).hidden = clips.length === 0;
    // The row scrolls when there are many, and the one that is playing is kept in sight.
    const playing = row.querySelector("[aria-pressed=true]");
    if (!(playing instanceof HTMLElement)) return;
    const least = playing.offsetTop + playing.offsetHeight - row.clientHeight;
    row.scrollTop = Math.min(Math.max(row.scrollTop, least), playing.offsetTop);
  }

  #showTime() {
    const { take, frame, playhead } = this.stage;
    const time = (take?.timeOf(frame) ?? 0).toFixed(2);
    const duration = (take?.data.duration ?? 0).toFixed(2);
    this.#scrubber.value = String(frame);
    this.#scrubber.setAttribute("aria-valuetext", `${time} of ${duration} seconds`);
    byId("clock", HTMLElement).textContent = `${time} / ${duration} s`;
    byId("play", HTMLElement).setAttribute("aria-label", playhead.playing ? "Pause" : "Play");
  }

  async #copy() {
    const toml = byId("toml", HTMLElement);
    const button = byId("copy", HTMLElement);
    try {
      await navigator.clipboard.writeText(toml.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(toml);
      button.textContent = "Selected: now copy it";
    }
  }
}
