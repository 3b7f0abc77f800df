import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { anima, root, scratch } from "../../support/program.js";
import { host, siteOf, writeSite } from "../site.js";
import * as see from "../visit.js";

const { eventually, painted } = see;
const visit = see.useBrowser();
const site = writeSite();
const listed = JSON.parse(anima(["list", "--json"])).figures;
const families = "vesper ember tide bloom frost chime lantern current prism aurora".split(" ");
const firefly = ["-l", join(root, "tests/data/firefly.toml")];

const canvasOf = (name) => `[data-figure="${name}"] canvas`;
const namesWhere = (holds) => listed.filter(holds).map((figure) => figure.name);
const shown = (page) =>
  page.$$eval("article:not([hidden])", (tiles) => tiles.map((tile) => tile.dataset.figure));

test("116 tiles stand in their families, each with its number, title, rarity and line", async (t) => {
  const page = await visit(t, site.url);
  await eventually(() => page.locator("article[data-figure] canvas").count(), 116);
  const groups = await page.$$eval("section", (sections) =>
    sections.map((s) => [s.querySelector("h2").textContent, s.querySelectorAll("article").length]),
  );
  assert.deepEqual(groups, [["Figures", 16], ...families.map((family) => [family, 10])]);
  const tiles = await page.$$eval("article", (all) =>
    all.map((tile) => [
      tile.dataset.figure,
      [tile.closest("section").dataset.family, tile.textContent],
    ]),
  );
  const texts = new Map(tiles);
  for (const { name, title, line, family, number, rarity } of listed) {
    const facts = family ? `${String(number).padStart(3, "0")} ${rarity}` : "";
    assert.deepEqual(texts.get(name), [family ?? "", title + facts + line]);
  }
  const icon = await page.$eval("link[rel=icon]", (link) => link.href);
  assert.match(readFileSync(fileURLToPath(icon), "utf8"), /^<svg/);
  await see.assertAccessible(page);
});

test("each filter narrows the tiles, and the view is kept in the URL", async (t) => {
  const page = await visit(t, site.url, { reducedMotion: "reduce" });
  for (const family of families) {
    await page.selectOption("#family", family);
    assert.deepEqual(
      await shown(page),
      namesWhere((f) => f.family === family),
    );
  }
  await page.selectOption("#family", "");
  for (const rarity of ["common", "uncommon", "secret", "rare"]) {
    await page.selectOption("#rarity", rarity);
    assert.deepEqual(
      await shown(page),
      namesWhere((f) => f.rarity === rarity),
    );
  }
  await page.selectOption("#family", "tide");
  await page.reload();
  await eventually(
    () => shown(page),
    namesWhere((f) => f.family === "tide" && f.rarity === "rare"),
  );
  assert.equal(await page.locator("section:visible").count(), 1);
});

test("search finds a name, a number or a line, and says when nothing matches", async (t) => {
  const page = await visit(t, site.url, { reducedMotion: "reduce" });
  const search = page.locator("input[type=search]");
  const member = listed.find((figure) => figure.number === 7);
  await search.fill("PAPER_lan");
  await eventually(() => shown(page), ["paper_lantern"]);
  for (const words of ["7", "007", member.line]) {
    await search.fill(words);
    assert.deepEqual(await shown(page), [member.name]);
  }
  await search.fill("zzz (");
  assert.ok(await page.getByText("No figure matches.").isVisible());
  await page.getByText("Show every figure").click();
  assert.equal((await shown(page)).length, 116);
});

test("under 300 KB is loaded before the first tiles move, and no sound", async (t) => {
  const page = await visit(t, site.url, { viewport: { width: 1920, height: 1080 } });
  await painted(page, canvasOf("moth"));
  const first = await see.pictureOf(page, canvasOf("moth"));
  await eventually(async () => (await see.pictureOf(page, canvasOf("moth"))) !== first, true);
  const files = [...new Set(page.requested)].map((url) => readFileSync(fileURLToPath(url)));
  const size = files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 300e3);
  assert.ok(!page.requested.some((url) => url.endsWith(".wav")));
});

test("a tile off screen is neither loaded nor painted", async (t) => {
  const page = await visit(t, site.url);
  const last = site.figures.find((figure) => figure.number === 100);
  await painted(page, canvasOf("moth"));
  await see.passFrames(page, 10);
  assert.equal(await see.paintingsOf(page, canvasOf(last.name)), 0);
  assert.ok(!page.requested.some((url) => url.endsWith(last.drawing)));

  await page.keyboard.press("End");
  await painted(page, canvasOf(last.name));
  const before = await see.paintingsOf(page, canvasOf("moth"));
  await eventually(async () => (await see.paintingsOf(page, canvasOf(last.name))) > 10, true);
  assert.equal(await see.paintingsOf(page, canvasOf("moth")), before);
});

test("Reduce Motion starts from the system's setting, and stills the idles", async (t) => {
  const page = await visit(t, site.url, { reducedMotion: "reduce" });
  const moth = canvasOf("moth");
  await painted(page, moth);
  assert.ok(await page.getByLabel("Reduce Motion").isChecked());
  const still = await see.pictureOf(page, moth);
  await see.passFrames(page, 20);
  assert.ok((await see.pictureOf(page, moth)) === still);

  await page.getByLabel("Reduce Motion").uncheck();
  await eventually(async () => (await see.pictureOf(page, moth)) !== still, true);
  await page.reload();
  await painted(page, moth);
  assert.ok(!(await page.getByLabel("Reduce Motion").isChecked()));
});

test("each figure's pixels match `anima render`, across the clips, reduced or not", async (t) => {
  const page = await visit(t, site.url, { reducedMotion: "reduce" });
  const file = join(scratch(), "engine.png");
  for (const [i, { name, clips, reach }] of listed.entries()) {
    const choice = { clip: clips[i % clips.length], reduced: i % 4 === 1 };
    const scale = Math.round(70 / reach);
    const entry = site.figures.find((figure) => figure.name === name);
    const { time, url } = await page.evaluate(
      async ([entry, choice, scale]) => {
        /* global FileSource, paintTake */
        const take = await new FileSource().take(entry, choice);
        const frame = Math.floor(take.data.frames * 0.4);
        const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
        const context = canvas.getContext("2d");
        context.clearRect(0, 0, 256, 256);
        context.fillStyle = "#14121f";
        context.fillRect(0, 0, 256, 256);
        paintTake(context, take, frame, { x: 128, y: 128, scale });
        return { time: take.timeOf(frame), url: canvas.toDataURL() };
      },
      [entry, choice, scale],
    );
    const flags = ["--clip", choice.clip, "--time", time, ...(choice.reduced ? ["--reduced"] : [])];
    anima(["render", name, ...flags, "--scale", scale, "--background", "#14121f", "-o", file]);
    const engine = PNG.sync.read(readFileSync(file)).data;
    const drawn = PNG.sync.read(Buffer.from(url.split(",")[1], "base64")).data;
    const errors = engine.map((level, at) => Math.abs(level - drawn[at]));
    const mean = errors.reduce((sum, error) => sum + error) / errors.length;
    const far = errors.filter((error) => error > 40).length;
    assert.ok(mean < 0.7 && far < 100, `${name} ${choice.clip}: mean ${mean}, ${far} far off`);
  }
});

test("a tile opens by keyboard to its clips, scrubber, silhouette and TOML", async (t) => {
  const page = await visit(t, site.url, { permissions: ["clipboard-read", "clipboard-write"] });
  const hare = listed.find((figure) => figure.name === "hare");
  await painted(page, canvasOf("hare"));
  await page.keyboard.press("/");
  await page.keyboard.type(hare.line);
  for (let i = 0; i < 4; ++i) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await painted(page);
  assert.deepEqual(await page.locator("#clips button").allTextContents(), hare.clips);

  const scrubber = page.getByLabel("Time", { exact: true });
  const idleFrames = await scrubber.getAttribute("max");
  await page.getByRole("button", { name: "wake" }).click();
  await eventually(async () => (await scrubber.getAttribute("max")) !== idleFrames, true);
  await eventually(() => page.url(), /figure=hare&clip=wake/);
  await scrubber.press("End");
  await scrubber.press("Home");
  assert.match(await page.innerText("#clock"), /^0\.00 /);
  await scrubber.fill("12");
  await page.getByLabel("Silhouette").check();
  assert.deepEqual(new Set(await see.fillsOf(page)), new Set(["#000000"]));

  await page.getByRole("button", { name: "Copy" }).click();
  await eventually(() => page.evaluate(() => navigator.clipboard.readText()), /name = "hare"/);
  await see.assertAccessible(page);
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), hare.title);
  await page.goBack();
  await page.waitForSelector("#view[open]");
});

test("the large view pauses on Space, and steps through the figures that are filtered", async (t) => {
  const tide = namesWhere((figure) => figure.family === "tide");
  const page = await visit(t, `${site.url}#family=tide&figure=${tide[0]}`);
  await painted(page);
  await page.keyboard.press("Space");
  const before = await see.paintingsOf(page, "#picture");
  await see.passFrames(page, 10);
  assert.equal(await see.paintingsOf(page, "#picture"), before);
  await page.getByLabel("Previous figure").click();
  assert.ok(page.url().endsWith(`figure=${tide.at(-1)}`));
  await page.getByLabel("Next figure").click();
  await page.getByLabel("Next figure").click();
  assert.ok(page.url().endsWith(`figure=${tide[1]}`));
});

test("it draws and sounds from a folder of a web host too", async (t) => {
  const page = await visit(t, await host(t, site.folder), { reducedMotion: "reduce" });
  await painted(page, canvasOf("moth"));
  await page.getByRole("link", { name: "Moth", exact: true }).click();
  await eventually(() => page.textContent("#toml"), /name = "moth"/);
  await page.getByRole("button", { name: "Play voice" }).click();
  await eventually(() => page.evaluate(() => window.played.length), 1);
});

test("a voice is loaded when it is played, by its button or by a clip's cue", async (t) => {
  const page = await visit(t, `${site.url}#figure=moth`);
  const played = () => page.evaluate(() => window.played);
  await painted(page);
  assert.ok(!page.requested.some((url) => url.endsWith(".wav")));
  await page.getByRole("button", { name: "Play voice" }).click();
  await eventually(async () => (await played()).length, 1);
  const [{ url, duration }] = await played();
  assert.ok(url.endsWith(site.figures.find((figure) => figure.name === "moth").sound));
  assert.ok(duration > 0.05);
  await page.getByRole("button", { name: "release" }).click();
  await eventually(async () => (await played()).length, 2);
});

test("it fits a phone's width", async (t) => {
  const page = await visit(t, site.url, { viewport: { width: 320, height: 640 } });
  await painted(page, "article canvas");
  assert.ok(!(await see.overflows(page)));
  await page.click("article a");
  await painted(page);
  assert.ok(!(await see.overflows(page)));
});

test("data of another revision gets a message, and nothing is drawn", async (t) => {
  const { url, catalogue } = writeSite(firefly);
  writeFileSync(catalogue, readFileSync(catalogue, "utf8").replace('"revision":3', '"revision":4'));
  const page = await visit(t, url);
  await eventually(() => see.noticesOf(page), /reads revision 3 .* revision 4/);
  assert.equal(await page.locator("article").count(), 0);
});

test("a missing data file gets a message, and the page recovers when it is back", async (t) => {
  const { folder, url, figures } = writeSite(firefly);
  const file = join(folder, "data", figures[0].drawing);
  renameSync(file, `${file}.away`);
  const page = await visit(t, url, { failing: true });
  await eventually(() => see.noticesOf(page), /Cannot load data\/firefly/);
  renameSync(`${file}.away`, file);
  await painted(page, canvasOf("firefly"));
  assert.equal(await see.noticesOf(page), "");
});

test("markup, quotes and emoji in a name, title or line show as text", async (t) => {
  const name = "é&#%“名”";
  const words = `</script><img src=x onerror="alert(1)"> 'a' \\ 🌙`;
  const { url } = siteOf(`[[figure]]
    name = "${name}"
    title = ${JSON.stringify(words)}
    line = ${JSON.stringify(words)}
    clips = []
    part = [{ name = "body", shape = "orb" }]`);
  const page = await visit(t, url);
  await painted(page, "article canvas");
  assert.equal(await page.textContent("article"), words + words);
  await page.click("article a");
  await page.reload();
  await painted(page);
  assert.deepEqual(
    [await page.textContent("#title"), await page.textContent("#line")],
    [words, words],
  );
});

test("an empty library, and a figure that is not there, each get a plain message", async (t) => {
  const page = await visit(t, `${siteOf("# Nothing yet.").url}#figure=gone`);
  await page.getByText("This library has no figures yet.").waitFor();
  assert.match(await see.noticesOf(page), /no figure called “gone”/);
});
