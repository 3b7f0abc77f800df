import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { scratch, tryAnima } from "../../support/program.js";
import { sampleStudio, saveByRename, startStudio, stopStudios } from "../running_studio.js";
import { change, openSample, paints, read, slider } from "../studio_page.js";
import * as see from "../visit.js";

const { eventually, noticesOf, painted, pictureOf } = see;
const visit = see.useBrowser();
after(stopStudios);

const differsFrom = (page, picture) =>
  eventually(async () => (await pictureOf(page)) !== picture, true);

const openFigure = (...given) => openSample(visit, ...given);

test("a save, in place or by rename, updates the figure at the same playhead", async (t) => {
  const { page, firefly } = await openFigure(t, "firefly");
  change(firefly, "#8d86b8", "#112233");
  await paints(page, "#112233");
  saveByRename(firefly, read(firefly).replace("#112233", "#445566"));
  await paints(page, "#445566");
  assert.equal(await page.innerText("#clock"), "0.50 / 1.60 s");
  change(firefly, "# One figure", "# Just one figure");
  change(firefly, 'name = "lamp"', 'name = "lamp" # bright');
  await eventually(() => page.textContent("#toml"), /# bright/);
});

test("an error shows its file, line and source while the picture plays on", async (t) => {
  const { page, firefly } = await openFigure(t, "firefly");
  const line = read(firefly).split("\n").indexOf('parent = "head"') + 1;
  change(firefly, 'parent = "head"', 'parent = "haed" # <b>');
  await eventually(() => noticesOf(page), RegExp(`firefly\\.toml:${line}:10`));
  assert.equal(await page.textContent("#problems code"), 'parent = "haed" # <b>');
  assert.equal(await page.textContent("#problems mark"), '"haed"');
  const paused = await pictureOf(page);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await differsFrom(page, paused);
  await see.assertAccessible(page);

  writeFileSync(firefly, read(firefly).replace("haed", "head").replace("#8d86b8", "#112233"));
  await paints(page, "#112233");
  assert.equal(await noticesOf(page), "");
});

test("a knob's slider redraws the figure, and Save writes that value alone", async (t) => {
  const { page, thistle } = await openFigure(t, "verge");
  const source = read(thistle).replace("count = 5", "count = 5  # tufts").replaceAll("\n", "\r\n");
  writeFileSync(thistle, source);
  await eventually(() => page.textContent("#toml"), /# tufts/);
  const before = await pictureOf(page);
  const { x, y, width, height } = await slider(page, "count").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 10 });
  await eventually(() => page.getByRole("treeitem").count(), 13);
  await differsFrom(page, before);
  await page.mouse.up();
  assert.equal(read(thistle), source);

  await page.getByRole("button", { name: "Save 1 value" }).click();
  await page.getByRole("button", { name: "Saved" }).waitFor();
  assert.equal(read(thistle), source.replace("count = 5", "count = 12"));
});

test("a colour picker repaints, and Discard takes it back", async (t) => {
  const { page } = await openFigure(t, "firefly");
  await page.getByLabel("shell").fill("#123456");
  await paints(page, "#123456");
  await page.getByRole("button", { name: "Discard", exact: true }).click();
  await paints(page, "#4b4668");
  await eventually(() => page.getByLabel("shell").inputValue(), "#4b4668");
});

test("a part is picked on the picture or in the tree, and its numbers can be set", async (t) => {
  const { page, firefly } = await openFigure(t, "firefly", { failing: true });
  const chosen = () => page.getByRole("treeitem", { selected: true }).textContent();
  const rows = await page.$$eval("[role=treeitem]", (all) =>
    all.map((item) => `${item.ariaLevel} ${item.textContent}`).join(),
  );
  assert.equal(
    rows,
    "1 thorax,2 lamp,2 head,3 eye.0,3 eye.1,3 feeler.0,3 feeler.1,2 wing.0,2 wing.1",
  );
  const { width, height } = await page.locator("#picture").boundingBox();
  await page.click("#picture", { position: { x: width / 2, y: height * 0.65 } });
  assert.equal(await chosen(), "lamp");
  await page.getByRole("treeitem", { name: "lamp" }).press("ArrowDown");
  assert.equal(await chosen(), "head");

  const radius = page.locator('[data-field$="/head/radius"]').getByLabel("radius, exactly");
  await radius.fill("-1");
  await radius.press("Enter");
  await eventually(() => noticesOf(page), /Not changed: .*radius/);
  await eventually(() => radius.inputValue(), "0.21");
  const source = read(firefly);
  await radius.fill("0.333");
  await page.keyboard.press("Control+s");
  await eventually(() => read(firefly), source.replace("radius = 0.21", "radius = 0.333"));
  await see.assertAccessible(page);
});

test("a voice's slider redraws its waveform and plays it", async (t) => {
  const { page } = await openFigure(t, "verge");
  await page.getByRole("tab", { name: "Voice" }).click();
  const waveform = () => page.getAttribute("#waveform polygon", "points");
  const before = await waveform();
  await slider(page, "duration").fill("1");
  await eventually(async () => (await waveform()) !== before, true);
  await eventually(() => page.evaluate(() => window.played.at(-1).duration.toFixed(2)), "1.00");
});

test("the timeline has each track's keys and curve, and the cues", async (t) => {
  const { page, firefly } = await openFigure(t, "firefly");
  const tracks = await page.$$eval(".track", (all) =>
    all.map((row) => `${row.textContent} ${row.querySelectorAll(".key").length}`),
  );
  assert.deepEqual(tracks, [
    "thorax y 3",
    "wing.0 rotation 5",
    "wing.1 rotation 5",
    "lamp squash 3",
  ]);
  // The first track is lowest half-way through, and in_out_sine is half-way there at a quarter.
  const curve = (await page.getAttribute(".track polyline", "points")).split(" ");
  assert.deepEqual([curve[0], curve[40], curve[80]], ["0,0", "40,0.5", "80,1"]);
  await page.getByTitle("-0.14 at 0.8 s, in_out_sine").click();
  assert.equal(await page.innerText("#clock"), "0.80 / 1.60 s");

  change(firefly, "loop = true", 'loop = true\ncue = [{ time = 0.4, name = "buzz" }]');
  await page.getByText("buzz", { exact: true }).click();
  assert.equal(await page.innerText("#clock"), "0.40 / 1.60 s");
});

test("it steps by frames, asks the engine for slow motion, and shows an onion skin", async (t) => {
  const { page } = await openFigure(t, "firefly");
  await page.getByLabel("Next frame").click();
  assert.equal(await slider(page, "Time").inputValue(), "31");
  await page.keyboard.press(",");
  await page.getByLabel("Speed").selectOption("0.25");
  await eventually(() => slider(page, "Time").getAttribute("max"), String(1.6 * 240 - 1));
  assert.equal(await slider(page, "Time").inputValue(), "120");
  const plain = (await see.fillsOf(page)).length;
  await page.getByLabel("Onion skin").check();
  assert.equal((await see.fillsOf(page)).length, plain + 6 * 9);
});

test("it shows the findings of `anima check`", async (t) => {
  const { page, folder, firefly } = await openFigure(t, "firefly");
  change(firefly, '[1.6, 0, "in_out_sine"]', '[1.6, 0.5, "in_out_sine"]');
  const { problems } = JSON.parse(tryAnima(["check", folder, "--json"]).stdout);
  assert.ok(problems.some(({ check }) => /seam/.test(check)));
  await page.press("#checks-summary", "Space");
  assert.ok(await page.isVisible("#findings"));
  const messages = () => page.locator("#findings .where + p").allTextContents();
  await eventually(async () => (await messages()).length, problems.length);
  for (const found of await messages())
    assert.ok(problems.some((p) => p.message.startsWith(found)));
  await see.assertAccessible(page);
});

test("a deleted file gets a message, and its figure comes back with it", async (t) => {
  const { page, firefly } = await openFigure(t, "firefly", { failing: true });
  const source = read(firefly);
  rmSync(firefly);
  await eventually(() => noticesOf(page), /no figure called “firefly”/);
  writeFileSync(firefly, source.replace("#8d86b8", "#112233"));
  await paints(page, "#112233");
  assert.equal(await noticesOf(page), "");
});

test("if the one file that it follows is deleted, it says so and recovers", async (t) => {
  const file = join(scratch(), "dot.toml");
  const words = `</script><b> "a" 'b' 🌙`;
  const part = "part = [{ name = 'b', shape = 'orb', fill = '#aabbcc' }]";
  const source = `[figure]\nname = 'dot'\ntitle = ${JSON.stringify(words)}\n${part}`;
  writeFileSync(file, source);
  const page = await visit(t, `${(await startStudio([file])).url}#figure=dot`);
  await paints(page, "#aabbcc");
  assert.equal(await page.textContent("#title"), words);
  rmSync(file);
  await eventually(() => noticesOf(page), /dot\.toml/);
  assert.ok((await see.fillsOf(page)).includes("#aabbcc"));
  writeFileSync(file, source.replace("#aabbcc", "#112233"));
  await paints(page, "#112233");
  assert.equal(await noticesOf(page), "");
});

test("of the tiles, only the one whose figure changed is fetched again", async (t) => {
  const { url, thistle } = await sampleStudio();
  const page = await visit(t, url, { viewport: { width: 1280, height: 1400 } });
  const canvasOf = (name) => `[data-figure="${name}"] canvas`;
  for (const name of ["firefly", "highland", "stray", "verge"]) await painted(page, canvasOf(name));
  await page.getByLabel("Reduce Motion").check();
  const takes = () => page.requested.filter((address) => address.includes("/api/take"));
  await eventually(() => takes().length, 8);
  saveByRename(thistle, read(thistle).replace("tilt = -12", "tilt = 30"));
  await eventually(() => takes().at(8), /figure=verge/);
  await see.passFrames(page, 5);
  assert.equal(takes().length, 9);
});

test("an empty folder says so, and shows the first figure that is saved in it", async (t) => {
  const folder = scratch();
  const studio = await startStudio([folder]);
  const page = await visit(t, studio.url);
  await page.getByText("This library has no figures yet.").waitFor();
  writeFileSync(
    join(folder, "a.toml"),
    "[figure]\nname = 'a'\npart = [{name = 'b', shape = 'orb'}]",
  );
  await painted(page, '[data-figure="a"] canvas');
  assert.equal(await noticesOf(page), "");
});

test("a studio of another revision gets a message, and nothing is drawn", async (t) => {
  const page = await visit(t, (await sampleStudio()).url);
  const news = { revision: 4, run: "a", version: 1, figures: [{ name: "a" }], removed: [] };
  await page.route("**/api/news*", (route) => route.fulfill({ json: news }));
  await page.reload();
  await eventually(() => noticesOf(page), /reads revision 3 .* revision 4/);
  assert.equal(await page.locator("article").count(), 0);
});

test("with no path it shows the built-in library, and it fits a phone's width", async (t) => {
  const studio = await startStudio([]);
  const page = await visit(t, studio.url, { viewport: { width: 360, height: 700 } });
  await eventually(() => page.locator("article").count(), 116);
  await page.click("article a");
  await page.waitForSelector(".field");
  assert.ok(!(await see.overflows(page)));
});
