import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, root } from "../support/program.js";

test("docs/cli.md gives every flag of every command", () => {
  const [shared, ...sections] = readFileSync(join(root, "docs/cli.md"), "utf8").split(
    /^## (?=[a-z])/m,
  );
  const commands = anima(["--help"]).match(/(?<=^ {2})[a-z]+(?= {2})/gm);
  assert.ok(commands.includes("render"));
  for (const command of commands) {
    const section = sections.find((text) => text.startsWith(`${command}\n`));
    assert.ok(section, command);
    for (const flag of anima([command, "--help"]).match(/(?<=^ {2}(-\w,)?)--[\w-]+/gm)) {
      assert.ok((shared + section).includes(flag), `${command} ${flag}`);
    }
  }
});
