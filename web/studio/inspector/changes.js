// What setting a key comes to. Most keys stand alone; these take others with them.
import { listOf, LOOKS, shapeKeys } from "../model/format.js";
import { Poser } from "../model/posing.js";
import { shapeStarter } from "../model/starters.js";
import { stretched } from "../timeline/retiming.js";

/**
 * @typedef {import("../model/place.js").Place} Place
 * @typedef {import("../model/place.js").Operation} Operation
 * @typedef {import("../model/session.js").Session} Session
 * @typedef {(owner: Place, value: any, session: Session) => Operation[] | false} Rule
 */

/**
 * @param {Place} owner
 * @param {Record<string, unknown>} values
 */
const setAll = (owner, values) =>
  Object.entries(values)
    .filter(([name, value]) => value !== undefined || owner.value[name] !== undefined)
    .map(([name, value]) => owner.at(name).set(value));

/** @param {string[]} names */
const without = (names) => Object.fromEntries(names.map((name) => [name, undefined]));

/** @type {Rule} */
function reshape(owner, shape) {
  const kept = shapeKeys(shape).map(({ name }) => name);
  const old = shapeKeys(owner.value.shape).map(({ name }) => name);
  const looks = Object.keys(owner.value).filter((name) =>
    shape ? name === "forms" : LOOKS.test(name),
  );
  const dropped = [
    ...old.filter((name) => !kept.includes(name) || Array.isArray(owner.value[name])),
    ...looks,
  ];
  const sizes = Object.entries(shapeStarter(shape, owner.noun === "part"));
  const fresh = sizes.filter(([name]) => owner.value[name] === undefined || dropped.includes(name));
  return setAll(owner, { shape, ...without(dropped), ...Object.fromEntries(fresh) });
}

/** @type {Record<string, Rule>} By a table's noun and its key. */
const RULES = {
  "part shape": reshape,
  "burst shape": reshape,
  "part parent": (owner, name, session) => {
    const parent = name ? session.scene.parts.findIndex((part) => part.name === name) : 0;
    return parent >= 0 && session.part >= 0 && new Poser(session, session.part).reparent(parent);
  },
  "part fill": (owner, fill) =>
    Array.isArray(owner.value.gradient?.stops) && setAll(owner, { fill, gradient: undefined }),
  "clip duration": (owner, duration) =>
    typeof duration === "number" &&
    duration > 0 &&
    typeof owner.value.duration === "number" &&
    stretched(owner, duration),
  "state clip": (owner, clip) =>
    setAll(owner, { clip, ...without(clip ? ["blend", "by"] : ["speed", "time"]) }),
  "state blend": (owner, blend, { scene }) => {
    if (listOf(blend).length < 2)
      return setAll(owner, { clip: blend?.[0][1], ...without(["blend", "by"]) });
    const inputs = Object.entries(scene.machine?.value.inputs ?? {});
    const by = owner.value.by ?? inputs.find(([, first]) => typeof first === "number")?.[0] ?? 0;
    return setAll(owner, { blend, by, ...without(["clip", "time"]) });
  },
  "constraint kind": (owner, kind) =>
    setAll(owner, { kind, ...without(kind === "ik" ? ["axis", "limit"] : ["chain", "bend"]) }),
  // A transition that was only waiting for its clip to end now waits for its condition.
  "transition when": (owner, when) =>
    when &&
    !owner.value.when &&
    owner.value.after === "end" &&
    setAll(owner, { when, after: undefined }),
  "voice hold": (owner, hold) =>
    !hold && setAll(owner, { hold, release: undefined, duration: owner.value.duration ?? 0.5 }),
};

/**
 * A value that is the default is not written.
 * @param {Session} session
 * @param {Place} place
 * @param {unknown} value
 */
export function changesFor(session, place, value) {
  const owner = /** @type {Place} */ (place.parent);
  const ruled = RULES[`${owner.noun} ${place.step}`]?.(owner, value, session);
  const needless =
    place.value === undefined &&
    value === place.key?.fallback &&
    Boolean(owner.table) &&
    !owner.drawn;
  return ruled || (needless ? [] : [place.set(value)]);
}
