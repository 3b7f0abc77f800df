// The scene's script and pack, what C++ prints for them, and the same scene in JavaScript.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anima, build, root, run, scratch } from "../../support/program.js";

export const folder = join(root, "tests/c/scene");
export const script = readFileSync(join(folder, "script.txt"), "utf8");
export const pack = join(scratch(), "hero.anima");
anima(["pack", "hero", "-o", pack]);

const expected = run(join(build, "bin/scene_in_cpp"), [pack], { input: script });

/** Words must be the same, and numbers within `tolerance`. */
export function assertSameScene(printed, tolerance = 0) {
  const linesOf = (text) => text.trim().split("\n");
  const cues = linesOf(expected).filter((line) => line.startsWith("cue"));
  const named = new Set(cues.map((line) => line.split(" ")[2]));
  for (const name of ["step", "strike", "leap", "land", "hurt", "pop"])
    assert.ok(named.has(name), name);
  assert.equal(linesOf(printed).length, linesOf(expected).length);
  linesOf(printed).forEach((line, at) => {
    const [words, wanted] = [line, linesOf(expected)[at]].map((each) => each.split(" "));
    const alike = (word, i) => words[i] === word || Math.abs(words[i] - word) <= tolerance;
    assert.ok(
      wanted.every(alike),
      `line ${at + 1}\n     C++: ${wanted.join(" ")}\n   other: ${line}`,
    );
  });
}

/** It uses nothing outside itself, so that it can be run in a page. */
export async function playInJavaScript({ module, pack, script }) {
  const { load } = await import(module);
  const hero = (await load(pack)).animator("hero");
  const lines = [];
  let saved;
  const verbs = {
    seed: (seed) => (hero.seed = seed),
    speed: (speed) => (hero.speed = speed),
    adjust: (part, rotation) => hero.adjust(part, { rotation }),
    move_to: (x, y) => hero.moveTo({ x, y }),
    play: (clip, fade) => hero.play(clip, { fade }),
    go: (layer, state) => hero.layer(layer).go(state),
    save: () => (saved = hero.copy()),
    restore: () => hero.assign(saved),
    run(count) {
      for (let frame = 0; frame < count; ++frame) {
        for (const { name, layer, offset, pitch } of hero.update(1 / 60)) {
          lines.push(["cue", frame, name, layer, offset, pitch]);
        }
      }
      for (const part of hero.parts) {
        lines.push(["part", part, ...hero.matrix(part), hero.opacity(part)]);
      }
    },
  };
  for (const line of script.trim().split("\n")) {
    const [verb, ...words] = line.split(" ").map((word) => (isNaN(word) ? word : Number(word)));
    (verbs[verb] ?? hero[verb].bind(hero))(...words);
  }
  return lines.map((line) => line.join(" ")).join("\n");
}
