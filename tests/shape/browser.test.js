// Path data and colours mean what they mean to a browser.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { launchBrowser } from "../support/browser.js";
import { anima, root, scratch } from "../support/program.js";

const size = 192;
const browser = await launchBrowser();
const page = await browser.newPage();
after(() => browser.close());

/** The pixels of a figure with those parts, 2 units across. */
function render(parts) {
  const cwd = scratch();
  const tables = parts.map((keys, at) => `{ name = "p${at}", ${keys} }`);
  writeFileSync(join(cwd, "a.toml"), `[[figure]]\nname = "a"\npart = [${tables.join(",\n")}]`);
  anima(["render", "a", "-l", "a.toml", "-o", "a.png", "--size", size, "--scale", size / 2], {
    cwd,
  });
  return PNG.sync.read(readFileSync(join(cwd, "a.png"))).data;
}

const icons = {
  "packed arc flags": "M19 3H5a2 2 0 00-2 2v14a2 2 0 002 2h14a2 2 0 002-2V5a2 2 0 00-2-2z",
  "flags against numbers": "M12 2a10 10 0 1010 10h-6a4 4 0 11-4-4z",
  "points that part numbers": "M3.5.5l8.5.5.5.5 9 9.25-.5.5-.75.25L4 22.5z",
  exponents: "M2e0 2E0h2e1v1e-3l-1e+1 .2e2-1e1-200e-1z",
  "lines implied after a move": "m3 3 18 2-9 17zM2 20 6 20 4 23z",
  "repeated curves": "M2 12c0-5 3-9 6-9 2 0 2 4 4 4s2-4 4-4 6 4 6 9-10 10-10 10S2 17 2 12z",
  "smooth quadratics": "M1 12q3-9 6 0t6 0 6 0T23 9V22H1z",
  "smooth curves with nothing to mirror": "M2 2H9S22 2 20 12T12 22t-9-4z",
  "a command after z": "M4 4h8v8H4zl-3 12 9 6zm10 1h8v9zc4 9 9 12 1 17z",
  "radii that are too small": "M3 12a1 1 0 0 1 18 0a.5 .25 0 0 1-18 0z",
  "a turned ellipse": "M4 15A9 4 35 1 1 17 20 9 4-35 0 0 4 15z",
  "zero and negative radii": "M3 3A0 5 0 0 1 21 3a-9-9 0 0 1-9 18a5 5 0 0 0 0 0z",
  "an open contour": "M3 21 12 2 21 21",
  "a hole wound both ways": "M2 2h20v20H2zM5 5v6h6V5zm8 8h6v6h-6z",
  "a star that crosses itself": "M12 1.5 18.5 21.5 1.5 9h21l-17 12.5z",
  "commas and line breaks": "M 3,3\n\tL 21 , 4\r\n 20,+20 4,21 Z",
};

for (const [name, d] of Object.entries(icons)) {
  test(`path data with ${name}`, async () => {
    for (const rule of ["nonzero", "evenodd"]) {
      const theirs = await page.evaluate(
        ([d, rule, size]) => {
          const context = new OffscreenCanvas(size, size).getContext("2d");
          context.scale(size / 24, size / 24);
          context.fill(new Path2D(d), rule);
          return [...context.getImageData(0, 0, size, size).data.filter((_, at) => at % 4 === 3)];
        },
        [d, rule, size],
      );
      const ours = render([
        `shape = "path", d = ${JSON.stringify(d)}, view = [0, 0, 24, 24], fill_rule = "${rule}"`,
      ]);
      const gaps = theirs.map((alpha, at) => Math.abs(alpha - ours[at * 4 + 3]));
      assert.ok(theirs.filter((alpha) => alpha === 255).length > 3000);
      assert.ok(Math.max(...gaps) < 128, `${rule}: an edge is half a pixel off`);
      assert.ok(gaps.reduce((a, b) => a + b) / gaps.length < 0.5, rule);
    }
  });
}

test("every colour name and form", async () => {
  const table = readFileSync(join(root, "src/core/color_names.cpp"), "utf8");
  const names = [...table.matchAll(/\{"([a-z]+)", /g)].map(([, name]) => name);
  assert.equal(new Set(names).size, 148);
  const colors = [
    ...names,
    ...["#f80", "#F80f", "#12ab9C", "rgb(10, 20.4, 300)", "rgb(10% 50% 90%)", "rgba(1,2,3,1)"],
    ...["hsl(200, 60%, 40%)", "hsl(-40deg 80% 70%)", "hsla(0.3turn 50% 50% / 100%)"],
  ];
  const theirs = await page.evaluate(
    (colors) =>
      colors.map((color) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.fillStyle = color;
        context.fillRect(0, 0, 1, 1);
        return [...context.getImageData(0, 0, 1, 1).data];
      }),
    colors,
  );
  const centre = (at) => [6 + 12 * (at % 16), 6 + 12 * Math.floor(at / 16)];
  const swatch = (color, at) => {
    const [x, y] = centre(at).map((pixel) => (2 * pixel) / size - 1);
    return `shape = "orb", radius = 0.05, x = ${x}, y = ${y}, fill = "${color}"`;
  };
  const ours = render(["x = 0", ...colors.map(swatch)]);
  colors.forEach((color, at) => {
    const [x, y] = centre(at);
    const pixel = [...ours.subarray((y * size + x) * 4).subarray(0, 4)];
    assert.ok(
      pixel.every((level, channel) => Math.abs(level - theirs[at][channel]) <= 1),
      `${color}: ${pixel} against ${theirs[at]}`,
    );
  });
});
