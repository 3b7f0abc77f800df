import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { build, root, run } from "../support/program.js";

test("no code of the mixer calls anything that locks or waits", () => {
  const objects = ["src/sound", "src/sound/kernels", "src/sound/live"]
    // Under ANIMA_UNITY a folder is one object, named for it.
    .flatMap((folder) => [`${basename(folder)}.cpp`, ...readdirSync(join(root, folder))])
    .map((name) => `:${name}.o:`);
  const calls = run("nm", ["-A", "--undefined-only", join(build, "libanima.a")])
    .split("\n")
    .filter((line) => objects.some((object) => line.includes(object)))
    .map((line) => line.split(" ").at(-1));
  assert.ok(
    calls.some((name) => name.includes("two_to_the")),
    "the synthesiser's calls were read",
  );
  const waits = /pthread|mutex|sem_|futex|syscall|sleep|yield|cxa_guard|__atomic/;
  assert.deepEqual(
    calls.filter((name) => waits.test(name)),
    [],
  );
});
