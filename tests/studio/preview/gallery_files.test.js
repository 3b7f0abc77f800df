import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { anima, root, scratch, tryAnima } from "../../support/program.js";
import { writeSite } from "../site.js";

const site = writeSite();
const firefly = ["-l", join(root, "tests/data/firefly.toml")];
const thistle = ["-l", join(root, "tests/data/thistle.toml")];

function filesOf(folder) {
  const names = readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name, readFileSync(join(folder, name))]));
}

test("zipped and without sounds, it is under 8 MB in all and 120 KB a figure", (t) => {
  const files = [...filesOf(site.folder)].filter(([name]) => !/\bvoice-\w+\.(wav|js)$/.test(name));
  const sizes = new Map(files.map(([name, bytes]) => [name, gzipSync(bytes).length]));
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  const each = site.figures.map(
    (f) => sizes.get(`data/${f.drawing}`) + sizes.get(`data/${f.details}`),
  );
  t.diagnostic(`${total} bytes in all, and ${Math.max(...each)} for the largest figure`);
  assert.ok(total < 8e6);
  assert.ok(Math.max(...each) < 120e3);
});

test("the sounds referred to and the sounds written are the same set, each written once", () => {
  const sounds = [...filesOf(join(site.folder, "data"))].filter(([name]) => name.endsWith(".wav"));
  const referred = new Set(site.figures.map((figure) => figure.sound));
  assert.deepEqual(new Set(sounds.map(([name]) => name)), referred);
  assert.equal(new Set(sounds.map(([, bytes]) => bytes.toString("hex"))).size, sounds.length);
});

test("a figure's sound is what `anima sound` makes of its voice at its own pitch", () => {
  const { folder, figures } = writeSite(thistle);
  const wanted = join(scratch(), "wanted.wav");
  anima(["sound", "seedpod", ...thistle, "--pitch", 330, "-o", wanted]);
  const { sound } = figures.find((figure) => figure.name === "highland");
  assert.ok(readFileSync(join(folder, "data", sound)).equals(readFileSync(wanted)));
});

test("each outline is written once", () => {
  const { read, figures } = writeSite(firefly);
  // Six shapes, and the disc of the halo and the highlight.
  assert.equal(read(figures[0].drawing).outlines.length, 7);
  assert.equal(read(figures[0].details).outlines, undefined);
});

test("written over an older gallery it gives the same files, and keeps those of others", () => {
  const { folder } = writeSite(thistle);
  writeFileSync(join(folder, "data/notes.js"), "mine");
  const again = filesOf(writeSite(firefly, folder).folder);
  assert.ok(again.delete("data/notes.js"));
  assert.deepEqual(again, filesOf(writeSite(firefly).folder));
});

test("it refuses to replace a page that is not a gallery's", () => {
  const folder = scratch();
  writeFileSync(join(folder, "index.html"), "<h1>Mine</h1>");
  const { status, stderr } = tryAnima(["gallery", ...firefly, "-o", folder]);
  assert.equal(status, 1);
  assert.match(stderr, /index\.html is not a gallery's page/);
  assert.deepEqual(readdirSync(folder), ["index.html"]);
  assert.match(tryAnima(["gallery", "-o", join(folder, "index.html")]).stderr, /not a folder/);
});

test("a broken library, or a clip that is too long, writes no page and says why", () => {
  const cwd = scratch();
  const attempt = (toml) => {
    writeFileSync(join(cwd, "a.toml"), toml);
    const { status, stderr } = tryAnima(["gallery", "-l", "a.toml", "-o", "site"], { cwd });
    assert.equal(status, 1);
    assert.ok(!existsSync(join(cwd, "site/index.html")));
    return stderr;
  };
  assert.match(attempt("[[figure]]\nnmae = 1"), /a\.toml:2:1: error/);
  const slow = "[figure]\nname='a'\nclips=['c']\npart=[{name='b'}]\n[clip]\nname='c'\nduration=400";
  assert.match(attempt(slow), /clip "c" of figure "a" lasts 400 s.*10,000 frames/);
});
