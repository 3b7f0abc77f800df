// The open figure as the studio last sent it (src/studio/view/figure_view.cpp).
import { folded, listOf } from "./format.js";
import { Place } from "./place.js";

/** @typedef {[a: number, b: number, c: number, d: number, e: number, f: number]} Matrix */

/**
 * One part, after repeats.
 * @typedef {object} Part
 * @property {string} name
 * @property {string} written The name of its table.
 * @property {number} parent -1 for the root.
 * @property {number} depth
 * @property {Matrix} rest
 * @property {import("./matrix.js").Point} pivot
 * @property {string | null} color Null for a joint, as is `box`.
 * @property {Box | null} box In its own units.
 */

/**
 * One track of the open clip, as the engine reads it.
 * @typedef {object} Curve
 * @property {number[]} parts Those that it moves.
 * @property {number[]} times Of its keys.
 * @property {number[]} values At its keys.
 * @property {number[]} curve Its value at even times through the clip.
 */

/**
 * @typedef {Entry & {parts: Part[], targets: number[], clip: string, duration: number,
 *   curves: Curve[]}} Rig `targets` are the parts that its constraints reach for.
 */

/**
 * @typedef {object} Pose
 * @property {Drawing} drawing With one take, of one frame.
 * @property {Matrix[]} matrices By part.
 * @property {number[]} tracks The value of each track of the clip.
 * @property {string[]} [states] Of a machine, by layer.
 */

/** @typedef {{version: number, assets: import("./place.js").Asset[], rig: Rig | null, pose: Pose | null}} SceneData */

export class Scene {
  /** @type {Place[]} */
  #places;

  /** @param {SceneData} data */
  constructor({ version, assets, rig } = { version: 0, assets: [], rig: null, pose: null }) {
    this.version = version;
    this.assets = assets;
    this.rig = rig;
    this.#places = assets.map((asset) => new Place(asset));
    const body = this.body?.asset;
    if (!body?.value.art) return;
    // A part that only the art has gets a table here, which is written once something is set in it.
    const tables = listOf(body.value.part);
    const written = new Set(tables.map(({ name }) => name));
    body.unwritten = this.parts.map((part) => part.written).filter((name) => !written.has(name));
    body.value.part = [...tables, ...body.unwritten.map((name) => ({ name }))];
  }

  /**
   * @param {string} kind
   * @param {unknown} name
   */
  asset(kind, name) {
    return this.#places.find(({ asset }) => asset.kind === kind && asset.name === name) ?? null;
  }

  get figure() {
    return this.asset("figure", this.rig?.name);
  }

  /** What holds the figure's parts and names its clips: itself, or a member's family. */
  get body() {
    return this.asset("family", this.rig?.family) ?? this.figure;
  }

  get clip() {
    return this.asset("clip", this.rig?.clip);
  }

  get machine() {
    return this.asset("machine", this.body?.value.machine);
  }

  /** @returns {Record<string, any>} */
  get paints() {
    return { ...this.body?.value.paints, ...this.figure?.value.paints };
  }

  /**
   * A paint's first colour for its name, and anything else as it is.
   * @param {any} value
   */
  colorOf(value) {
    const { paints } = this;
    for (let hops = 0; hops < 8 && Object.hasOwn(paints, folded(value)); ++hops) {
      value = listOf(paints[folded(value)])[0];
    }
    return value;
  }

  get parts() {
    return this.rig?.parts ?? [];
  }

  /**
   * The table of one of `parts`; null if the TOML does not write it.
   * @param {number} index
   */
  part(index) {
    return this.body?.at("part").named(this.parts[index]?.written) ?? null;
  }

  /**
   * Whether a part is `ancestor`, or descends from it.
   * @param {number} index
   * @param {number} ancestor
   */
  carries(ancestor, index) {
    while (index >= 0 && index !== ancestor) index = this.parts[index].parent;
    return index >= 0;
  }

  /**
   * The innermost table at a line of a file.
   * @param {string} file
   * @param {number} line
   */
  placeAt(file, line) {
    const found = this.assets
      .filter((asset) => asset.file === file)
      .flatMap((asset) => asset.lines.map(([slug, first, last]) => ({ asset, slug, first, last })))
      .filter(({ first, last }) => line >= first && line <= last)
      .at(-1);
    if (!found) return null;
    let place = new Place(found.asset);
    for (const step of found.slug.split("/").slice(1)) {
      place = place.at(Array.isArray(place.value) ? Number(step) : step);
      if (place.key?.type === "tables" && !Array.isArray(place.value) && place.step === step)
        place = place.at(0);
    }
    return place;
  }
}
