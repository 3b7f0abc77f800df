// A place in an asset's TOML, and the operations that change it (src/studio/edit/operations.cpp).
import { format, keyOf, listOf, shapeKeys } from "./format.js";

/**
 * An asset as it is written (src/studio/view/written_asset.cpp). `lines` and `unsaved` name places
 * by their keys and indices, each after a slash.
 * @typedef {object} Asset
 * @property {string} kind
 * @property {string} name
 * @property {string} file
 * @property {boolean} builtin
 * @property {boolean} [used] By the open figure.
 * @property {Step[]} path From its file's root.
 * @property {any} value
 * @property {[place: string, first: number, last: number][]} lines Of each table.
 * @property {string[]} unsaved
 * @property {string[]} [unwritten] The parts of its `art` that have no table.
 */

/**
 * A key; a table by its name; or an index, which is refused in a list that is not `of` that size.
 * @typedef {string | {name: string} | {at: number, of: number}} Step
 */

/**
 * Finds a place again in a later load.
 * @typedef {{kind: string, name: string, steps: Step[]}} Address
 */

/**
 * Besides those that `Place` makes, `create` makes an asset of a `kind` and `name` from a `value`,
 * and `copy` makes one `from` another, which may be `builtin`. With no `file` they start one.
 * `first` is an operation that it needs, and that is done once however many need it.
 * @typedef {{op: string} & Record<string, unknown>} Operation
 */

export class Place {
  /** @type {Place | null} */
  parent = null;
  /** @type {Step[]} From the asset. */
  steps = [];
  /** As `Asset.lines` names it. */
  slug = "";
  /** Its key, or its index. @type {string | number} */
  step = "";
  /** @type {import("./format.js").Key | undefined} The nearest key at or above it. */
  key;

  /** @type {Map<string | number, Place> | undefined} Panels ask for the same ones again and again. */
  #children;
  /** @type {import("./format.js").Key[] | undefined} */
  #keys;

  /** @param {Asset} asset */
  constructor(asset) {
    this.asset = asset;
    this.value = asset.value;
    /** @type {import("./format.js").Table | null | undefined} What its table, or tables, may hold. */
    this.table = format.file;
    for (const step of asset.path) {
      if (typeof step === "string") this.table = (this.key = keyOf(this.table, step))?.inner;
    }
  }

  /** @param {...(string | number)} path */
  at(...path) {
    return path.reduce((place, step) => place.#child(step), /** @type {Place} */ (this));
  }

  /** @param {string | number} step */
  #child(step) {
    const known = (this.#children ??= new Map()).get(step);
    if (known) return known;
    const child = new Place(this.asset);
    this.#children.set(step, child);
    Object.assign(child, { parent: this, step, key: this.key, table: this.table });
    const lone = typeof step === "number" && !Array.isArray(this.value);
    child.slug = lone ? this.slug : `${this.slug}/${step}`;
    if (typeof step === "string") {
      child.value = Object.hasOwn(Object(this.value), step) ? this.value[step] : undefined;
      if (this.table) child.key = this.keys.find(({ name }) => name === step);
      child.table = this.table && child.key?.inner;
      child.steps = [...this.steps, step];
    } else {
      const list = listOf(this.value);
      child.value = list[step];
      const named = keyOf(this.table, "name")?.required && typeof child.value?.name === "string";
      child.steps = [
        ...this.steps,
        named ? { name: child.value.name } : { at: step, of: list.length },
      ];
    }
    return child;
  }

  /** The elements of its list. */
  get items() {
    return listOf(this.value).map((_, i) => this.at(i));
  }

  /** @param {unknown} name */
  named(name) {
    const index = listOf(this.value).findIndex((table) => table.name === name);
    return index >= 0 ? this.at(index) : null;
  }

  /**
   * As far along those steps as there is anything.
   * @param {Step[]} steps
   */
  follow(steps) {
    /** @type {Place} */
    let place = this;
    for (const step of steps) {
      const next =
        typeof step === "string"
          ? place.at(step)
          : "name" in step
            ? place.named(step.name)
            : place.at(step.at);
      if (next?.value === undefined) break;
      place = next;
    }
    while (place.parent && typeof place.step === "string") place = place.parent;
    return place;
  }

  /** Its table's keys, with those of its shape. */
  get keys() {
    return (this.#keys ??= (this.table?.keys ?? []).flatMap((key) =>
      key.name === "shape" ? [key, ...shapeKeys(this.value?.shape)] : key,
    ));
  }

  /** What the format calls it. An element of a track's keys is a "key". */
  get noun() {
    return this.table?.noun ?? (this.key?.name === "keys" ? "key" : "value");
  }

  /** @returns {Address} */
  get address() {
    return { kind: this.asset.kind, name: this.asset.name, steps: this.steps };
  }

  get id() {
    return `${this.asset.kind}/${this.asset.name}${this.slug}`;
  }

  /** Whether it is a part that its figure's `art` draws, and so names. */
  get drawn() {
    return this.noun === "part" && Boolean(this.asset.value.art) && !this.value.shape;
  }

  get editable() {
    return !this.asset.builtin;
  }

  get unsaved() {
    return this.asset.unsaved.some((slug) => `${slug}/`.startsWith(`${this.slug}/`));
  }

  /**
   * The first and last line of its table.
   * @returns {number[]}
   */
  get lines() {
    const found = this.asset.lines.find(([slug]) => slug === this.slug);
    return found ? [found[1], found[2]] : (this.parent?.lines ?? [1, 1]);
  }

  /**
   * @param {string} op
   * @param {object} more
   * @returns {Operation}
   */
  #operation(op, more = {}) {
    const { file, path, unwritten } = this.asset;
    const [list, table] = this.steps;
    const bare = list === "part" && unwritten?.includes(Object(table).name);
    const first = bare ? { op: "insert", file, path: [...path, list], value: table } : undefined;
    return { op, file, path: [...path, ...this.steps], ...more, first };
  }

  /** @param {unknown} value With none, the key is taken out. */
  set(value) {
    return value === undefined ? this.#operation("unset") : this.#operation("set", { value });
  }

  /**
   * @param {unknown} value
   * @param {number} [index] By default it goes last.
   */
  insert(value, index) {
    return this.#operation("insert", { value, index });
  }

  /** @param {number} index */
  move(index) {
    return this.#operation("move", { index });
  }

  /** @param {string} name Its mentions follow. */
  rename(name) {
    return this.#operation("rename", { name });
  }

  /** @param {string} [name] */
  duplicate(name) {
    return this.#operation("duplicate", { name });
  }

  /** What cannot stand without it goes too. */
  delete() {
    return this.#operation("delete");
  }
}
