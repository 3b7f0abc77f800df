// Text that is shaped at load, against resvg's, which has a shaper and a bidirectional algorithm of
// its own.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Resvg } from "@resvg/resvg-js";
import { difference, premultiplied, readPng } from "../../export/pictures.js";
import { anima, build, scratch } from "../../support/program.js";

const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
const fileOf = (variable) => cache.match(new RegExp(`^${variable}:\\w+=(.*)`, "m"))[1];
const dejavu = { font: fileOf("ANIMA_FONT"), family: "DejaVu Sans" };
const cantarell = { font: fileOf("ANIMA_TEST_OTF"), family: "Cantarell" };
const lines = {
  "kerning and ligatures": { ...dejavu, text: "To AVOID office waffle" },
  "accents that are typed apart": { ...dejavu, text: "Zoe\u0308 x\u0301 Ελλάδα Жук" },
  "letters that join": { ...dejavu, text: "السلام عليكم" },
  "both directions": { ...dejavu, text: "ab שלום 12.5 עולם cd" },
  "PostScript outlines": { ...cantarell, text: "Café OTF, 80% or more" },
};

for (const [name, { text, font, family }] of Object.entries(lines)) {
  test(`a text with ${name} is set as resvg sets it`, () => {
    const folder = scratch();
    writeFileSync(
      join(folder, "a.toml"),
      `[figure]
       name = "f"
       part = [{ name = "t", shape = "text", text = "${text}", font = '${font}', size = 40 }]`,
    );
    const picture = join(folder, "a.png");
    anima(["render", "f", "-l", folder, "--size", 512, "--scale", 1, "-o", picture]);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-256 -256 512 512">
      <text font-family="${family}" font-size="40" text-anchor="middle" fill="white">${text}</text>
    </svg>`;
    const wanted = new Resvg(svg, { font: { fontFiles: [font], loadSystemFonts: false } }).render();
    const { pixels } = wanted;
    assert.ok(pixels.filter((level) => level > 128).length > 4000);
    const measured = difference(premultiplied(readPng(picture).data), pixels);
    assert.ok(measured.wrong <= 4, JSON.stringify(measured));
  });
}
