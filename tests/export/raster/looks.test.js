// Strokes, masks and groups in what is framed, or drawn among other figures.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, scratch } from "../../support/program.js";
import { readPng } from "../pictures.js";

const cwd = scratch();
writeFileSync(
  join(cwd, "looks.toml"),
  `[[figure]]
  name = "ring"
  part = [{ name = "a", shape = "orb", radius = 1, fill = "none", stroke = "red", stroke_width = 1 }]

  [[figure]]
  name = "porthole"
  part = [
    { name = "root" },
    { name = "glass", shape = "orb", radius = 1, hidden = true },
    { name = "sea", shape = "box", width = 40, height = 40, fill = "red", mask = "glass" },
    { name = "spare", shape = "orb", x = 30, hidden = true },
    { name = "ghost", shape = "box", width = 2, height = 2, group = true, opacity = 0 },
  ]

  [[figure]]
  name = "bar"
  clips = ["swell"]
  part = [{ name = "a", shape = "path", d = "M-1 0H1", fill = "none", stroke = "red", stroke_width = 1 }]

  [[clip]]
  name = "swell"
  duration = 1
  track = [{ part = "a", channel = "stroke_width", keys = [[0, 1], [1, 4, "linear"]] }]`,
);

/** Of the pixels that are near to a colour: the box around them, and the count in each column. */
function patch(call, color = [255, 0, 0, 255]) {
  anima([...call.split(" "), "-l", "looks.toml", "-o", "a.png"], { cwd });
  const { width, height, data } = readPng(join(cwd, "a.png"));
  const columns = Array(width).fill(0);
  const rows = Array(height).fill(0);
  for (let i = 0; i < width * height; ++i) {
    if (color.some((level, k) => Math.abs(data[4 * i + k] - level) > 20)) continue;
    ++columns[i % width];
    ++rows[Math.floor(i / width)];
  }
  const span = (counts) => counts.findLastIndex(Boolean) - counts.findIndex(Boolean) + 1;
  const area = columns.reduce((a, b) => a + b);
  return { width: span(columns), height: span(rows), area, columns };
}

const assertNear = (actual, expected, share = 0.05) =>
  assert.ok(Math.abs(actual / expected - 1) < share, `${actual} is not about ${expected}`);

test("a stroke fits the picture, at the widest that its clip makes it", () => {
  const ring = patch("render ring --size 200");
  assertNear(ring.width, 182);
  assertNear(ring.area, (Math.PI / 4) * ring.width ** 2 * (8 / 9));
  const bar = patch("render bar --size 200 --clip swell --time 0");
  assertNear(bar.width, 182 / 2);
  assertNear(bar.height, 182 / 4);
});

test("what is masked away, hidden or faded out takes no room", () => {
  const { width, area } = patch("render porthole --size 200");
  assertNear(width, 182);
  assertNear(area, (Math.PI / 4) * width ** 2);
});

test("a contact sheet keeps each cell's own stroke, and its masks", () => {
  const { columns } = patch("contact --figure bar --frames 4 --size 100");
  const heights = columns.filter((count, x) => count > 0 && columns[x - 1] === 0);
  assert.equal(heights.length, 4);
  heights.forEach((height, i) => assertNear(height, 21 * (i + 1), 0.1));

  const disc = (Math.PI / 4) * 84 ** 2;
  const one = "contact --figure porthole --clip swell --frames 1 --size 100";
  assertNear(patch(one).area, disc);
  assertNear(patch(`${one} --silhouette`, [0, 0, 0, 255]).area, disc);
});
