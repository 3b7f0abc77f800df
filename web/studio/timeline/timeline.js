// The open clip under the playhead: its cues, and its tracks with their keys and the engine's curves.
import { copy, create, remove, snapped, titleOf } from "../model/commands.js";
import { INSTANT, isColorTrack, setKey, trackValue } from "../model/posing.js";
import { get } from "../server/link.js";
import { byId, h, onKeys, render } from "../ui/dom.js";
import { drag, newGesture } from "../ui/drag.js";
import { focusNeighbour, rounded } from "../ui/widgets.js";
import { marksOf, retimed, snappedTo } from "./retiming.js";
import { clockText, transportOf } from "./transport.js";

/**
 * @typedef {import("./retiming.js").Mark} Mark
 * @typedef {import("../model/place.js").Place} Place
 */

/** More keys than this in a row would be a solid bar. */
const MOST_KEYS = 400;

const CLOCK_INTERVAL_MS = 100;

/** @param {number} share */
const percent = (share) => `${rounded(share * 100)}%`;

export class Timeline {
  #element = byId("timeline");
  #zoom = 1;
  #duration = 1;
  /** @type {Mark[]} */
  #marks = [];
  #revealed = "";
  #clockSet = 0;
  #session;
  #playback;

  /**
   * @param {import("../model/session.js").Session} session
   * @param {import("../stage/playback.js").Playback} playback
   */
  constructor(session, playback) {
    this.#session = session;
    this.#playback = playback;
    this.#element.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoomBy(Math.exp(-event.deltaY * 0.004));
    };
  }

  update() {
    const session = this.#session;
    this.#element.hidden = session.dock !== "timeline";
    if (this.#element.hidden) return;
    render(byId("dock-tools"), transportOf(session, this.#playback));
    const { clip, rig } = session.scene;
    render(this.#element, clip && rig ? this.#lanes(clip, rig) : this.#nothing());
    this.moveNeedle();
    const chosen = this.#element.querySelector(".track.chosen");
    const id = `${rig?.clip} ${session.part}`;
    if (id !== this.#revealed) chosen?.scrollIntoView({ block: "nearest", inline: "start" });
    if (chosen) this.#revealed = id;
  }

  /** The needle moves with no layout. New digits lay the page out, so they come less often. */
  moveNeedle() {
    const share = Math.min(this.#session.time / this.#duration, 1);
    const shifts = { needle: percent(share), "needle-head": `${rounded(share * 100)}cqw` };
    for (const [id, shift] of Object.entries(shifts)) {
      document.getElementById(id)?.style.setProperty("transform", `translateX(${shift})`);
    }
    const now = performance.now();
    if (this.#session.playing && now - this.#clockSet < CLOCK_INTERVAL_MS) return;
    this.#clockSet = now;
    const clock = document.getElementById("clock")?.firstChild;
    if (clock) clock.textContent = clockText(this.#session);
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), 30);
    this.#session.changed();
  }

  #nothing() {
    const session = this.#session;
    const { rig, body } = session.scene;
    if (!rig) return null;
    const words =
      rig.clips.length > 0
        ? "This is the rest pose, which every clip starts from."
        : "A clip makes the figure move. It has none yet.";
    const button = h("button.primary", { onclick: () => create(session, "clip") }, "Make a clip");
    return h("div.empty", {}, h("p", {}, words), body?.editable && button);
  }

  /**
   * @param {Place} clip
   * @param {import("../model/scene.js").Rig} rig
   */
  #lanes(clip, rig) {
    const session = this.#session;
    const { cues, tracks } = marksOf(session.scene);
    this.#duration = rig.duration;
    this.#marks = [...cues, ...tracks.flat()];
    /** @type {Map<number, Mark[]>} */
    const moments = new Map();
    for (const mark of tracks.flat()) {
      if (!moments.get(mark.time)?.push(mark)) moments.set(mark.time, [mark]);
    }
    const all = [...moments.values()].sort((a, b) => a[0].time - b[0].time);
    const name = h(
      "button.name",
      { onclick: () => session.select(clip.address), title: "The clip's properties" },
      h("span", {}, clip.asset.name),
      h("small", {}, clip.value.loop ? "loop" : "once"),
    );
    const note = !clip.editable
      ? h(
          "p.note",
          {},
          "This clip is built in. ",
          h(
            "button.link",
            { onclick: () => copy(session, "clip", rig.clip) },
            "Copy it to change it",
          ),
        )
      : tracks.length === 0 &&
        h(
          "p.note",
          {},
          "Switch on Record, choose a time, and pose a part: each pose becomes a key.",
        );
    return h(
      "div.lanes",
      { style: { width: percent(this.#zoom) } },
      h("div.row.head", {}, name, this.#ruler()),
      cues.length > 0 &&
        this.#row(
          "cues",
          h("span.name", {}, "Cues"),
          cues.map((cue) => [cue]),
        ),
      tracks.length > 1 && this.#row("all", h("span.name", {}, "All keys"), all),
      clip.at("track").items.map((track, i) => this.#track(track, rig.curves[i], tracks[i])),
      note,
      h("div", { id: "sweep" }, h("div", { id: "needle" })),
    );
  }

  #ruler() {
    const session = this.#session;
    const duration = this.#duration;
    const steps = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60];
    const step = steps.find((size) => duration / size <= 12 * this.#zoom) ?? duration / 10;
    const ticks = Array.from({ length: Math.floor(duration / step + 1e-6) + 1 }, (_, i) =>
      h(
        "span.tick",
        { style: { left: percent((i * step) / duration) } },
        String(rounded(i * step)),
      ),
    );
    const by = (/** @type {number} */ steps) => () =>
      session.seek(snapped(session, session.time + steps * session.snap));
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) =>
      onKeys(event, {
        ArrowLeft: by(-1),
        ArrowRight: by(1),
        PageDown: by(-5),
        PageUp: by(5),
        Home: () => session.seek(0),
        End: () => session.seek(duration),
        "+": () => this.#zoomBy(1.5),
        "-": () => this.#zoomBy(1 / 1.5),
      });
    const range = {
      "aria-valuemin": 0,
      "aria-valuemax": duration,
      "aria-valuenow": rounded(Math.min(session.time, duration)),
    };
    const onpointerdown = (/** @type {PointerEvent} */ event) => this.#scrub(event);
    return h(
      "div.lane",
      {
        id: "ruler",
        role: "slider",
        "aria-label": "Time",
        tabindex: 0,
        ...range,
        onkeydown,
        onpointerdown,
      },
      ticks,
      h("span", { id: "needle-head" }),
    );
  }

  /**
   * @param {Place} track
   * @param {import("../model/scene.js").Curve} curve
   * @param {Mark[]} marks
   */
  #track(track, { curve, values, parts }, marks) {
    const session = this.#session;
    const flat = isColorTrack(track);
    const low = Math.min(...curve);
    const high = Math.max(...curve);
    const down = (/** @type {number} */ value) =>
      high > low && !flat ? Math.min(Math.max((high - value) / (high - low), 0), 1) : 0.5;
    const line = h("polyline", {
      points: curve.map((value, i) => `${i},${rounded(down(value))}`).join(" "),
    });
    const plot = h(
      "svg",
      { viewBox: `0 0 ${curve.length - 1} 1`, preserveAspectRatio: "none", "aria-hidden": true },
      line,
    );
    const part = track.value.part ?? session.scene.parts[0].name;
    const onclick = () =>
      session.pick(parts.includes(session.part) ? session.part : (parts[0] ?? -1), track);
    const name = h(
      "button.name",
      { onclick },
      h("span", {}, String(part)),
      " ",
      h("small", {}, track.value.channel),
    );
    const row = this.#row(
      track.id,
      name,
      marks.map((mark) => [mark]),
      { plot, track, heights: values.map(down) },
    );
    row.props.class += ` track${parts.includes(session.part) ? " chosen" : ""}`;
    row.props["data-channel"] = track.value.channel;
    return row;
  }

  /**
   * @param {string} key
   * @param {import("../ui/dom.js").View} name
   * @param {Mark[][]} groups Each moves as one.
   * @param {{plot?: import("../ui/dom.js").View, track?: Place, heights?: number[]}} more
   */
  #row(key, name, groups, { plot, track, heights } = {}) {
    const selected = this.#session.selected?.id;
    const shown = groups.length <= MOST_KEYS ? groups : [];
    const current = Math.max(
      shown.findIndex(([{ place }]) => key !== "all" && place.id === selected),
      0,
    );
    const buttons = shown.map((group, i) =>
      this.#mark(group, key === "all", heights?.[i] ?? 0.5, i === current),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const go = (/** @type {number} */ by) => () => focusNeighbour(event, ".mark", by)?.click();
      onKeys(event, { ArrowLeft: go(-1), ArrowRight: go(1) });
    };
    const lane = {
      onkeydown,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#scrub(event),
      ondblclick:
        track?.editable && ((/** @type {MouseEvent} */ event) => this.#addKey(track, event)),
    };
    return h("div.row", { key }, name, h("div.lane", lane, h("div", {}, plot, buttons)));
  }

  /**
   * @param {Mark[]} group
   * @param {boolean} summary
   * @param {number} height
   * @param {boolean} tabStop
   */
  #mark(group, summary, height, tabStop) {
    const session = this.#session;
    const [{ place, time }] = group;
    const cue = place.noun === "cue";
    const onclick = () => {
      const index = summary ? -1 : Number(place.parent?.parent?.step);
      const parts = cue || summary ? [] : (session.scene.rig?.curves[index].parts ?? []);
      if (parts.length > 0)
        session.pick(parts.includes(session.part) ? session.part : parts[0], place);
      else session.select(summary ? session.scene.clip?.address : place.address);
      session.seek(time);
    };
    const nudge = (/** @type {number} */ way) => () => {
      const moved = retimed(group, snapped(session, time + way * session.snap), session.snap);
      session.change(`Move to ${moved.time} s`, moved.operations, {
        then: () => session.seek(moved.time),
      });
    };
    const drop = () => {
      if (summary) this.#removeAll(group);
      else remove(session, place);
      session.focus("#ruler");
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) =>
      place.editable &&
      onKeys(event, {
        ArrowLeft: event.shiftKey && nudge(-1),
        ArrowRight: event.shiftKey && nudge(1),
        Delete: drop,
        Backspace: drop,
      });
    /** @param {PointerEvent} event */
    const onpointerdown = (event) => {
      event.stopPropagation();
      onclick();
      if (place.editable) this.#drag(event, group);
    };
    const label = summary
      ? `All keys at ${time} s`
      : cue
        ? `Cue ${titleOf(place)} at ${time} s`
        : `${titleOf(place)}: ${place.value.slice(1).join(", ")}`;
    const color =
      !summary && !cue && CSS.supports("color", place.value[1]) ? place.value[1] : undefined;
    const props = {
      "aria-label": label,
      title: label,
      tabindex: tabStop ? 0 : -1,
      onkeydown,
      onpointerdown,
      "aria-pressed": !summary && session.selected?.id === place.id,
      class: cue ? `cue${time > this.#duration * 0.85 ? " late" : ""}` : "key",
      style: { left: percent(time / this.#duration), top: percent(height), "--tint": color },
      onclick: (/** @type {MouseEvent} */ { detail }) => detail === 0 && onclick(),
      ondblclick: (/** @type {Event} */ event) => event.stopPropagation(),
    };
    return h("button.mark", props, cue && titleOf(place));
  }

  /** @param {Mark[]} group */
  #removeAll(group) {
    const doomed = group.map(({ place }) =>
      place.parent?.value.length === 1 ? place.parent.parent : place,
    );
    // From the last track back, and by index alone, since each deletion may shorten the list.
    const operations = doomed.reverse().map((place) => {
      const operation = /** @type {Place} */ (place).delete();
      return {
        ...operation,
        path: /** @type {any[]} */ (operation.path).map((step) =>
          step.at?.toFixed ? step.at : step,
        ),
      };
    });
    this.#session.change("Delete keys", operations);
  }

  /**
   * Alt leaves it off the grid.
   * @param {MouseEvent} event
   * @param {Mark[]} magnets
   */
  #timeAt({ clientX, altKey }, magnets, offset = 0) {
    const { left, width } = byId("sweep").getBoundingClientRect();
    const time = ((clientX - left) / width) * this.#duration + offset;
    return altKey
      ? rounded(time)
      : snappedTo(this.#session, magnets, time, (6 / width) * this.#duration);
  }

  /** @param {PointerEvent} press */
  #scrub(press) {
    if (press.button !== 0) return;
    const move = (/** @type {PointerEvent} */ event) =>
      this.#session.seek(this.#timeAt(event, this.#marks));
    move(press);
    drag(press, { move });
  }

  /**
   * @param {PointerEvent} press
   * @param {Mark[]} group
   */
  #drag(press, group) {
    const session = this.#session;
    const gesture = newGesture();
    const magnets = this.#marks;
    const { left, width } = byId("sweep").getBoundingClientRect();
    const offset = group[0].time - ((press.clientX - left) / width) * this.#duration;
    const label = `Move ${group.length > 1 ? "keys" : group[0].place.noun}`;
    drag(press, {
      move: (event) => {
        const { time, operations } = retimed(
          group,
          this.#timeAt(event, magnets, offset),
          event.altKey ? 0.001 : session.snap,
        );
        session.time = time;
        session.change(label, operations, { gesture });
      },
    });
  }

  /**
   * With the value that the engine gives the track there.
   * @param {Place} track
   * @param {MouseEvent} event
   */
  async #addKey(track, event) {
    const session = this.#session;
    const { scene } = session;
    const time = Math.min(Math.max(this.#timeAt(event, this.#marks), 0), this.#duration);
    const pose = await get("pose", { figure: scene.rig?.name, clip: scene.rig?.clip, time });
    const at = (scene.rig?.curves[Number(track.step)].times ?? []).filter(
      (each) => each < time - INSTANT,
    ).length;
    const then = () => session.select(track.at("keys", at).address);
    session.change("Add key", [setKey(track, scene, time, trackValue(track, scene, pose, time))], {
      then,
    });
  }
}
