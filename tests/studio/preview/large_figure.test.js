import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { program, run, scratch, tryAnima } from "../../support/program.js";

test("a gallery of 2,001 parts that move for 60 s takes under 300 MB", () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "large.toml"),
    `[[figure]]
     name = "large"
     clips = ["long"]
     part = [{ name = "core", shape = "orb" },
             { name = "petal", shape = "petal", repeat = 2000, x = "i / 100", rotation = "i" }]

     [[clip]]
     name = "long"
     duration = 60
     loop = true
     track = [{ channel = "rotation", keys = [[0, 0], [30, 300], [60, 0]] }]`,
  );
  const call = 'ulimit -d 300000 && exec "$0" gallery -l large.toml -o site';
  run("bash", ["-c", call, program], { cwd });
  assert.ok(existsSync(join(cwd, "site/index.html")));
});

test("a figure over the limit of parts times frames is refused by name", () => {
  const cwd = scratch();
  const names = Array.from({ length: 14 }, (_, i) => `c${i}`);
  writeFileSync(
    join(cwd, "large.toml"),
    `figure = { name = "large", clips = ${JSON.stringify(names)},
                part = [{ name = "core" }, { name = "dot", shape = "orb", repeat = 2000 }] }
     clip = [${names.map((name) => `{ name = "${name}", duration = 60 }`)}]`,
  );
  const { status, stderr } = tryAnima(["gallery", "-l", "large.toml", "-o", "site"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /"large" has 2,001 parts and 840 s of clips.*limit of 50,000,000/);
  assert.ok(!existsSync(join(cwd, "site/index.html")));
});
