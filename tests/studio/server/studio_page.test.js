import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { scratch, tryAnima } from "../../support/program.js";
import { box, button, middleOf, part, settled, slider } from "../designer.js";
import { sampleStudio, saveByRename, startStudio, stopStudios } from "../running_studio.js";
import { change, clockOf, openSample, paints, read, save, says, textOf } from "../studio_page.js";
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
  assert.equal(await clockOf(page), "0.500 / 1.600");
  await page.getByRole("tab", { name: "TOML" }).click();
  change(firefly, "# One figure", "# Just one figure");
  change(firefly, 'name = "lamp"', 'name = "lamp" # bright');
  await eventually(() => textOf(page), /# bright/);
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
  await page.getByRole("tab", { name: "TOML" }).click();
  await eventually(() => textOf(page), /# tufts/);
  await page.getByRole("tab", { name: "Properties" }).click();
  const before = await pictureOf(page);
  const { x, y, width, height } = await slider(page, "count").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 10 });
  await eventually(() => page.getByRole("treeitem").count(), 13);
  await differsFrom(page, before);
  await page.mouse.up();
  assert.equal(read(thistle), source);

  await button(page, "Save").click();
  await says(page, "Saved");
  assert.equal(read(thistle), source.replace("count = 5", "count = 12"));
});

test("a colour picker repaints, Discard takes it back, and Undo takes that back", async (t) => {
  const { page } = await openFigure(t, "firefly");
  await page.getByLabel("shell", { exact: true }).fill("#123456");
  await paints(page, "#123456");
  await page.getByRole("button", { name: "Discard", exact: true }).click();
  await paints(page, "#4b4668");
  await eventually(() => page.getByLabel("shell", { exact: true }).inputValue(), "#4b4668");
  await page.keyboard.press("Control+z");
  await paints(page, "#123456");
});

test("a part is picked on the picture or in the tree, and its numbers can be set", async (t) => {
  const { page, hand, firefly } = await openFigure(t, "firefly");
  const chosen = () =>
    page.getByRole("treeitem", { selected: true }).locator(".label").textContent();
  const rows = await page.$$eval("[role=treeitem]", (all) =>
    all.map((item) => `${item.ariaLevel} ${item.querySelector(".label").textContent}`).join(),
  );
  assert.equal(
    rows,
    "1 thorax,2 lamp,2 head,3 eye.0,3 eye.1,3 feeler.0,3 feeler.1,2 wing.0,2 wing.1",
  );
  const unpicked = await pictureOf(page);
  await page.mouse.click(...(await hand.pixelOf(0, 0.45)));
  await eventually(chosen, "lamp");
  // It keeps its place in the stack, so a change of depth can be seen.
  assert.equal(await pictureOf(page), unpicked);
  await page.getByRole("tree").press("ArrowDown");
  await eventually(chosen, "head");

  const source = read(firefly);
  await box(page, "radius").fill("0.333");
  await save(page);
  assert.equal(read(firefly), source.replace("radius = 0.21", "radius = 0.333"));
  await hand.type("depth", "-9");
  assert.notEqual(await pictureOf(page), unpicked);
  await see.assertAccessible(page);
});

test("the text and the picture follow each other, and an error shows at its line", async (t) => {
  const { page, hand, firefly } = await openFigure(t, "firefly");
  const source = read(firefly).replaceAll("\n", "\r\n");
  saveByRename(firefly, `${source}# End`);
  await hand.click(page.getByRole("tab", { name: "TOML" }));
  await eventually(() => textOf(page), /# End$/);
  await hand.click(part(page, "lamp"));
  await page.focus("#surface");
  await hand.press("Shift+ArrowDown");
  await eventually(() => textOf(page), /y = 0\.78/);

  await hand.click(page.locator(".CodeMirror-line", { hasText: "radius = 0.21" }));
  assert.equal(await part(page, "head").getAttribute("aria-selected"), "true");
  const before = await pictureOf(page);
  await hand.press("End", "Enter");
  await page.keyboard.type("scal = 2");
  await eventually(() => page.textContent(".under.fault"), /scal.*scale/);
  assert.equal(await page.textContent("span.fault"), "scal");
  assert.equal(await pictureOf(page), before);
  await see.assertAccessible(page);
  await hand.press("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "e");
  await differsFrom(page, before);
  await save(page);
  const typed = source.replace("y = 0.68", "y = 0.78").replace("radius = 0.21", "$&\r\nscale = 2");
  assert.equal(read(firefly), `${typed}# End`);
});

test("a voice's slider redraws its waveform and plays it", async (t) => {
  const { page } = await openFigure(t, "verge");
  await page.click("[data-asset^=voice]");
  const waveform = () => page.getAttribute("#waveform polygon", "points");
  await eventually(waveform, /\d/);
  const before = await waveform();
  await slider(page, "duration").fill("1");
  await eventually(async () => (await waveform()) !== before, true);
  await eventually(() => page.evaluate(() => window.played.at(-1).duration.toFixed(2)), "1.00");
});

test("the timeline has each track's keys and curve, and goes to a key's very time", async (t) => {
  const { page, hand, firefly } = await openFigure(t, "firefly");
  const tracks = await page.$$eval(".row.track", (all) =>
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
  assert.deepEqual([curve[0], curve[30], curve[60]], ["0,0", "30,0.5", "60,1"]);
  await hand.click("root y at 0.8 s: -0.14, in_out_sine");
  assert.equal(await clockOf(page), "0.800 / 1.600");

  change(firefly, "loop = true", 'loop = true\ncue = [{ time = 0.413, name = "buzz" }]');
  await hand.click("Cue buzz at 0.413 s");
  assert.equal(await clockOf(page), "0.413 / 1.600");
});

test("an ease is shaped by its handles, and a drag that is escaped leaves no trace", async (t) => {
  const { page, hand, firefly } = await openFigure(t, "firefly");
  const source = read(firefly);
  const key = button(page, "root y at 0.8 s: -0.14, in_out_sine");
  await page.mouse.move(...(await middleOf(key)));
  await page.mouse.down();
  await page.mouse.move(...(await hand.timeOf(1.2)));
  await says(page, "Save");
  await hand.press("Escape");
  await page.mouse.up();
  await says(page, "Saved");

  await hand.type(page.getByRole("textbox", { name: "ease" }), "cubic-bezier(0.2, 0, 0.5, 1)");
  await page.getByRole("button", { name: "Start handle" }).focus();
  await hand.press("ArrowRight");
  await hand.press("ArrowUp");
  await see.assertAccessible(page);
  await save(page);
  const shaped = '-0.14, "cubic-bezier(0.25, 0.05, 0.5, 1)"';
  assert.equal(read(firefly), source.replace('-0.14, "in_out_sine"', shaped));
});

test("it steps by frames, finer in slow motion, and shows an onion skin", async (t) => {
  const { page, hand } = await openFigure(t, "firefly");
  await hand.click("Next frame");
  assert.equal(await clockOf(page), "0.517 / 1.600");
  await hand.press(",");
  await hand.choose("Speed", "0.25");
  await hand.click("Next frame");
  assert.equal(await clockOf(page), "0.504 / 1.600");
  const plain = (await see.fillsOf(page)).length;
  await hand.click("Onion skin");
  await eventually(async () => (await see.fillsOf(page)).length, plain + 6 * 9);
});

test("it shows the findings of `anima check`", async (t) => {
  const { page, folder, firefly } = await openFigure(t, "firefly");
  change(firefly, '[1.6, 0, "in_out_sine"]', '[1.6, 0.5, "in_out_sine"]');
  const { problems } = JSON.parse(tryAnima(["check", folder, "--json"]).stdout);
  assert.ok(problems.some(({ check }) => /seam/.test(check)));
  await eventually(
    () => page.textContent("#checks-summary"),
    RegExp(`^${problems.length} finding`),
  );
  await page.press("#checks-summary", "Enter");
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
  assert.equal(await page.title(), `${words} · Anima studio`);
  rmSync(file);
  await eventually(() => noticesOf(page), /dot\.toml/);
  assert.ok((await see.fillsOf(page)).includes("#aabbcc"));
  writeFileSync(file, source.replace("#aabbcc", "#112233"));
  await paints(page, "#112233");
  assert.equal(await noticesOf(page), "");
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
  await painted(page);
  assert.equal(await noticesOf(page), "");
});

test("a studio of another revision gets a message, and nothing is drawn", async (t) => {
  const page = await visit(t, (await sampleStudio()).url);
  const news = { revision: 4, run: "a", version: 1, figures: [{ name: "a" }], removed: [] };
  await page.route("**/api/news*", (route) => route.fulfill({ json: news }));
  await page.reload();
  await eventually(() => noticesOf(page), /reads revision 3 .* revision 4/);
  assert.equal(await page.getByRole("treeitem").count(), 0);
});

test("with no path it shows the built-in library, and it fits a phone's width", async (t) => {
  const studio = await startStudio([]);
  const page = await visit(t, studio.url, { viewport: { width: 360, height: 700 } });
  await page.getByLabel(/All \d+ figures/).click();
  await page.keyboard.type("moth");
  await painted(page, "canvas[data-figure=moth]");
  await button(page, "moth").click();
  await settled(page);
  assert.equal(await page.inputValue("#name"), "moth");
  assert.ok(!(await see.overflows(page)));
});
