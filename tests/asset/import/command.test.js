// What `anima import` writes, and when it writes nothing.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { run, scratch, tryAnima } from "../../support/program.js";

const drawing = '<svg viewBox="0 0 9 9">\n<circle id="café" cx="4" cy="4" r="3"/>\n</svg>\n';
const blurred = drawing.replace("<circle", '<circle filter="url(#f)"');
const solid = { ty: 1, sw: 5, sh: 5, sc: "#ff0000", ks: {} };
const animation = (nm) =>
  JSON.stringify({ w: 9, h: 9, fr: 10, ip: 0, op: 10, layers: [{ ...solid, nm }] });

function folderWith(files) {
  const cwd = scratch();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
  return {
    cwd,
    call: (...args) => tryAnima(["import", ...args], { cwd }),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    tomls: () => readdirSync(cwd).filter((name) => name.endsWith(".toml") || name.startsWith(".")),
  };
}

function tomlOf(name, bytes) {
  const { call, read } = folderWith({ [name]: bytes });
  const { status, stderr } = call(name, "--name", "a");
  assert.deepEqual([status, stderr], [0, ""], name);
  return read("a.toml");
}

test("a file as people really save it imports like a clean one", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const doctype = '<?xml version="1.0"?>\n<!-- by hand -->\n<!DOCTYPE svg [<!ENTITY ns "x">]>\n';
  const clean = tomlOf("a.svg", drawing);
  assert.match(clean, /name = "café"/);
  for (const [name, bytes] of Object.entries({
    "mark.svg": `\ufeff${drawing}`,
    "crlf.SVG": drawing.replaceAll("\n", "\r\n"),
    "little.svg": utf16(drawing),
    "big.svg": utf16(drawing).swap16(),
    "latin.svg": Buffer.from(drawing, "latin1"),
    "doctype.svg": doctype + drawing.replace("<svg", '<svg xmlns:x="&ns;"'),
    "prefix.svg": drawing.replace(/<(\/?)/g, "<$1svg:"),
    "packed.svgz": gzipSync(drawing),
  })) {
    assert.equal(tomlOf(name, bytes), clean, name);
  }
  const json = animation("é");
  for (const [name, bytes] of Object.entries({
    "b.JSON": `\ufeff${json}`,
    "c.json": utf16(json),
    "d.tgs": gzipSync(json),
  })) {
    assert.equal(tomlOf(name, bytes), tomlOf("a.json", json), name);
  }
});

test("a .lottie gives the animation that its manifest opens with, and lists the rest", () => {
  const { cwd, call, read } = folderWith({
    "manifest.json": '{"animations": [{"id": "two"}, {"id": "one"}]}',
  });
  mkdirSync(join(cwd, "animations"));
  for (const id of ["one", "two"]) writeFileSync(join(cwd, `animations/${id}.json`), animation(id));
  run("zip", ["-q", "both.lottie", "manifest.json", "animations/one.json", "animations/two.json"], {
    cwd,
  });
  assert.match(call("both.lottie").stderr, /left out: further animations.*one\.json/);
  assert.match(read("both.toml"), /name = "two"/);
  writeFileSync(join(cwd, "cut.lottie"), readFileSync(join(cwd, "both.lottie")).subarray(0, 200));
  assert.match(call("cut.lottie").stderr, /cut\.lottie: the zip archive is damaged or cut short/);
});

test("gzip that is cut short, or that unpacks past the limit, is refused", () => {
  const { call, tomls } = folderWith({
    "cut.svgz": gzipSync(drawing).subarray(0, 40),
    "vast.tgs": gzipSync(Buffer.alloc(65 << 20, " "), { level: 1 }),
  });
  assert.match(call("cut.svgz").stderr, /cut\.svgz, byte 40: the gzip data is cut short/);
  assert.match(call("vast.tgs").stderr, /unpacks to more than the limit of 64 MiB/);
  assert.deepEqual(tomls(), []);
});

test("a drawing whose figure would not load is not written", () => {
  const curls = `<svg viewBox="0 0 9 9"><path d="M1 1${"c9 0 9 9 0 0".repeat(20_000)}"/></svg>`;
  const { call, tomls } = folderWith({ "a.svg": curls });
  assert.match(call("a.svg").stderr, /a\.svg: its figure would not load: .*100,000 points/);
  assert.deepEqual(tomls(), []);
});

test("what is left out is listed, and with --strict nothing is written", () => {
  const { call, tomls } = folderWith({ "a.svg": blurred });
  const strict = call("a.svg", "--strict");
  assert.deepEqual([strict.status, tomls()], [1, []]);
  const { status, stderr } = call("a.svg");
  assert.deepEqual(
    [status, stderr, tomls()],
    [0, "a.svg: left out: filters (1, at line 2)\n", ["a.toml"]],
  );
});

test("an output is replaced only with --force", () => {
  const { call, read } = folderWith({ "a.svg": drawing, "a.toml": "mine" });
  const { status, stderr } = call("a.svg");
  assert.deepEqual([status, read("a.toml")], [1, "mine"]);
  assert.match(stderr, /--force/);
  assert.equal(call("a.svg", "--force").status, 0);
  assert.match(read("a.toml"), /^format = 2/);
});

test("of several files, all are written or none", () => {
  const { call, tomls } = folderWith({
    "a.svg": drawing,
    "b.json": animation("b"),
    "A.json": animation("a"),
    "bad.svg": "<svg",
  });
  assert.equal(call("a.svg", "bad.svg", "b.json").status, 1);
  assert.match(call("a.svg", "A.json").stderr, /a\.svg and A\.json would both be written/);
  for (const wrong of [
    ["-o", "one.toml"],
    ["--name", "x"],
    ["-o", "{name}.png"],
    ["-o", "{name}{clip}.toml"],
  ]) {
    assert.equal(call("a.svg", "b.json", ...wrong).status, 2, wrong.join(" "));
  }
  assert.deepEqual(tomls(), []);
  assert.equal(call("a.svg", "b.json").status, 0);
  assert.deepEqual(tomls(), ["a.toml", "b.toml"]);
});

test("a figure's name cannot lead its file out of the folder", () => {
  const { call, tomls } = folderWith({ "a.svg": drawing });
  assert.equal(call("a.svg", "--name", "../up").status, 0);
  assert.equal(tomls().length, 1);
});
