// Which part of a figure's plane an element shows, if it is not told.
import { clearList, listBounds } from "./drawing.js";

/** @typedef {import("./animator.js").Animator} Animator */

const samples = 16;

/**
 * Left, top, right and bottom, in the figure's units, of all that it paints in its idle, in that
 * clip, and in the second after each of its triggers.
 * @param {Animator} animator
 * @param {string | null} clip
 */
export function frameOf(animator, clip) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  const trial = animator.copy();
  /** @param {() => number} begin Starts something, and gives how long to watch it. */
  const watch = (begin) => {
    trial.assign(animator);
    const step = begin() / samples;
    for (let i = 0; i <= samples; ++i) {
      trial.draw();
      const now = listBounds();
      clearList();
      if (now[2] > now[0]) {
        now.forEach((side, at) => (box[at] = (at < 2 ? Math.min : Math.max)(box[at], side)));
      }
      trial.update(step);
    }
  };
  try {
    watch(() => (trial.clip ? trial.clipInfo(trial.clip).length : 0));
    if (clip) watch(() => (trial.play(clip), trial.clipInfo(clip).length));
    for (const trigger of animator.triggers) watch(() => (trial.fire(trigger), 1));
  } finally {
    trial.destroy();
  }
  if (!(box[2] > box[0])) return [-1, -1, 1, 1];
  const margin = 0.03 * Math.max(box[2] - box[0], box[3] - box[1]);
  return box.map((side, at) => (at < 2 ? side - margin : side + margin));
}
