// Every released command and flag, in a line that must go on working.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, root, scratch } from "../support/program.js";

const own = `--library ${join("data", "beacon.toml")}`;
const picture = "--fps 10 --size 24x32 --scale 4 --background navy --reduced --no-halo --jobs 1";

/** A call, and the file that it writes or a pattern of what it prints. */
const calls = [
  ["--version", /\d+\.\d+\.\d+/],
  ["new garden", "garden"],
  [`list ${own} --json`, /"figures"/],
  ["list -l garden", /sprout/],
  ["check garden", /reach/],
  ["check --library garden --json", /"problems": ?\[\]/],
  ["ease in_quad --at 0.5 1", /^0\.25\n1\n$/],
  ["ease in_quad --output a.svg", "a.svg"],
  ["ease --list", /^out_back$/m],
  [`pose hare ${own} --clip wake --time 0.1 --reduced`, /"matrix"/],
  [`render hare ${picture} --clip wake --time 0.1 --one-bit --output a.png`, "a.png"],
  ["render --family tide --size 16 -j 2 -o {name}.png", "eaves.png"],
  [`render --all ${own} --size 16 --fps 2 -o all/{name}-{clip}.gif`, "all"],
  ["render hare --size 16 --quality 50 -o a.webp", "a.webp"],
  ["render hare --size 16 -o a.apng", "a.apng"],
  ["render hare --clip wake -o b.svg", "b.svg"],
  ["render hare --clip wake -o b.json", "b.json"],
  ["import b.svg -o b.toml", "b.toml"],
  ["import b.json --name woken --strict --force --output {name}.toml", "woken.toml"],
  [`sheet hare moth ${picture} --clip wake --max-size 512 --padding 1 --output c.png`, "c.json"],
  [`sheet --all ${own} --size 16 --fps 2 --grid --columns 4 -o d.png`, "d.json"],
  ["sheet --family tide --clip wake --size 16 --grid --one-bit -o e.png", "e-table-16-16.png"],
  ["sheet hare --clip wake --size 16 --names phaser -o phaser.png", "phaser.json"],
  ["sheet hare --clip wake --size 16 --names pixi -o pixi.png", "pixi.json"],
  ["sheet hare --clip wake --size 16 --socket head -o socket.png", "socket.json"],
  ["contact --family tide --silhouette --size 32 --columns 5 --output f.png", "f.png"],
  [`contact ${own} --figure hare --clip wake --frames 3 --reduced -o g.png`, "g.png"],
  ["contact hare moth --frames 2 --size 32 -o h.png", "h.png"],
  ["pose hero --machine hero --set speed=2.5 --set 0.4:attack --time 0.6", /"matrix"/],
  ["render hero --machine hero --set 0.1:jump --duration 0.3 --size 16 -o m.gif", "m.gif"],
  ["sheet hero --machine hero --set speed=1 --duration 0.2 --size 16 -o m.png", "m.json"],
  ["contact hero --machine hero --set hit --duration 1 --frames 2 --size 32 -o n.png", "n.png"],
  ["sound moth -o moth.wav", "moth.wav"],
  ["sound engine --hold 0.2 --set rpm=0 --set 0.1:rpm=1 --over 0.1 -o rev.wav", "rev.wav"],
  [`sound bell ${own} --pitch 660 --rate 8000 --seed 2 --output a.wav`, "a.wav"],
  [`pack ${own} --output a.anima`, "a.anima"],
  ["pack moth --family tide --clip hop --voice coin --font tuffy --array some -o a.h", "a.h"],
  [`gallery ${own} --output site`, "site/index.html"],
  [`gallery ${own} --runtime package --output live`, "live/index.html"],
  ["studio --help", /--library[^]*--port[^]*--no-open/],
  ["schema", /"\$schema"/],
  ["schema --output anima.schema.json", "anima.schema.json"],
];

const cwd = scratch();
const data = join(root, "tests/data/format1");
// A gallery only copies the web package, so a stand-in does. tests/web tries the real one.
mkdirSync(join(cwd, "package"));
writeFileSync(join(cwd, "package/anima.js"), "");
writeFileSync(join(cwd, "package/anima.wasm"), "\0asm");

for (const [line, outcome] of calls) {
  test(`anima ${line}`, () => {
    const words = line.split(" ").map((word) => word.replace(/^data/, () => data));
    const printed = anima(words, { cwd });
    if (typeof outcome !== "string") return assert.match(printed, outcome);
    assert.ok(existsSync(join(cwd, outcome)) && statSync(join(cwd, outcome)).size > 0);
  });
}

test("no flag goes out without a line here", () => {
  for (const command of anima(["--help"]).match(/(?<=^ {2})[a-z]+(?= {2})/gm)) {
    const used = calls.filter(([line]) => line.startsWith(`${command} `)).join(" ");
    for (const flag of anima([command, "--help"]).match(/(?<=^ {2}(-\w,)?)--[\w-]+/gm)) {
      assert.ok(flag === "--help" || used.includes(flag), `${command} ${flag}`);
    }
  }
});
