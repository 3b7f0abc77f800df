import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../../support/browser.js";
import { anima, scratch } from "../../support/program.js";
import { assertShows, exportKite, kite, screenshot } from "../pictures.js";

const browser = await launchBrowser();
const page = await browser.newPage();
after(() => browser.close());

const open = (path) => page.goto(pathToFileURL(path).href);

async function showAt(time) {
  await page.evaluate((seconds) => {
    document.documentElement.pauseAnimations();
    document.documentElement.setCurrentTime(seconds);
  }, time);
  return screenshot(page);
}

test("a still shows the pose at its time, and holds no animation", async () => {
  const path = exportKite("svg", "kite_pop", "--time", 0.45, "--background", "#00808080");
  assert.doesNotMatch(readFileSync(path, "utf8"), /<animate/);
  await open(path);
  assertShows(await screenshot(page), "kite_pop", 0.45, "--background", "#00808080");
});

test("with no clip it is a still", () => {
  const path = join(scratch(), "rest.svg");
  anima(["render", ...kite, "-o", path]);
  assert.doesNotMatch(readFileSync(path, "utf8"), /<animate/);
});

test("a loop plays with no script, and repeats after its duration", async () => {
  const path = exportKite("svg", "kite_sway");
  assert.doesNotMatch(readFileSync(path, "utf8"), /<script|\son\w+=/);
  await open(path);
  for (const time of [0, 0.31, 0.6, 0.877, 1.19, 12.31]) {
    assertShows(await showAt(time), "kite_sway", time);
  }
});

test("a one-shot plays once, with its burst, and holds its last pose", async () => {
  await open(exportKite("svg", "kite_pop"));
  for (const time of [0.1, 0.29, 0.41, 0.7, 0.9, 1.3]) {
    assertShows(await showAt(time), "kite_pop", time);
  }
});

test("markup in a name or in a part's text stays text", async () => {
  const words = `</title><script>"a" & 'b'</script>]]>`;
  const folder = scratch();
  const text = JSON.stringify(words);
  writeFileSync(
    join(folder, "odd.toml"),
    `[figure]\nname = ${text}\nline = ${text}
    part = [
      { name = ${text}, shape = "orb", stroke = "red", group = true },
      { name = "words", shape = "text", text = ${text}, mask = ${text} },
    ]`,
  );
  anima(["render", "--all", "-l", "odd.toml", "--clip", "wake", "-o", "odd.svg"], { cwd: folder });
  await open(join(folder, "odd.svg"));
  const found = await page.evaluate(() => [
    document.querySelector("script, parsererror"),
    document.querySelector("title").textContent,
    document.querySelector("desc").textContent,
    [...new Set([...document.querySelectorAll("[data-name]")].map((each) => each.dataset.name))],
  ]);
  const names = [`${words} group`, words, `${words} stroke`, "words masked", "words"];
  assert.deepEqual(found, [null, words, words, names]);
});
