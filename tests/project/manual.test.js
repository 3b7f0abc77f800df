// The manual's examples are real: its code stands in files that the tests build or run, its TOML
// loads, its commands run and its links lead somewhere.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { anima, program, root, run, scratch } from "../support/program.js";
import { filesIn, read } from "./files.js";

const pages = ["README.md", ...filesIn("docs", /\.md$/)];
const fence = /^ *```(\w*)\n([^]*?)^ *```$/gm;

const blocksOf = (page) =>
  [...read(page).matchAll(fence)].map(([, kind, text]) => ({ kind, text }));

const squeezed = (text) => text.replace(/\s+/g, "");

const sourcesLike = (pattern) =>
  ["tests", "examples"].flatMap((folder) => filesIn(folder, pattern).map(read).map(squeezed));
const built = {
  cpp: sourcesLike(/\.[ch]pp$/),
  cmake: sourcesLike(/CMakeLists\.txt$/),
  c: sourcesLike(/\.c$/),
  csharp: sourcesLike(/\.cs$/),
  python: sourcesLike(/\.py$/),
  lua: sourcesLike(/\.lua$/),
  js: sourcesLike(/\.js$/),
  html: sourcesLike(/\.html$/),
};

/** A first line `# NAME.toml` saves the block, and `# NAME.toml, continued` adds it to that file. */
function loadToml(text, cwd) {
  const [, name, continued] = text.match(/^# (\S+\.toml)(, continued)?\n/) ?? [];
  const file = name ? join(cwd, name) : join(scratch(), "example.toml");
  mkdirSync(dirname(file), { recursive: true });
  (continued ? appendFileSync : writeFileSync)(file, text);
  const library = name?.includes("/") ? join(cwd, name.split("/")[0]) : file;
  anima(["list", "-l", library]);
}

/** Its first line, `<!-- NAME.svg -->`, says where. */
function saveSvg(text, cwd) {
  const file = join(cwd, text.match(/^<!-- (\S+\.svg) -->\n/)[1]);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function runCommands(text, cwd) {
  const env = { ...process.env, PATH: dirname(program) + delimiter + process.env.PATH };
  for (const line of text.replaceAll("\\\n", " ").split("\n")) {
    if (/^anima (?!studio)/.test(line)) run("bash", ["-o", "pipefail", "-c", line], { cwd, env });
  }
}

const anchorsOf = (page) =>
  [
    ...read(page)
      .replace(fence, "")
      .matchAll(/^#+ (.*)$/gm),
  ].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page) {
  const prose = read(page)
    .replace(fence, "")
    .replace(/`[^`]*`/g, "");
  return [...prose.matchAll(/(?:\]\(|src=")([^)"#]*)(?:#([^)]*))?/g)]
    .filter(([, path]) => !/^https?:/.test(path))
    .map(([, path, anchor]) => ({ target: path ? join(dirname(page), path) : page, anchor }));
}

for (const page of pages) {
  test(`the examples in ${page} work`, () => {
    const cwd = scratch();
    for (const { kind, text } of blocksOf(page)) {
      if (kind === "toml") loadToml(text, cwd);
      else if (kind === "xml") saveSvg(text, cwd);
      else if (kind === "sh") runCommands(text, cwd);
      else if (kind in built) {
        const stands = built[kind].some((source) => source.includes(squeezed(text)));
        assert.ok(stands, `no file under tests/ or examples/ holds:\n${text}`);
      } else assert.equal(kind, "text", `nothing checks this block:\n${text}`);
    }
  });

  test(`the links in ${page} lead somewhere`, () => {
    for (const { target, anchor } of linksOf(page)) {
      assert.ok(existsSync(join(root, target)), target);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), `${target}#${anchor}`);
    }
  });
}

test("the README lists every page, and every picture is on a page", () => {
  const targetsOf = (from) => from.flatMap(linksOf).map(({ target }) => target);
  const missing = (files, targets) => files.filter((file) => !targets.includes(file));
  assert.deepEqual(missing(pages.slice(1), targetsOf(["README.md"])), []);
  assert.deepEqual(missing(filesIn("docs/pictures", /./), targetsOf(pages)), []);
});
