// Run by `./dev golden`: keeps what the program in $ANIMA makes of each scene and voice.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, pictureOf, poseOf, scenes, soundOf, voices } from "./scenes.js";

const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);

/** JSON with an entry a line, so that a diff shows which part moved. */
function lines(entries) {
  const line = ([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, rounded)}`;
  return `{\n${entries.map(line).join(",\n")}\n}\n`;
}

const files = [["sounds.json", lines(voices.map((voice) => [voice, soundOf(voice)]))]];
for (const scene of scenes) {
  files.push([`pictures/${scene.name}.png`, pictureOf(scene)]);
  files.push([`poses/${scene.name}.json`, lines(Object.entries(poseOf(scene)))]);
}

for (const room of ["pictures", "poses"]) {
  rmSync(join(folder, room), { recursive: true, force: true });
  mkdirSync(join(folder, room));
}
for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
