// Exporting the kite, and comparing what a player shows with what `anima render` draws.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { anima, root, run, scratch } from "../support/program.js";

export const side = 160;
export const kite = ["kite", "-l", join(root, "tests/export/kite.toml")];
/** From kite.toml, with its lag and its particles' life. */
export const lengths = { kite_sway: 1.2, kite_pop: 0.9, kite_dash: 0.87 };

export const readPng = (path) => PNG.sync.read(readFileSync(path));
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function exportKite(extension, clip, ...flags) {
  const path = join(scratch(), `kite.${extension}`);
  anima(["render", ...kite, "--size", side, "--clip", clip, ...flags, "-o", path]);
  return path;
}

/** RGBA bytes. */
export const still = (clip, time, ...flags) =>
  readPng(exportKite("png", clip, "--time", time, ...flags)).data;

export const premultiplied = (rgba) =>
  rgba.map((level, i) => (i % 4 === 3 ? level : Math.round((level * rgba[i | 3]) / 255)));

export function splitFrames(bytes) {
  const size = side * side * 4;
  return Array.from({ length: bytes.length / size }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
}

/** Of each pixel's most different channel: the worst, the mean, and how many are plainly wrong. */
export function difference(a, b) {
  assert.equal(a.length, b.length);
  const errors = new Uint8Array(a.length / 4);
  for (let i = 0; i < a.length; ++i) {
    errors[i >> 2] = Math.max(errors[i >> 2], Math.abs(a[i] - b[i]));
  }
  return {
    worst: errors.reduce((most, error) => Math.max(most, error)),
    mean: sum(errors) / errors.length,
    wrong: errors.filter((error) => error > 64).length,
  };
}

/** Another rasteriser shades edges a little differently, and that is all that may differ. */
export const looksLike = (shown, expected) => {
  const { mean, wrong } = difference(shown, expected);
  return mean < 1 && wrong <= 4;
};

/** `shown` is premultiplied. */
export function assertShows(shown, clip, time, ...flags) {
  const expected = premultiplied(still(clip, time, ...flags));
  const measured = JSON.stringify(difference(shown, expected));
  assert.ok(looksLike(shown, expected), `${clip} at ${time} s: ${measured}`);
}

function ffmpegInput(path) {
  return ["-v", "error", ...(path.endsWith(".gif") ? ["-min_delay", 0] : []), "-i", path];
}

/** The frames of each file. */
export function framesInFfmpeg(paths) {
  const folder = scratch();
  const format = ["-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba"];
  const outputs = paths.flatMap((_, i) => ["-map", i, ...format, join(folder, `${i}`)]);
  run("ffmpeg", [...paths.flatMap(ffmpegInput), ...outputs]);
  return paths.map((_, i) => splitFrames(readFileSync(join(folder, `${i}`))));
}

/** The frames, and each one's seconds, as ffmpeg reads them. */
export function playInFfmpeg(path) {
  const call = [...ffmpegInput(path), "-show_packets", "-of", "json"];
  const { packets } = JSON.parse(run("ffprobe", call));
  return {
    frames: framesInFfmpeg([path])[0],
    delays: packets.map((packet) => Number(packet.duration_time)),
  };
}

/** Premultiplied. */
export async function screenshot(page) {
  const clip = { x: 0, y: 0, width: side, height: side };
  return premultiplied(PNG.sync.read(await page.screenshot({ clip, omitBackground: true })).data);
}
