// What the package exports. In a browser, importing it also defines <anima-figure>.

export { Animator, Layer } from "./animator.js";
export { buildMesh, clearList, listBounds, paint, rasterize } from "./drawing.js";
export { AnimaFigure } from "./element.js";
export { Library, load } from "./library.js";
export { start } from "./runtime.js";
export { Sound, mix } from "./sound.js";

/**
 * @typedef {import("./animator.js").Cue} Cue
 * @typedef {import("./animator.js").PlayOptions} PlayOptions
 * @typedef {import("./drawing.js").Blend} Blend
 * @typedef {import("./drawing.js").Color} Color
 * @typedef {import("./drawing.js").Placement} Placement
 * @typedef {import("./sound.js").SoundOptions} SoundOptions
 */
