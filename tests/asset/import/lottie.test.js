// Imported animations look as lottie-web draws them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { launchBrowser } from "../../support/browser.js";
import { anima, root, scratch } from "../../support/program.js";
import { blank, grey, importAll, meanDifference, side } from "./matching.js";

const browser = await launchBrowser();
after(() => browser.close());

/** For each of `seconds`, `{name: pixels}`. */
async function references(texts, seconds) {
  const names = Object.keys(texts);
  const page = await browser.newPage({ viewport: { width: side, height: side * names.length } });
  await page.setContent(`<body style="margin: 0; background: ${grey}">`);
  await page.addScriptTag({
    path: join(root, "node_modules/lottie-web/build/player/lottie_svg.js"),
  });
  await page.evaluate(
    ([all, size]) => {
      window.players = all.map((text) => {
        const container = document.body.appendChild(document.createElement("div"));
        container.style = `width: ${size}px; height: ${size}px; overflow: hidden; isolation: isolate`;
        return window.lottie.loadAnimation({
          container,
          autoplay: false,
          animationData: JSON.parse(text),
        });
      });
    },
    [Object.values(texts), side],
  );
  const shots = [];
  for (const time of seconds) {
    await page.evaluate(
      (at) => window.players.forEach((each) => each.goToAndStop(at * 1000)),
      time,
    );
    const { data } = PNG.sync.read(await page.screenshot());
    shots.push(
      Object.fromEntries(
        names.map((name, i) => [name, data.subarray(i * blank.length, (i + 1) * blank.length)]),
      ),
    );
  }
  await page.close();
  return shots;
}

async function assertAllMatch(texts, seconds, limit) {
  const imported = importAll(texts, ".json");
  assert.equal(imported.stderr, "");
  const expected = await references(texts, seconds);
  const shown = seconds.map((time) => imported.draw(time));
  const faults = Object.keys(texts).flatMap((name) => {
    const worst = (picture) =>
      Math.max(...expected.map((each, i) => meanDifference(picture(i), each[name])));
    assert.ok(worst(() => blank) > 2, `${name} shows too little to tell`);
    const difference = worst((i) => shown[i][name]);
    return difference < limit ? [] : [`${name} differs by ${difference}`];
  });
  assert.deepEqual(faults, []);
  return imported;
}

const still = (k) => ({ a: 0, k });
const ease = { o: { x: 0.4, y: 0 }, i: { x: 0.2, y: 1 } };
/** Each key is [frame, value, more]. */
const keys = (...rows) => ({
  a: 1,
  k: rows.map(([t, s, more]) => ({ t, s: [s].flat(), ...ease, ...more })),
});
const moving = (from, to, more) => keys([0, from, more], [40, to]);
const transform = (more) => ({
  p: still([0, 0]),
  a: still([0, 0]),
  s: still([100, 100]),
  r: still(0),
  o: still(100),
  ...more,
});
const layer = (shapes, ks, more) => ({
  ty: 4,
  ip: 0,
  op: 40,
  st: 0,
  shapes,
  ks: transform({ p: still([50, 50]), ...ks }),
  ...more,
});
const group = (items, tr) => ({ ty: "gr", it: [...items, { ty: "tr", ...transform(tr) }] });
const animation = (layers, more) =>
  JSON.stringify({
    v: "5.7.0",
    w: 100,
    h: 100,
    fr: 20,
    ip: 0,
    op: 40,
    assets: [],
    layers,
    ...more,
  });
const only = (...parts) => animation([layer(...parts)]);

const rect = (size, more) => ({
  ty: "rc",
  d: 1,
  p: still([0, 0]),
  s: still(size),
  r: still(0),
  ...more,
});
const disc = (size, more) => ({
  ty: "el",
  d: 1,
  p: still([0, 0]),
  s: still([size, size]),
  ...more,
});
const polygon = (...v) => ({ c: true, v, i: v.map(() => [0, 0]), o: v.map(() => [0, 0]) });
const path = (ks) => ({ ty: "sh", ks });
const fill = (c = [0, 0, 0, 1], more = {}) => ({
  ty: "fl",
  c: still(c),
  o: still(100),
  r: 1,
  ...more,
});
const stroke = (more) => ({
  ty: "st",
  c: still([1, 1, 1, 1]),
  o: still(100),
  w: still(8),
  lc: 1,
  lj: 1,
  ml: 4,
  ...more,
});
const trim = (more) => ({ ty: "tm", s: still(0), e: moving(10, 100), o: still(0), m: 1, ...more });
const mask = (mode, pt, inv = false) => ({ mode, inv, pt, o: still(100), x: still(0) });
const ramp = (more) => ({
  ty: "gf",
  o: still(100),
  r: 1,
  t: 1,
  s: still([-30, 0]),
  e: moving([30, 0], [0, 40]),
  h: still(0),
  a: still(0),
  ...more,
});

const wedge = polygon([-35, 30], [0, -40], [35, 30]);
const kite = polygon([-10, 40], [-30, -30], [45, 0]);
const pair = [disc(36, { p: still([-22, 0]) }), rect([30, 60], { p: still([24, 0]) })];
const slider = {
  id: "a",
  layers: [layer([disc(50), fill()], { p: moving([10, 20], [90, 80]) }, { ip: 4, op: 36 })],
};
const precomp = (more) =>
  animation(
    [
      {
        ...layer(undefined, { p: still([0, 0]) }),
        ty: 0,
        refId: "a",
        w: 70,
        h: 100,
        sr: 1,
        ...more,
      },
    ],
    { assets: [slider] },
  );
const matted = (tt) =>
  animation([
    layer([disc(60), fill()], { p: moving([20, 50], [80, 50]) }, { td: 1, op: 30 }),
    layer([rect([80, 40]), fill([1, 1, 1, 1])], {}, { tt }),
  ]);

const features = {
  transforms: only([rect([50, 30]), fill()], {
    r: moving(0, 200),
    s: moving([60, 140], [150, 80]),
    a: still([10, 5]),
    o: moving(100, 40),
  }),
  skew_and_anchor: only([rect([50, 40]), fill()], {
    sk: moving(0, 40),
    sa: still(25),
    a: moving([0, 0], [20, -10]),
  }),
  split_and_held: only([disc(50), fill()], {
    p: { s: true, x: keys([0, 20, { h: 1 }], [15, 70, { h: 1 }], [30, 40]), y: moving(20, 80) },
  }),
  route: only(
    [rect([50, 20]), fill()],
    { p: moving([15, 80], [85, 80], { to: [0, -80], ti: [10, -90] }) },
    { ao: 1 },
  ),
  family: animation([
    layer([rect([40, 40]), fill()], { p: still([25, 0]) }, { ind: 1, parent: 2, ip: 10, op: 30 }),
    layer([disc(30), fill([1, 0, 0, 1])], { r: moving(0, 180), o: still(30) }, { ind: 2, op: 20 }),
    { ...layer(undefined), ty: 1, sw: 40, sh: 30, sc: "#ffcc00" },
  ]),
  path_keys: only([
    path(keys([0, wedge], [20, kite], [40, wedge])),
    stroke({ w: moving(2, 10) }),
    fill([0, 0, 0, 1], { c: moving([1, 0, 0, 1], [0, 0, 1, 1]) }),
  ]),
  early_exporter: animation(
    [
      layer(
        [
          {
            ...path({
              k: [
                { t: 5, s: [{ ...wedge, c: undefined }], e: [{ ...kite, c: undefined }], ...ease },
                { t: 45 },
              ],
            }),
            closed: true,
          },
          stroke({ c: still([255, 200, 0, 255]) }),
        ],
        {},
        { op: 45 },
      ),
    ],
    { v: "4.0.0", ip: 5, op: 45 },
  ),
  growing: only([
    group([rect([0, 0], { s: moving([20, 60], [80, 30]), r: moving(0, 25) }), fill()]),
    group([disc(0, { s: moving([90, 20], [40, 90]) }), fill([1, 1, 1, 1])]),
  ]),
  star: only([
    {
      ty: "sr",
      sy: 1,
      d: 1,
      p: still([0, 0]),
      pt: moving(5, 8),
      r: moving(0, 90),
      or: still(45),
      ir: still(20),
      os: still(0),
      is: still(40),
    },
    fill(),
  ]),
  outer_ink: only([
    group([rect([70, 20])], { r: moving(0, 120), s: still([100, 200]) }),
    disc(50),
    stroke({ w: still(4) }),
    fill([0, 0, 0, 1], { r: 2 }),
  ]),
  group_fade: only([group([disc(60), stroke({ w: still(24) }), fill()], { o: moving(80, 30) })]),
  trim_each: only([...pair, trim({ o: moving(0, 300) }), stroke()]),
  trim_in_turn: only([
    group([pair[0], stroke()]),
    group([{ ...pair[1], d: 3 }, stroke({ c: still([0, 0, 0, 1]) })]),
    trim({ m: 2, s: moving(60, 0) }),
  ]),
  trim_twice: only([
    disc(70),
    trim({ e: still(80) }),
    trim({ s: moving(0, 40) }),
    stroke({ w: still(14) }),
  ]),
  trim_fill: only([disc(80), trim({ o: still(200) }), fill()]),
  dashes: only([
    path(still({ ...wedge, c: false })),
    trim({ s: moving(0, 40), e: still(100) }),
    stroke({
      d: [
        { n: "d", nm: "d", v: still(14) },
        { n: "g", nm: "g", v: still(7) },
        { n: "o", nm: "o", v: still(3) },
      ],
    }),
  ]),
  round_corners: only([path(still(wedge)), { ty: "rd", r: moving(5, 30) }, fill()]),
  repeater: only([
    rect([14, 26], { p: still([0, -30]) }),
    fill(),
    {
      ty: "rp",
      m: 1,
      c: still(6),
      o: still(0),
      tr: {
        ...transform({ r: moving(20, 60), s: still([92, 92]) }),
        so: still(100),
        eo: still(40),
      },
    },
  ]),
  gradient: only([
    rect([90, 90]),
    ramp({ g: { p: 2, k: moving([0, 1, 0, 0, 1, 0, 0, 1], [0.3, 0, 1, 0, 0.8, 1, 1, 1]) } }),
  ]),
  radial_alpha: only([
    rect([90, 90]),
    ramp({
      t: 2,
      h: still(50),
      a: still(40),
      g: { p: 2, k: still([0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0.5, 0.2, 1, 1]) },
    }),
  ]),
  masks: only(
    [rect([90, 90]), fill()],
    {},
    {
      hasMask: true,
      masksProperties: [
        mask("a", keys([0, wedge], [40, kite])),
        mask("a", still(polygon([-45, -45], [0, -45], [-45, 0]))),
        mask("s", still(polygon([-9, -9], [15, -9], [0, 20]))),
        mask("i", still(polygon([-60, -35], [60, -35], [0, 90]))),
      ],
    },
  ),
  overshoot: only([disc(50), fill()], {
    p: moving([50, 20], [50, 60], { to: [0, -70], ti: [0, 0] }),
  }),
  late_out: animation([layer([disc(60), fill()], {}, { op: 15.000001 })]),
  multiply: animation([
    layer([disc(70), fill([1, 1, 0, 1])], {}, { bm: 1 }),
    layer([rect([90, 30]), fill([0, 1, 1, 1])]),
  ]),
  matte: matted(1),
  inverse_matte: matted(2),
  stretch: precomp({ st: 6, sr: 0.7 }),
  remap: precomp({ tm: keys([0, 1.7], [25, 0.3], [40, 1.2]) }),
  flood: only(
    [disc(70), fill()],
    {},
    {
      ef: [
        {
          ty: 21,
          en: 1,
          ef: [0, 0, [1, 1, 0, 1], 0, 0, 0, 1].map((v, i) => ({
            ty: i === 2 ? 2 : 0,
            v: still(v),
          })),
        },
      ],
    },
  ),
};

test("each feature plays as in lottie-web, with nothing left out", async () => {
  const imported = await assertAllMatch(features, [0, 0.33, 0.75, 1.12, 1.5, 1.9], 1);
  // The artist's keys and eases are kept, and not sampled.
  assert.match(
    imported.toml("transforms"),
    /^keys = \[\[0, 0\], \[2, 200, "cubic-bezier\(0.4, 0, 0.2, 1\)"\]\]$/m,
  );
  assert.equal(imported.toml("path_keys").match(/^forms\./gm).length, 1);
});

test("so do animations that come with lottie-web", async () => {
  const read = (name) =>
    readFileSync(join(root, `node_modules/lottie-web/test/animations/${name}.json`), "utf8");
  await assertAllMatch({ adrock: read("adrock"), bodymovin: read("bodymovin") }, [0.3, 0.6], 2);
});

test("our own export comes back as the same pictures", () => {
  const cwd = scratch();
  const figures = ["hare", "ui_progress_ring", "ui_face"];
  const scene = ["render", ...figures, "--size", side, "--scale", 40];
  anima([...scene, "-o", "{name}.json"], { cwd });
  const read = (file) => readFileSync(join(cwd, file));
  const imported = importAll(
    Object.fromEntries(figures.map((name) => [`my_${name}`, read(`${name}.json`)])),
    ".json",
  );
  assert.equal(imported.stderr, "");
  for (const time of [0.4, 1]) {
    anima([...scene, "--time", time, "--background", grey, "-o", "{name}.png"], { cwd });
    const pictures = imported.draw(time);
    for (const name of figures) {
      const expected = PNG.sync.read(read(`${name}.png`)).data;
      assert.ok(meanDifference(blank, expected) > 1, name);
      assert.ok(meanDifference(pictures[`my_${name}`], expected) < 0.3, `${name} at ${time} s`);
    }
  }
});
