// One rule for every writer: it replaces only what was named or what it wrote, whole or not at all.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { anima, attempt, program, root, scratch, tryAnima } from "../support/program.js";

const figure = (name, radius = 1) => `[[figure]]
name = ${JSON.stringify(name)}
clips = ["wake"]
part = [{ name = "a", shape = "orb", radius = ${radius} }]
`;

const assets = scratch();
fs.writeFileSync(join(assets, "dot.toml"), figure("dot"));
fs.writeFileSync(join(assets, "spot.toml"), figure("spot", 2));
const words = (line) => line.split(" ").map((w) => w.replace(/^@(.*)/, `${assets}/$1.toml`));
const sheet = "sheet dot -l @dot --size 16 --fps 10 --grid";
/** One frame to a page. */
const paged = `${sheet} --max-size 16`;

/** A folder with those files in it, and ways to run the program there. */
function folderWith(files = {}) {
  const cwd = scratch();
  const at = (name) => join(cwd, name);
  const write = (name, bytes) => {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), bytes);
  };
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);
  const names = () => fs.readdirSync(cwd, { recursive: true }).sort();
  const read = (name) => fs.readFileSync(at(name), "latin1");
  const contents = () =>
    Object.fromEntries(
      names().map((name) => [name, fs.lstatSync(at(name)).isFile() && read(name)]),
    );
  const run = (line) => anima(words(line), { cwd });
  function refuses(line, message) {
    const before = contents();
    const { status, stderr } = tryAnima(words(line), { cwd });
    assert.match(stderr, message, line);
    assert.equal(status, 1, line);
    assert.deepEqual(contents(), before, line);
  }
  return { cwd, at, write, read, names, contents, run, refuses };
}

function outputOf(line) {
  const folder = folderWith();
  folder.run(line);
  return folder.contents();
}

const writers = [
  ["render dot -l @dot --size 16 -o", "a.gif"],
  [`${sheet} -o`, "a.png"],
  ["contact -l @dot --size 32 -o", "a.png"],
  ["sound coin -o", "a.wav"],
  ["ease linear -o", "a.svg"],
  ["pack -l @dot -o", "a.h"],
];

test("no writer replaces a read-only file or a link that leads nowhere, or parts hard links", () => {
  for (const [call, name] of writers) {
    const folder = folderWith({ [name]: "mine" });
    fs.chmodSync(folder.at(name), 0o444);
    folder.refuses(`${call} ${name}`, /is read-only/);
    fs.symlinkSync("gone", folder.at(`link-${name}`));
    folder.refuses(`${call} link-${name}`, /link to gone, which is missing/);

    fs.chmodSync(folder.at(name), 0o644);
    fs.linkSync(folder.at(name), folder.at("twin"));
    folder.run(`${call} ${name}`);
    assert.equal(folder.read("twin"), outputOf(`${call} ${name}`)[name], call);
  }
});

test("no output replaces an input, by any of its names", () => {
  const folder = folderWith({ "lib/dot.toml": figure("dot") });
  folder.run("pack -l lib -o all.anima");
  folder.refuses("pack dot -l all.anima -o ./all.anima", /would replace the input all\.anima/);
  for (const [call, name] of writers.filter(([call]) => !call.startsWith("ease"))) {
    for (const link of [fs.linkSync, fs.symlinkSync]) {
      link(folder.at("lib/dot.toml"), folder.at(name));
      folder.refuses(`${call.replace(" -l @dot", "")} ${name} -l lib`, /input lib\/dot\.toml/);
      fs.unlinkSync(folder.at(name));
    }
  }
});

test("a batch with one refused file writes none", () => {
  const folder = folderWith({ "spot.png": "mine" });
  fs.chmodSync(folder.at("spot.png"), 0o444);
  for (const command of ["render", "sheet"]) {
    folder.refuses(`${command} --all -l @dot -l @spot --size 16 -j 1 -o {name}.png`, /read-only/);
  }
});

test("a sheet spares the files beside it that no sheet of its name wrote", () => {
  const aseprite = '{"frames": {}, "meta": {"app": "https://www.aseprite.org/", "layer": "Anima"}}';
  for (const text of ["mine", '{"name": "Anima"}', '["Anima"]', aseprite]) {
    folderWith({ "a.json": text }).refuses(`${sheet} -o a.png`, /a\.json is not the JSON of/);
  }
  for (const name of ["a-page2.png", "a-page3.json"]) {
    const folder = folderWith({ [name]: "mine" });
    folder.refuses(`${paged} -o a.png`, new RegExp(`${name} is not a page`));
    folder.run(`${sheet} -o a.png`);
    assert.equal(folder.read(name), "mine");
  }
  folderWith({ "a-table-16-16.png": "mine" }).refuses(`${sheet} --one-bit -o a.png`, /a-table/);

  const two = folderWith();
  two.run(`${sheet} -o a-page2.png`);
  two.refuses(`${paged} -o a.png`, /a-page2\.json is not a page/);
  two.run(`${paged} -o b.png`);
  two.refuses(`${sheet} -o b-page2.png`, /is a page of the sheet b\.json/);
});

test("a sheet written again leaves no stale page or table", () => {
  for (const [first, second] of [
    [paged, sheet],
    [sheet, paged],
    [`${paged} --one-bit`, `${sheet.replace("16", "24")} --one-bit`],
  ]) {
    const folder = folderWith();
    folder.run(`${first} -o out/a.png`);
    folder.run(`${second} -o out/a.png`);
    assert.deepEqual(folder.contents(), outputOf(`${second} -o out/a.png`));
  }
});

test("a copy of a sheet is replaced without harm to the original", () => {
  const original = outputOf(`${paged} -o a.png`);
  const folder = folderWith({ "b.json": original["a.json"] });
  folder.run(`${paged} -o a.png`);
  folder.run(`${sheet} -o b.png`);
  assert.deepEqual(folder.contents(), { ...original, ...outputOf(`${sheet} -o b.png`) });
});

test("a sheet or a gallery that fails late leaves the earlier one whole", () => {
  const folder = folderWith();
  folder.run(`${paged} -o a.png`);
  fs.chmodSync(folder.at("a-page3.png"), 0o444);
  folder.refuses(`${paged} --background red -o a.png`, /a-page3\.png: it is read-only/);

  folder.run("gallery -l @dot -o site");
  const before = folder.contents();
  const call = [
    "-c",
    'ulimit -f 4 && exec "$@"',
    "-",
    program,
    ...words("gallery -l @spot -o site"),
  ];
  assert.match(attempt("bash", call, { cwd: folder.cwd }).stderr, /File too large/);
  assert.deepEqual(folder.contents(), before);
});

test("a gallery spares your files, whatever they are called, and your edits of its own", () => {
  const fresh = outputOf("gallery -l @dot -o site");
  const script = Object.keys(fresh).find((name) => /page\/app.*js/.test(name));
  for (const name of [script, "site/anima-gallery.txt"]) {
    folderWith({ [name]: "mine" }).refuses("gallery -l @dot -o site", /is not a gallery's/);
  }
  const mine = { "site/data/theme-0123456789abcdef.wav": "mine", "site/page/own.js": "mine" };
  const folder = folderWith(mine);
  folder.run("gallery -l @spot -o site");
  folder.write("site/index.html", folder.read("site/index.html").replaceAll("\n", "\r\n"));
  folder.run("gallery -l @dot -o site");
  assert.deepEqual(folder.contents(), { ...fresh, ...mine });

  folder.write("site/index.html", `${fresh["site/index.html"]}<p>Mine</p>`);
  folder.refuses("gallery -l @dot -o site", /index\.html has changed since/);
});

test("a manifest cannot lead a gallery to remove a file outside its folder", () => {
  const folder = folderWith();
  folder.run("gallery -l @dot -o site");
  const manifest = folder.read("site/anima-gallery.txt");
  const [, sum] = manifest.match(/^(\w+) index\.html$/m);
  fs.copyFileSync(folder.at("site/index.html"), folder.at("kept"));
  folder.write(
    "site/anima-gallery.txt",
    `${manifest}${sum} ../kept\n${sum} ${folder.at("kept")}\n`,
  );
  folder.run("gallery -l @dot -o site");
  assert.deepEqual(folder.names().slice(0, 2), ["kept", "site"]);
});

test("what the first release wrote is replaced and tidied as our own", () => {
  const folder = folderWith();
  fs.cpSync(join(root, "tests/data/first_outputs"), folder.cwd, { recursive: true });
  for (const name of folder.names().filter((name) => name.endsWith(".txt"))) {
    fs.renameSync(folder.at(name), folder.at(name.slice(0, -4)));
  }
  const calls = ["gallery -l @spot -o site", `${sheet} -o a.png`];
  for (const call of calls) folder.run(call);
  assert.deepEqual(folder.contents(), Object.assign({}, ...calls.map(outputOf)));
});

test("of runs at once, one's files are left, whole", async () => {
  for (const calls of [
    [`${paged} -o a.png`, `${sheet} --background red -o a.png`],
    ["gallery -l @dot -o site", "gallery -l @spot -o site"],
  ]) {
    const { cwd, contents } = folderWith();
    const start = (call) => promisify(execFile)(program, words(call), { cwd });
    await Promise.all([...calls, ...calls, ...calls].map(start));
    const left = JSON.stringify(contents());
    assert.ok(calls.some((call) => JSON.stringify(outputOf(call)) === left));
  }
  const { cwd } = folderWith();
  const runs = [1, 2, 3, 4].map(() => promisify(execFile)(program, ["new", "a/b"], { cwd }));
  const ends = await Promise.allSettled(runs);
  assert.equal(ends.filter(({ status }) => status === "fulfilled").length, 1);
  assert.deepEqual(fs.readdirSync(join(cwd, "a/b")).sort(), ["sprout.toml", "toadstool.toml"]);
});

test("names stay apart where case and Unicode form are ignored, and none is a device", () => {
  const files = {
    CON: "CON_",
    Moth: "Moth",
    "com¹": "com¹_",
    console: "console",
    "e\u0301": "e\u0301",
    moth: "moth-3",
    "moth-2": "moth-2",
    "nul.a": "nul_.a",
    "\u00c9": "\u00c9-2",
  };
  const names = Object.keys(files);
  const folder = folderWith({ "a.toml": names.map((name) => figure(name)).join("") });
  folder.run(`render ${names.join(" ")} -l a.toml --size 8 -o out/{name}.json`);
  for (const [name, file] of Object.entries(files)) {
    assert.equal(JSON.parse(fs.readFileSync(folder.at(`out/${file}.json`))).nm, `${name} wake`);
  }
  folder.run("render CON -l a.toml --size 8 -o more/{name}/{name}-{clip}.png");
  assert.ok(folder.names().includes("more/CON_/CON-wake.png"));
});

test("pack --array refuses a word that C or C++ has taken, and offers one that compiles", () => {
  const { cwd } = folderWith();
  for (const word of "int class typeof restrict co_await and_eq main std anima NULL".split(" ")) {
    const { status, stderr } = tryAnima(words(`pack -l @dot -o a.h --array ${word}`), { cwd });
    assert.equal(status, 2, word);
    assert.match(stderr, new RegExp(`such as "${word}_pack"`));
  }
  anima(words("pack -l @dot -o a.h --array integer"), { cwd });
});
