// The large picture: the engine's drawing under a camera, with picking, panning and zooming.
/* global paintTake, partAt, sizeCanvas */
import { addPart } from "../model/commands.js";
import { format } from "../model/format.js";
import { Poser } from "../model/posing.js";
import { byId, h, onKeys, render } from "../ui/dom.js";
import { drag } from "../ui/drag.js";
import { iconButton } from "../ui/icons.js";
import { rounded, toggle } from "../ui/widgets.js";
import { StageCamera } from "./camera.js";
import { dragPart, handlesOf } from "./handles.js";

/** @typedef {import("../model/matrix.js").Point} Point */

/**
 * Three frames to each side of the present one, a twelfth of a second apart: cool ones before it
 * and warm ones after.
 * @param {CanvasRenderingContext2D} context
 * @param {Take} take
 * @param {number} frame
 * @param {Camera} camera
 */
function paintOnionSkin(context, take, frame, camera) {
  const { frames, fps, loop } = take.data;
  for (const away of frames > 1 ? [-3, 3, -2, 2, -1, 1] : []) {
    const other = frame + Math.round((away * fps) / 12);
    if (!loop && (other < 0 || other >= frames)) continue;
    const style = { flat: away < 0 ? "#7fb2f0" : "#f0a878", opacity: 0.3 - Math.abs(away) * 0.07 };
    paintTake(context, take, ((other % frames) + frames) % frames, camera, style);
  }
}

export class Stage {
  camera = new StageCamera();
  #surface = byId("surface");
  #canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** The figure that the camera was last fitted to. */
  #fitted = "";
  /** @type {unknown[]} What the canvas shows. */
  #painted = [];

  /**
   * @param {import("../model/session.js").Session} session
   * @param {import("./playback.js").Playback} playback
   */
  constructor(session, playback) {
    this.session = session;
    this.playback = playback;
    const surface = this.#surface;
    new ResizeObserver(([{ contentRect }]) => {
      sizeCanvas(this.#canvas, contentRect);
      this.camera.resize(contentRect);
      this.#painted = [];
      this.update();
    }).observe(surface);
    surface.onpointerdown = (event) => this.#onPress(event);
    surface.onkeydown = (event) => this.#onKey(event);
    surface.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), this.#pixelOf(event));
    };
  }

  /**
   * In the figure's units.
   * @param {MouseEvent} event
   */
  pointOf(event) {
    return this.camera.toUnits(this.#pixelOf(event));
  }

  update() {
    const { session, camera } = this;
    const { rig, body, clip } = session.scene;
    if (rig && rig.name !== this.#fitted && camera.width > 0) this.#fit();
    this.paint();
    const recording = session.recording && clip?.editable && session.dock === "timeline";
    byId("stage").className =
      `${session.silhouette || session.light ? "light" : ""} ${recording ? "recording" : ""}`;
    this.#surface.ariaLabel = `Stage: ${rig?.title ?? "empty"}`;
    const grid = camera.scale / 4 ** Math.floor(Math.log(camera.scale / 20) / Math.log(4));
    for (const [name, size] of Object.entries({
      x: camera.x,
      y: camera.y,
      unit: camera.scale,
      grid,
    })) {
      this.#surface.style.setProperty(`--${name}`, `${size}px`);
    }
    render(byId("handles"), this.playback.picture?.pose ? handlesOf(this) : []);
    const shapes = [...format.shapes.map(({ noun }) => noun), ""];
    const adder = (/** @type {string} */ shape) =>
      iconButton(shape || "joint", `Add ${shape || "joint"}`, () => addPart(session, shape));
    render(byId("shapes"), body?.editable && shapes.map(adder));
    render(byId("mode"), rig && this.#mode(recording));
    render(byId("looks"), rig && this.#looks());
  }

  paint() {
    const { session, camera } = this;
    const { picture, clip } = this.playback;
    const onion = session.onion && session.dock === "timeline" ? clip : null;
    const view = camera.onCanvas;
    const shown = [
      picture?.take,
      picture?.frame,
      onion,
      session.silhouette,
      view.x,
      view.y,
      view.scale,
    ];
    if (shown.every((each, i) => each === this.#painted[i])) return;
    this.#painted = shown;
    const context = this.#context;
    context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    if (!picture) return;
    if (onion) paintOnionSkin(context, onion, onion.frameAt(session.time), view);
    paintTake(
      context,
      picture.take,
      picture.frame,
      view,
      session.silhouette ? { flat: "#000" } : {},
    );
  }

  /** @param {unknown} recording */
  #mode(recording) {
    const { scene, dock } = this.session;
    if (dock === "machine" && scene.machine) return `Running machine ${scene.machine.asset.name}`;
    if (this.session.pivoting) return "Drag the ring to move the pivot";
    if (recording) return `Recording ${scene.rig?.clip}: posing makes keys`;
    return scene.rig?.clip
      ? `Showing ${scene.rig.clip}: posing changes the rest pose`
      : "Rest pose";
  }

  #looks() {
    const { session } = this;
    return [
      toggle("Pivot", session.pivoting, (pivoting) => session.set({ pivoting }), {
        title: "Move the picked part's pivot",
      }),
      h("span.rule"),
      toggle("Onion skin", session.onion, (onion) => session.set({ onion })),
      toggle("Silhouette", session.silhouette, (silhouette) => session.set({ silhouette })),
      toggle("Light", session.light, (light) => session.set({ light })),
      toggle("Reduce Motion", session.reduced, (reduced) => session.set({ reduced })),
      h("span.rule"),
      iconButton("less", "Zoom out", () => this.#zoom(0.8)),
      iconButton("add", "Zoom in", () => this.#zoom(1.25)),
      iconButton("fit", "Fit the figure", () => this.#fit()),
    ];
  }

  #fit() {
    const { pose, scene } = this.session;
    if (!pose || !scene.rig) return;
    this.#fitted = scene.rig.name;
    const [left, top, right, bottom] = pose.drawing.bounds;
    // A figure that has only just been started will grow.
    const room = scene.parts.length < 3 ? (bottom - top) * 0.3 : 0;
    this.camera.fit([left - room, top - room, right + room, bottom + room]);
    this.session.changed();
  }

  /**
   * @param {number} factor
   * @param {Point} [about]
   */
  #zoom(factor, about) {
    this.camera.zoom(factor, about);
    this.session.changed();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pixelOf({ clientX, clientY }) {
    const { left, top } = this.#surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const { session, camera } = this;
    const { picture } = this.playback;
    const [x, y] = this.#pixelOf(event).map((each) => each * devicePixelRatio);
    const hit =
      picture &&
      event.button === 0 &&
      partAt(this.#context, picture.take, picture.frame, camera.onCanvas, { x, y });
    const index = session.scene.parts.findIndex(({ name }) => name === hit);
    if (index >= 0) {
      this.playback.pause();
      session.set({ dock: "timeline" });
      session.pick(index);
      return dragPart(this, event, index, "Move");
    }
    const from = [camera.x - event.clientX, camera.y - event.clientY];
    drag(event, {
      move: ({ clientX, clientY }) => {
        Object.assign(camera, { x: from[0] + clientX, y: from[1] + clientY });
        session.changed();
      },
      end: (_, moved) => moved || session.pick(-1),
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { session, camera } = this;
    const index = session.part;
    const far = event.shiftKey ? 10 : 1;
    /**
     * @param {string} verb
     * @param {Record<string, number>} amounts
     */
    const adjust = (verb, amounts) => {
      if (index < 0) return;
      this.playback.pause();
      session.change(`${verb} ${session.scene.parts[index].name}`, () =>
        new Poser(session, index).adjust(amounts),
      );
    };
    const move = (/** @type {number} */ x, /** @type {number} */ y) => {
      const by = { x: x * far * 0.01, y: y * far * 0.01 };
      if (index >= 0 && !event.altKey) {
        if (!session.pivoting) return adjust("Move", by);
        return session.change(`Move the pivot of ${session.scene.parts[index].name}`, () => {
          const poser = new Poser(session, index);
          return poser.movePivot([rounded(poser.pivot[0] + by.x), rounded(poser.pivot[1] + by.y)]);
        });
      }
      Object.assign(camera, { x: camera.x - x * 40, y: camera.y - y * 40 });
      session.changed();
    };
    onKeys(event, {
      ArrowLeft: () => move(-1, 0),
      ArrowRight: () => move(1, 0),
      ArrowUp: () => move(0, -1),
      ArrowDown: () => move(0, 1),
      r: () => adjust("Turn", { rotation: 5 }),
      R: () => adjust("Turn", { rotation: -5 }),
      s: () => adjust("Scale", { scale: 1.1 }),
      S: () => adjust("Scale", { scale: 1 / 1.1 }),
      "+": () => this.#zoom(1.25),
      "=": () => this.#zoom(1.25),
      "-": () => this.#zoom(0.8),
      p: () => session.set({ pivoting: !session.pivoting }),
      f: () => this.#fit(),
      Escape: () => session.pick(-1),
    });
  }
}
