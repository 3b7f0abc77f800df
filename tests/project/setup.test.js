// What ./dev installs on each kind of system, with stand-ins for apt and dpkg.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { root, run, scratch } from "../support/program.js";

/** Asks for four packages where only cmake is installed. Gives what was said, and asked of apt. */
function setUp(id, version) {
  const folder = scratch();
  const log = join(folder, "apt.log");
  const programs = {
    "apt-get": `echo "$*" >>'${log}'`,
    "apt-cache": `case $2 in g++|chromium-browser) echo '  Candidate: 4:13' ;;
      chromium) echo '  Candidate: (none)' ;; esac`,
    "dpkg-query": `test "$4" = cmake && echo installed`,
    sudo: `exec "$@"`,
  };
  for (const [name, text] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
  const OS_RELEASE = join(folder, "os-release");
  writeFileSync(OS_RELEASE, `ID=${id}\nID_LIKE=debian\nVERSION_ID="${version}"\n`);
  const env = { ...process.env, OS_RELEASE, PATH: folder + delimiter + process.env.PATH };
  const script = "source scripts/setup.bash; install_missing cmake g++ chromium clang-tidy-22";
  const said = run("bash", ["-euc", script], { cwd: root, env });
  return { said, asked: existsSync(log) ? readFileSync(log, "utf8") : "" };
}

test("on Debian 12, what is missing is installed", () => {
  assert.match(
    setUp("debian", "12").asked,
    /^install [-\w ]*recommends g\+\+ chromium clang-tidy-22$/m,
  );
});

for (const [id, version] of [
  ["ubuntu", "22.04"],
  ["ubuntu", "24.04"],
  ["debian", "13"],
]) {
  test(`on ${id} ${version}, nothing is installed, and only names that exist are advised`, () => {
    const { said, asked } = setUp(id, version);
    assert.equal(asked, "");
    assert.match(said, /apt-get install g\+\+ chromium-browser$/m);
    assert.match(said, /apt knows none of these.*: clang-tidy-22$/m);
  });
}
