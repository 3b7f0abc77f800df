// The properties of whatever is selected.
import { attachment, copy, duplicate, remove, rename, titleOf } from "../model/commands.js";
import { folded, LOOKS, shapeKeys } from "../model/format.js";
import { byId, h, render } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { capitalised } from "../ui/widgets.js";
import { KeyEditor } from "./ease.js";
import { groupOf, rowsOf } from "./fields.js";
import { textBox } from "./inputs.js";
import { VoicePlayer } from "./voice.js";

/** @typedef {import("../model/place.js").Place} Place */

/** @type {Record<string, string[]>} The keys that wait behind "More properties" until they are set. */
const RARE = {
  figure: ["line", "glow", "haptic", "burst", "art", "view"],
  clip: ["essential"],
  cue: ["haptic", "burst", "gain", "vary"],
  state: ["time", "pitch", "gain", "vary"],
  voice: ["allow_fall", "vibrato", "lfo", "band", "vary", "limit"],
};

/** A part has so many keys that these are the ones that do not wait. */
const PART_LOOK = ["shape", "fill", "stroke"];
const PART_POSE = ["parent", "x", "y", "rotation", "scale", "squash", "opacity", "depth", "lag"];

export class Inspector {
  #element = byId("inspector");
  #everything = false;
  /** What is shown, and its keys that have been: a row does not vanish while it is being looked at. */
  #seen = { id: "", keys: new Set() };
  #session;
  #keyEditor;
  #voicePlayer;

  /** @param {import("../model/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#keyEditor = new KeyEditor(session);
    this.#voicePlayer = new VoicePlayer(session);
    this.#element.addEventListener("entered", () => this.#voicePlayer.preview());
  }

  update() {
    const { selected, side, scene } = this.#session;
    this.#element.hidden = side !== "properties";
    if (this.#element.hidden) return;
    if (!selected) return render(this.#element, h("p.note", {}, "What you select is shown here."));
    if (selected.id !== this.#seen.id) this.#seen = { id: selected.id, keys: new Set() };
    const paints = Object.keys(scene.paints);
    render(
      this.#element,
      this.#head(selected),
      this.#note(selected),
      selected.noun === "voice" && this.#voicePlayer.view(selected),
      selected.noun === "key" ? this.#keyEditor.view(selected) : this.#body(selected),
      h(
        "datalist",
        { id: "paints" },
        ["none", ...paints].map((value) => h("option", { value })),
      ),
    );
  }

  /** @param {Place} place */
  #head(place) {
    const session = this.#session;
    const { noun, value, asset } = place;
    // The art names such a part, so the TOML cannot rename, copy or delete it.
    const bare = noun === "part" && asset.unwritten?.includes(value.name);
    const editable = place.editable && !bare;
    const id = `${place.id} name`;
    const set = (/** @type {string} */ name = "") => rename(session, place, name.trim(), id);
    const named = place.keys.some(({ name, required }) => name === "name" && required);
    const title = named
      ? textBox({ session, id, set, locked: !editable }, "Name", value.name, { id: "name" })
      : h("h2", {}, noun === "key" ? `At ${value[0]} s` : titleOf(place));
    const owners = [];
    for (let up = place.parent; up; up = up.parent) {
      const owner = up;
      if (owner.parent && typeof owner.step === "string") continue;
      owners.unshift(
        h("button.link", { onclick: () => session.select(owner.address) }, titleOf(owner)),
        " › ",
      );
    }
    return h(
      "header.title",
      {},
      h("p.crumbs", {}, owners, capitalised(noun === "member" ? "figure" : noun)),
      h(
        "div.line",
        {},
        icon(
          noun === "part" ? folded(value.shape ?? "joint") : noun === "member" ? "figure" : noun,
        ),
        title,
        noun !== "key" &&
          !bare &&
          iconButton("duplicate", `Duplicate ${noun}`, () => duplicate(session, place)),
        editable && iconButton("delete", `Delete ${noun}`, () => remove(session, place)),
      ),
      session.refusal?.field === id && h("p.refusal", { role: "alert" }, session.refusal.message),
    );
  }

  /** @param {Place} place */
  #note({ asset, editable, parent, value, noun }) {
    const session = this.#session;
    const { kind, name } = asset;
    const { rig, body } = session.scene;
    /** @type {(label: string, onclick: () => unknown) => import("../ui/dom.js").View} */
    const link = (label, onclick) => h("button.link", { onclick }, label);
    const use = parent || asset.used || !rig ? [] : attachment(session, kind, name);
    const notes = [
      !editable && [
        "It is built in. ",
        link("Copy it to change it", () => copy(session, kind, name)),
      ],
      use.length > 0 && [link(`Use it in ${rig?.name}`, () => session.change(`Use ${name}`, use))],
      kind === "family" && [`Shared by every ${name}.`],
      noun === "member" && [
        "Its parts and clips are its family's: ",
        link(rig?.family ?? "", () => session.select(body?.address)),
      ],
      noun === "part" &&
        asset.value.art &&
        !value.shape && [`What is not set here comes from ${asset.value.art}.`],
      noun === "part" && value.repeat !== undefined && ["Every copy changes together."],
    ];
    return notes.map((words) => words && h("p.note", {}, words));
  }

  /** @param {Place} place */
  #body(place) {
    const session = this.#session;
    const { noun, value } = place;
    const own = shapeKeys(value.shape).map(({ name }) => name);
    const isLook = (/** @type {string} */ name) =>
      name === "shape" || own.includes(name) || LOOKS.test(name);
    /** @param {string} name */
    const isUsual = (name) =>
      noun === "part"
        ? [...PART_LOOK, ...PART_POSE, ...own].includes(name) ||
          (name === "stroke_width" && value.stroke)
        : name !== "waive" &&
          !RARE[noun === "family" || noun === "member" ? "figure" : noun]?.includes(name);
    const shaped = value.shape || (place.drawn && session.scene.parts[session.part]?.box);
    // These have panels of their own.
    const elsewhere = ["part", "track", ...(noun === "machine" ? ["inputs"] : [])];
    const keys = place.keys.filter(({ name, type, required }) => {
      if ((name === "name" && required) || (elsewhere.includes(name) && type !== "name"))
        return false;
      if (noun === "track") return name !== "keys";
      if (noun === "constraint" && ["axis", "limit", "chain", "bend"].includes(name)) {
        return (folded(value.kind) === "ik") === ["chain", "bend"].includes(name);
      }
      if (noun !== "part") return noun !== "state" || name !== "by" || value.blend;
      if (name === "parent") return session.part !== 0;
      return name === "shape" ? value.shape || !shaped : shaped || !isLook(name);
    });
    for (const { name } of keys) {
      if (value[name] !== undefined || isUsual(name)) this.#seen.keys.add(name);
    }
    const shown = keys.filter(({ name }) => this.#everything || this.#seen.keys.has(name));
    const looks = shown.filter(({ name }) => isLook(name));
    const onclick = () => {
      this.#everything = !this.#everything;
      session.changed();
    };
    const more =
      keys.length > this.#seen.keys.size &&
      h(
        "button.link.more",
        { "aria-expanded": this.#everything, onclick },
        icon("down"),
        "More properties",
      );
    if (noun !== "part") return [h("div.group", {}, rowsOf(session, place, shown)), more];
    return [
      groupOf("Look", [], rowsOf(session, place, looks)),
      groupOf(
        "Pose",
        [],
        rowsOf(
          session,
          place,
          shown.filter((key) => !looks.includes(key)),
        ),
      ),
      more,
    ];
  }
}
