// The commands that draw: render, sheet and contact. tests/export plays what they write.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { anima, attempt, program, run, scratch, tryAnima } from "../support/program.js";

const dot = `
[figure]
name = "dot"
clips = ["slide", "wake"]
part = [{ name = "a", shape = "orb", fill = "red" }]

[clip]
name = "slide"
duration = 1
track = [{ channel = "x", keys = [[0, 1], [1, 3, "linear"]] }]
`;

function picture(call) {
  const cwd = scratch();
  writeFileSync(join(cwd, "dot.toml"), dot);
  writeFileSync(
    join(cwd, "lamp.toml"),
    dot.replace('name = "dot"', 'name = "lamp"\nglow = "gold"'),
  );
  const { status, stdout, stderr } = tryAnima([...call.split(" "), "-o", "a.png"], { cwd });
  assert.deepEqual([status, stdout, stderr], [0, "", ""]);
  const { width, height, data } = PNG.sync.read(readFileSync(join(cwd, "a.png")));
  const pixels = Array.from({ length: width * height }, (_, i) => data.readUInt32BE(4 * i));
  return { width, height, pixels };
}

/** The first column, first row, last column and last row that are not clear. */
function bounds({ width, pixels }) {
  const used = pixels.flatMap((pixel, i) => ((pixel & 0xff) > 8 ? [i] : []));
  const [xs, ys] = [used.map((i) => i % width), used.map((i) => Math.floor(i / width))];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

const boundsAt = (flags) => bounds(picture(`render dot -l dot.toml --size 100x40 ${flags}`));

test("--scale puts the origin at the centre, and with no --time it is the rest pose", () => {
  assert.deepEqual(boundsAt("--scale 10"), [40, 10, 59, 29]);
});

test("--time reads the idle, and --reduced moves 35% as far", () => {
  assert.deepEqual(boundsAt("--scale 10 --time 0.5"), [60, 10, 79, 29]);
  assert.deepEqual(boundsAt("--scale 10 --time 0.5 --reduced"), [47, 10, 66, 29]);
});

test("by default the whole clip fits, and fills most of the picture", () => {
  const [left] = boundsAt("--time 0");
  const [, top, right, bottom] = boundsAt("--time 1");
  assert.ok(left > 0 && right < 99 && top > 0 && bottom < 39);
  assert.ok(bottom - top > 30);
});

test("a picture is 256 px and clear, unless it is given a background", () => {
  const plain = picture("render dot -l dot.toml");
  assert.deepEqual([plain.width, plain.height, plain.pixels[0]], [256, 256, 0]);
  assert.equal(plain.pixels[128 * 256 + 128], 0xff0000ff);
  assert.equal(picture("render dot -l dot.toml --background teal").pixels[0], 0x008080ff);
});

test("--no-halo leaves the halo out, as a 1-bit sprite does", () => {
  const glowing = (flags) =>
    bounds(picture(`render lamp -l lamp.toml --size 40 --scale 10${flags}`));
  assert.ok(glowing("")[0] < 10);
  assert.deepEqual(glowing(" --no-halo"), [10, 10, 29, 29]);
  assert.deepEqual(glowing(" --one-bit"), [10, 10, 29, 29]);
});

test("a contact sheet shows figures in colour, or as silhouettes", () => {
  const count = (call, color) => picture(call).pixels.filter((pixel) => pixel === color).length;
  const disc = count("contact -l dot.toml --size 100", 0xff0000ff);
  assert.ok(disc > 5000 && disc < Math.PI * 50 * 50);
  assert.equal(count("contact -l dot.toml --size 100 --silhouette", 0xff0000ff), 0);
  assert.equal(count("contact -l dot.toml --size 100 --silhouette", 0x000000ff), disc);
});

test("a film strip shows as many moments as it is asked for", () => {
  const { width, pixels } = picture("contact -l dot.toml --figure dot --clip slide --frames 5");
  const red = new Set(pixels.flatMap((pixel, i) => (pixel === 0xff0000ff ? [i % width] : [])));
  assert.equal([...red].filter((x) => !red.has(x - 1)).length, 5);
});

test("a wrong call gives 2 and a fault in the input 1, and an earlier output stays whole", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.png"), "earlier");
  writeFileSync(
    join(cwd, "bad.toml"),
    '[figure]\nname = "x"\npart = [{ name = "a", shap = "orb" }]',
  );
  for (const [call, expected, message] of [
    ["render moth", 2, /--output/],
    ["render -o a.png", 2, /name a figure/],
    ["render moth -o a.bmp", 2, /\.png, \.gif, \.apng, \.webp, \.svg, \.json/],
    ["render moth --size 0 -o a.png", 2, /--size/],
    ["render moth --size 12by3 -o a.png", 2, /320x240/],
    ["render moth --fps 0 -o a.gif", 2, /--fps/],
    ["render moth --scale -1 -o a.png", 2, /--scale/],
    ["render moth --time nan -o a.png", 2, /not a number/],
    ["render moth --time 0,5 -o a.png", 2, /comma/],
    ["render moth --time 1 -o a.gif", 2, /still/],
    ["render moth --background nocolor -o a.png", 2, /--background/],
    ["render moth --one-bit -o a.svg", 2, /--one-bit/],
    ["render moth hare -o a.png", 2, /\{name\}/],
    ["render moth -o {nmae}.png", 2, /\{nmae\}/],
    ["render mothh -o a.png", 1, /did you mean "moth"/],
    ["render moth --clip wak -o a.png", 1, /did you mean "wake"/],
    ["render --family nobody -o a.png", 1, /no family called "nobody"/],
    ["render x -l bad.toml -o a.png", 1, /bad.toml:3:\d+: error/],
    ["render x -l missing.toml -o a.png", 1, /missing.toml/],
    ["sheet moth -o a.gif", 2, /\.png/],
    ["sheet moth --columns 3 -o a.png", 2, /--grid/],
    ["sheet moth --padding 1.5 -o a.png", 2, /whole/],
    ["sheet moth --grid --one-bit --padding 1 -o a.png", 2, /Playdate/],
    ["sheet moth hair -o a.png", 1, /"hair"/],
    ["sheet hare --socket taill -o a.png", 1, /"hare" has no part called "taill".*"tail"/],
    ["sheet hare moth --socket wheel -o a.png", 1, /none of the figures has a part called "wheel"/],
    [`sheet hare ${"--socket tail ".repeat(33)}-o a.png`, 2, /32 times/],
    ["contact -o a.svg", 2, /\.png/],
    ["contact --figure mothh -o a.png", 1, /did you mean "moth"/],
  ]) {
    const { status, stdout, stderr } = tryAnima(call.split(" "), { cwd });
    assert.match(stderr, message, call);
    assert.deepEqual([status, stdout], [expected, ""], call);
  }
  assert.deepEqual(readdirSync(cwd).sort(), ["a.png", "bad.toml"]);
  assert.equal(readFileSync(join(cwd, "a.png"), "utf8"), "earlier");
});

test("a progress bar shows on a terminal, and nowhere else", () => {
  const options = { cwd: scratch(), env: { ...process.env, ANIMA: program } };
  const call = '"$ANIMA" render moth --size 700 -o a.apng';
  assert.match(run("script", ["-qec", call, "/dev/null"], options), /█.* \d+%/);
  assert.equal(attempt("bash", ["-c", call], options).stderr, "");
});

test("every example in --help works", () => {
  for (const command of ["render", "sheet", "contact", "pose", "ease"]) {
    const examples = anima([command, "--help"]).match(/^ {2}anima .*/gm);
    for (const example of examples) {
      const options = { cwd: scratch(), env: { ...process.env, ANIMA: program } };
      const printed = run("bash", ["-c", example.replace("anima", '"$ANIMA"')], options);
      assert.ok(printed.length > 0 || readdirSync(options.cwd).length > 0, example);
    }
  }
});

test("a family's name in place of a figure's points to a member", () => {
  const { status, stderr } = tryAnima(["render", "tide", "-o", "a.gif"], { cwd: scratch() });
  assert.equal(status, 1);
  assert.match(stderr, /"tide" is a family; name one of its members, such as "first_drop"/);
});
