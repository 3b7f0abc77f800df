// The bar above the timeline: play, step, the clip, the record switch, and adding to the clip.
import { addTable, create, show, snapped } from "../model/commands.js";
import { format, hasChannel } from "../model/format.js";
import { Poser } from "../model/posing.js";
import { h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { choice, rounded, toggle } from "../ui/widgets.js";

/** @typedef {import("../model/session.js").Session} Session */

/** @type {[string, string][]} */
const SNAPS = [
  ["0.001", "No snap"],
  ...[0.01, 0.05, 0.1].map(
    (step) => /** @type {[string, string]} */ ([String(step), `Snap ${step} s`]),
  ),
  ...[12, 24, 30, 60].map(
    (fps) => /** @type {[string, string]} */ ([String(1 / fps), `Snap ${fps} fps`]),
  ),
];

/** @type {[string, string][]} */
const SPEEDS = [
  ["1", "1×"],
  ["0.5", "½×"],
  ["0.25", "¼×"],
  ["0.125", "⅛×"],
];

/**
 * A frame is a sixtieth of a second, or less in slow motion.
 * @param {Session} session
 * @param {number} by
 */
export function stepFrames(session, by) {
  const fps = 60 / session.speed;
  session.seek(rounded((Math.round(session.time * fps) + by) / fps, 4));
}

/** @param {Session} session */
export function clockText({ time, scene }) {
  const duration = scene.rig?.duration ?? 0;
  return `${Math.min(time, duration).toFixed(3)} / ${duration.toFixed(3)}`;
}

/**
 * Keys the picked part's channel as it stands now.
 * @param {Session} session
 * @param {Event} event
 */
function keyMenu(session, event) {
  const index = session.part;
  const forms = Object.keys(session.scene.part(index)?.value.forms ?? {}).map(
    (name) => `form.${name}`,
  );
  const { value = {} } = session.scene.part(index) ?? {};
  const names = format.channels.map(({ name }) => name);
  const channels = [...names.filter((name) => hasChannel(value, name)), ...forms];
  /** @param {string} channel */
  const key = async (channel) => {
    const poser = new Poser(session, index);
    await session.change(`Key ${channel}`, [poser.setKey(channel, poser.keyed(channel))]);
    const made = new Poser(session, index).key(channel);
    if (made) session.pick(index, made);
  };
  const items = channels.map((channel) => ({ label: channel, run: () => key(channel) }));
  openMenu(event, items);
}

/**
 * @param {Session} session
 * @param {import("../stage/playback.js").Playback} playback
 */
export function transportOf(session, playback) {
  const { rig, clip, body } = session.scene;
  if (!rig) return [];
  const disabled = !clip;
  const locked = !clip?.editable;
  /** @param {string} name */
  const open = (name) =>
    name ? show(session, "clip", name) : session.set({ clip: "", playing: false, time: 0 });
  /** @param {boolean} recording */
  const record = (recording) => {
    playback.pause();
    session.set({ recording });
  };
  const addCue = () => {
    session.seek(snapped(session, session.time));
    if (clip) addTable(session, clip.at("cue"));
  };
  const playing = session.playing && !disabled;
  return [
    choice("Clip", rig.clip, [["", "Rest pose"], ...rig.clips], open, { id: "clip" }),
    iconButton("add", "New clip", () => create(session, "clip"), { disabled: !body?.editable }),
    h("span.rule"),
    iconButton("back", "Previous frame", () => stepFrames(session, -1), { disabled }),
    iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", () => playback.toggle(), {
      disabled,
      class: "play",
    }),
    iconButton("forward", "Next frame", () => stepFrames(session, 1), { disabled }),
    h("span", { id: "clock", "aria-hidden": true }, clockText(session)),
    choice("Speed", String(session.speed), SPEEDS, (speed) =>
      session.set({ speed: Number(speed) }),
    ),
    iconButton(session.muted ? "muted" : "sound", session.muted ? "Unmute" : "Mute", () =>
      session.set({ muted: !session.muted }),
    ),
    h("span.spring"),
    toggle("Record", session.recording && !locked, record, {
      id: "record",
      disabled: locked,
      title: "Posing makes keys",
    }),
    h(
      "button",
      {
        disabled: locked || session.part < 0,
        title: "Key a channel of the picked part, at this time",
        "aria-haspopup": "menu",
        onclick: (/** @type {Event} */ event) => {
          playback.pause();
          keyMenu(session, event);
        },
      },
      icon("add"),
      "Key",
    ),
    h(
      "button",
      { disabled: locked, title: "Add a cue at this time", onclick: addCue },
      icon("add"),
      "Cue",
    ),
    choice("Snapping", String(session.snap), SNAPS, (snap) => session.set({ snap: Number(snap) })),
  ];
}
