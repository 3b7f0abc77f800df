// Imported drawings look as resvg draws them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Resvg } from "@resvg/resvg-js";
import { PNG } from "pngjs";
import { anima, root, scratch } from "../../support/program.js";
import { blank, grey, importAll, meanDifference, side } from "./matching.js";

const svg = (body, attributes = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${body}</svg>`;

function reference(text) {
  const options = { fitTo: { mode: "width", value: side }, font: { loadSystemFonts: false } };
  return new Resvg(text, { ...options, background: grey }).render().pixels;
}

function assertAllMatch(texts) {
  const imported = importAll(texts, ".svg");
  assert.equal(imported.stderr, "");
  const faults = Object.entries(imported.draw()).flatMap(([name, pixels]) => {
    const expected = reference(texts[name]);
    assert.ok(meanDifference(blank, expected) > 2, `${name} shows too little to tell`);
    const difference = meanDifference(pixels, expected);
    return difference < 1 ? [] : [`${name} differs by ${difference}`];
  });
  assert.deepEqual(faults, []);
}

const stops =
  '<stop stop-color="red"/><stop offset="60%" stop-color="gold" stop-opacity=".5"/><stop offset="1" stop-color="navy"/>';
const panel = (more) => `<rect x="10" y="15" width="80" height="60" ${more}/>`;

const features = {
  shapes:
    svg(`<rect x="5" y="5" width="40" height="30" rx="12" ry="5" fill="red"/><rect x="55" y="5" width="40" height="30" ry="40"/>
    <circle cx="20" cy="60" r="15" fill="#fff"/><ellipse cx="70" cy="55" rx="25" ry="10" fill="lime"/>
    <line x1="5" y1="90" x2="40" y2="80" stroke="blue" stroke-width="6"/><polygon points="50,70 95,75 70,98"/>
    <polyline points="40 40 50 60 45 70" fill="none" stroke="#fff" stroke-width="4"/>`),
  path_rules: svg(
    `<path fill-rule="evenodd" d="M50 2 79 90 2 35h96L21 90z"/><path fill="red" transform="scale(.4)" d="M10 80a40 30 20 1 1 60 9Q50 120 30 90T10 80m20-20h20v20z"/>`,
  ),
  transforms:
    svg(`<g transform="translate(50,10) rotate(30) skewX(20)"><g transform="matrix(-1 0 0 1.5 30 0)">
    <rect width="30" height="30" fill="#fff" stroke="red" stroke-width="8"/></g></g><rect width="30" height="20" transform="rotate(-40 20 80) translate(0 70) scale(1 -1)"/>`),
  units: svg(
    '<rect x="1cm" y="10%" width="1in" height="30pt" fill="red"/><circle cx="50%" cy="70%" r="2em" font-size="14"/>',
    'width="40mm" height="40mm"',
  ),
  tall_view: svg(
    '<rect x="-40" y="-40" width="100" height="130" fill="red"/>',
    'width="80" height="80" viewBox="0 0 50 100" preserveAspectRatio="xMaxYMin"',
  ),
  stretched_view: svg(
    '<circle cx="25" cy="50" r="20" stroke="red" stroke-width="8"/>',
    'width="80" height="80" viewBox="0 0 50 100" preserveAspectRatio="none"',
  ),
  vast_view: svg('<circle cx="5e6" cy="4e6" r="3e6"/>', 'viewBox="0 0 1e7 1e7"'),
  cascade:
    svg(`<style>/* } */ rect { fill: red } .a { fill: lime } #c, g > .d { fill: blue } g .e.a { fill: #fff } .f { fill: gold }</style>
    <rect width="30" height="45" fill="black"/><rect class="a" x="33" width="30" height="45"/><rect id="c" class="a" x="66" width="30" height="45"/>
    <g><rect class="d" y="50" width="30" height="45"/><a><rect class="a e d" x="33" y="50" width="30" height="45"/></a></g>
    <rect class="f" style="fill:black" x="66" y="50" width="30" height="45"/>`),
  inheritance:
    svg(`<g fill="currentColor" stroke="red" stroke-width="6" fill-opacity=".6"><rect x="8" y="8" width="35" height="80"/>
    <g color="#fff"><rect x="55" y="8" width="35" height="80" fill="currentColor" stroke="inherit" stroke-opacity=".5"/></g></g>`),
  reuse:
    svg(`<defs><circle id="a" r="15"/></defs><symbol id="s" viewBox="0 0 10 10"><rect x="-5" y="2" width="30" height="6"/></symbol>
    <use xlink:href="#a" x="20" y="20" fill="red"/><use href="#a" transform="scale(1.5)" x="45" y="15"/>
    <use href="#s" y="50" width="40" height="40" fill="#fff"/><svg x="50" y="50" width="40" height="40" viewBox="0 0 2 2"><circle r="2.4" fill="lime"/></svg>`),
  linear_box: svg(
    `<linearGradient id="s">${stops}</linearGradient><linearGradient id="g" href="#s" y2="1" gradientTransform="skewX(20)"/>${panel('fill="url(#g)"')}`,
  ),
  linear_user:
    svg(`<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="40" x2="55" spreadMethod="reflect">${stops}</linearGradient>
    <g transform="scale(1 1.2) rotate(8)">${panel('fill="none" stroke="url(#g)" stroke-width="20"')}</g>`),
  radial: svg(
    `<radialGradient id="g" fx=".3" fy=".4">${stops}</radialGradient>${panel('fill="url(#g)"')}`,
  ),
  radial_repeat: svg(
    `<radialGradient id="g" r=".2" spreadMethod="reflect">${stops}</radialGradient><circle cx="50" cy="50" r="45" fill="url(#g)"/>`,
  ),
  stripes: svg(
    `<linearGradient id="g" x2=".018" spreadMethod="reflect"><stop stop-color="#567"/><stop offset=".5" stop-color="#789"/><stop offset="1" stop-color="#99b"/></linearGradient>${panel('fill="url(#g)" stroke="red"')}`,
  ),
  many_stops: svg(
    `<linearGradient id="g">${Array.from({ length: 200 }, (_, i) => `<stop offset="${i / 199}" stop-color="hsl(${i},90%,50%)"/>`).join("")}</linearGradient>${panel('fill="url(#g)"')}`,
  ),
  strokes:
    svg(`<g fill="none" stroke="#000" stroke-width="8"><path d="M10 30 30 10l20 20" stroke-linecap="square" stroke-linejoin="bevel"/>
    <path d="M60 40l12-25 12 25" stroke-miterlimit="2"/><circle cx="25" cy="70" r="18" stroke-dasharray="14 6 3" stroke-dashoffset="5"/>
    <rect x="58" y="55" width="32" height="35" fill="#fff" paint-order="stroke" stroke-width="14"/></g>`),
  markers:
    svg(`<marker id="m" orient="auto" viewBox="0 0 10 10" refX="2" refY="5" markerWidth="4" markerHeight="4"><path d="M0 0l14 5L0 10z" fill="red"/></marker>
    <path d="M15 80Q20 20 50 30L75 70" fill="none" stroke="#000" stroke-width="5" marker-start="url(#m)" marker-mid="url(#m)" marker-end="url(#m)"/>`),
  clips:
    svg(`<clipPath id="o"><rect width="70" height="100"/></clipPath><clipPath id="c" clip-path="url(#o)"><circle cx="30" cy="40" r="25" fill="none"/><circle cx="60" cy="50" r="25"/></clipPath>
    <clipPath id="b" clipPathUnits="objectBoundingBox"><path d="M0 0L1 .5 0 1z"/></clipPath>
    <g transform="rotate(10)" clip-path="url(#c)">${panel('fill="red"')}</g><rect x="60" y="60" width="38" height="38" clip-path="url(#b)"/>`),
  masks: svg(
    `<mask id="m" maskUnits="userSpaceOnUse" x="0" y="0" width="75" height="100"><circle cx="50" cy="45" r="38" fill="#fff"/><circle cx="40" cy="45" r="15"/></mask>${panel('mask="url(#m)"')}`,
  ),
  alpha_mask: svg(
    `<mask id="m" mask-type="alpha"><circle cx="50" cy="45" r="38" opacity=".7"/></mask>${panel('mask="url(#m)"')}`,
  ),
  groups:
    svg(`<g opacity=".5">${panel('fill="red"')}<circle cx="50" cy="60" r="35" fill="#fff"/></g><rect x="8" y="8" width="30" height="30" stroke="#fff" stroke-width="14" opacity=".6"/>
    <g style="mix-blend-mode:multiply"><circle cx="75" cy="75" r="24" fill="lime"/></g>`),
  hiding:
    svg(`<g id="spare" display="none">${panel("")}</g><g visibility="hidden">${panel('fill="red"')}<circle cx="50" cy="50" r="20" visibility="visible"/></g>
    <switch><foreignObject requiredExtensions="x"/><rect width="20" height="90" fill="#fff"/><rect width="90" height="20"/></switch>`),
};

test("each feature is drawn as resvg draws it, with nothing left out", () => {
  assertAllMatch(features);
});

test("so is a sample of Lucide's icons", () => {
  const folder = join(root, "node_modules/lucide-static/icons");
  const sample = readdirSync(folder)
    .filter((_, i) => i % 30 === 0)
    .map((file) => [`icon-${file.slice(0, -4)}`, readFileSync(join(folder, file), "utf8")])
    .filter(([, text]) => meanDifference(blank, reference(text)) > 2);
  assert.ok(sample.length > 50);
  assertAllMatch(Object.fromEntries(sample));
});

test("a picture that is not square is cut at the edge of its page", () => {
  const wide = svg('<circle cx="50" cy="25" r="45"/>', 'viewBox="0 0 100 50"');
  const framed = svg(`<svg y="25" width="100" height="50"><circle cx="50" cy="25" r="45"/></svg>`);
  assert.ok(meanDifference(importAll({ wide }, ".svg").draw().wide, reference(framed)) < 0.5);
});

test("our own still comes back as the same picture", () => {
  const cwd = scratch();
  const figures = ["moth", "jellyfish", "ui_toggle", "ui_progress_ring"];
  const still = ["render", ...figures, "--size", side, "--time", 0.3];
  anima([...still, "-o", "{name}.svg"], { cwd });
  anima([...still, "--background", grey, "-o", "{name}.png"], { cwd });
  const read = (file) => readFileSync(join(cwd, file));
  const imported = importAll(
    Object.fromEntries(figures.map((name) => [`my_${name}`, read(`${name}.svg`)])),
    ".svg",
  );
  assert.equal(imported.stderr, "");
  const pictures = imported.draw();
  for (const name of figures) {
    const expected = PNG.sync.read(read(`${name}.png`)).data;
    assert.ok(meanDifference(blank, expected) > 1, name);
    assert.ok(meanDifference(pictures[`my_${name}`], expected) < 0.3, name);
  }
});
