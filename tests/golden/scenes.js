// The scenes and voices whose results are kept in this folder, and how the program makes each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anima, root, scratch } from "../support/program.js";

export const folder = join(root, "tests/golden");

const from = (file) => ["--library", join(root, "tests/data", file)];
const everything = from("format1/everything.toml");

/** `pose` and `render` both take `flags`; only `render` takes `look`. */
const scene = (figure, clip, time, { flags = [], look = [], suffix = "" } = {}) => ({
  name: `${figure}-${clip ?? "rest"}${suffix}`,
  args: [figure, ...(clip ? ["--clip", clip, "--time", time] : []), ...flags],
  look: look.includes("--size") ? look : ["--size", 64, ...look],
});

export const scenes = [
  // Each reference figure in the clip that shows its technique.
  scene("jellyfish", "swim", 0.9),
  scene("moth", "wingbeat", 0.35),
  scene("seedhead", "scatter", 0.6),
  scene("paper_lantern", "swing", 0.7),
  scene("blossom", "unfold", 1.1),
  scene("hare", "hop", 0.4),
  // The interface figures, each in the middle of a change.
  scene("ui_button", "ui_button_demo", 1.42),
  scene("ui_checkbox", "ui_checkbox_demo", 1.68),
  scene("ui_face", "ui_face_demo", 1.85),
  scene("ui_health_bar", "ui_health_demo", 0.8),
  scene("ui_progress_ring", "ui_progress_demo", 0.95),
  scene("ui_score", "ui_score_demo", 0.95),
  scene("ui_speech_bubble", "ui_bubble_demo", 3.3),
  scene("ui_toast", "ui_toast_demo", 2.3),
  scene("ui_toggle", "ui_toggle_demo", 0.62),
  // A member of each family, and each shared clip.
  scene("blue_hour", "vesper_idle", 0.8),
  scene("taper", "ember_idle", 0.3),
  scene("millpond", "wake", 0.2),
  scene("poppy", "release", 0.3),
  scene("blue_hour", "release", 0.8, { look: ["--size", 96] }),
  scene("sixpence", "turn", 0.25),
  scene("thimble", "flutter", 0.15),
  scene("pocket", "drift", 1.3),
  scene("millrace", "current_idle", 0.5),
  scene("paperweight", "breathe", 1),
  scene("curtain_call", "aurora_idle", 7.7),
  // Every shape and every key of the format.
  scene("everything", null, 0, { flags: everything, look: ["--size", 128, "--no-halo"] }),
  scene("everything", "sway", 0.45, { flags: everything, look: ["--size", 96] }),
  scene("everything", "pop_out", 0.2, { flags: everything, look: ["--size", 96] }),
  // Other ways to play and to draw.
  scene("hare", "wake", 0.2, { flags: ["--reduced"], suffix: "-reduced" }),
  scene("moth", null, 0, { look: ["--size", "96x48", "--scale", 150], suffix: "-cropped" }),
  scene("jellyfish", null, 0, { look: ["--background", "navy", "--size", 24], suffix: "-small" }),
  scene("hare", null, 0, { look: ["--one-bit", "--size", 128], suffix: "-one_bit" }),
];

export const voices = ["bell", "breath", "coin", "crackle", "drip", "pluck", "shimmer"];

/** The bytes of a PNG. */
export function pictureOf({ args, look }) {
  const path = join(scratch(), "still.png");
  anima(["render", ...args, ...look, "-o", path]);
  return readFileSync(path);
}

/** For each part its matrix and then its opacity. */
export function poseOf({ args }) {
  const { parts } = JSON.parse(anima(["pose", ...args]));
  return Object.fromEntries(parts.map(({ name, matrix, opacity }) => [name, [...matrix, opacity]]));
}

/** How many samples the voice has, and 64 of them, most from its loud start. */
export function soundOf(voice) {
  const path = join(scratch(), "voice.wav");
  anima(["sound", voice, "-o", path]);
  const wav = readFileSync(path);
  const data = wav.subarray(wav.indexOf("data") + 8);
  const length = data.length / 2;
  const sample = (_, i) => data.readInt16LE(2 * Math.floor(length * (i / 64) ** 2));
  return { length, samples: Array.from({ length: 64 }, sample) };
}
