// The gallery as people really use it: Back, search, odd libraries, and a site that is published again.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, scratch } from "../../support/program.js";
import { host, siteOf, writeSite } from "../site.js";
import * as see from "../visit.js";

const { eventually, noticesOf, painted } = see;
const visit = see.useBrowser();

const orb = "part = [{ name = 'body', shape = 'orb' }]";
const figure = (name, keys = "") => `[[figure]]\nname = '${name}'\n${orb}\n${keys}\n`;
const clip = (name, keys = "") => `[[clip]]\nname = '${name}'\nduration = 0.2\n${keys}
  track = [{ channel = 'x', keys = [[0, 0], [0.2, 1]] }]\n`;
const family = (name, members) =>
  `[[family]]\nname = '${name}'\nclips = ['drift', 'hop']\n${orb}\n` +
  members.map((n) => `[[family.member]]\nnumber = ${n}\nname = 'm${n}'\n`).join("");
const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);

const site = siteOf(
  figure(
    "hopper",
    "title = 'Hopper’s 7 “wonders”'\nline = \"It's half–asleep.\"\nclips = ['hop']",
  ) +
    family("pebble", range(1, 30)) +
    family("reed", range(61, 30)) +
    clip("drift", "loop = true") +
    clip("hop"),
);
const shown = (page) =>
  page.$$eval("article:not([hidden])", (tiles) => tiles.map((tile) => tile.dataset.figure));
const topOf = (page, name) =>
  page.$eval(`[data-figure=${name}]`, (tile) => Math.round(tile.getBoundingClientRect().top));
const state = (page) => page.getAttribute("#play", "aria-label");

test("published again to the same address, it shows the new figures", async (t) => {
  const { folder } = siteOf(figure("old"));
  const url = await host(t, folder);
  const page = await visit(t, url, { failing: true });
  await eventually(() => shown(page), ["old"]);
  siteOf(figure("reloaded"), folder);
  await page.reload();
  await eventually(() => shown(page), ["reloaded"]);
  siteOf(figure("revisited"), folder);
  await page.goto("about:blank");
  await page.goto(url);
  await eventually(() => shown(page), ["revisited"]);

  const index = readFileSync(join(folder, "index.html"), "utf8");
  const names = index.match(/(?<=(src|href)=")[^"]+/g);
  assert.ok(names.length > 10);
  for (const name of names) assert.match(name, /-[0-9a-f]{16}\.\w+$/);
});

test("Back keeps Reduce Motion, and a new link that names it sets it", async (t) => {
  const page = await visit(t, site.url);
  const reduce = page.getByLabel("Reduce Motion");
  await page.click("[data-figure=m1] a");
  await reduce.check();
  await page.goBack();
  await page.waitForSelector("#shelf");
  assert.ok(await reduce.isChecked());
  await page.reload();
  await eventually(() => reduce.isChecked(), true);
  await page.goto(`${site.url}#reduce=0`);
  await eventually(() => reduce.isChecked(), false);
});

test("Back, Escape and a reload each return to the same place among the tiles", async (t) => {
  const page = await visit(t, site.url, { viewport: { width: 390, height: 700 } });
  await page.locator("[data-figure=m75]").scrollIntoViewIfNeeded();
  await painted(page, "[data-figure=m75] canvas");
  await page.evaluate(() => {
    scrollBy(0, document.querySelector("[data-figure=m75]").getBoundingClientRect().top + 40);
  });
  await see.passFrames(page, 5);
  const top = await topOf(page, "m75");
  for (const leave of [
    () => page.keyboard.press("Escape"),
    () => page.goBack(),
    () =>
      page
        .getByLabel("Previous figure")
        .click()
        .then(() => page.goBack()),
    () =>
      page
        .reload()
        .then(() => painted(page))
        .then(() => page.goBack()),
    () => page.goBack().then(() => page.reload()),
  ]) {
    await page.mouse.click(100, 100);
    await painted(page);
    await leave();
    await page.waitForSelector("#shelf");
    await eventually(() => topOf(page, "m75"), top);
  }
});

test("under Reduce Motion a one-shot plays once, in its tile and in the large view", async (t) => {
  const page = await visit(t, site.url, { reducedMotion: "reduce" });
  const tile = "[data-figure=hopper] canvas";
  await painted(page, tile);
  await page.waitForTimeout(400);
  await see.passFrames(page, 2);
  const paintings = await see.paintingsOf(page, tile);
  // Longer than the clip and the rest after it.
  await page.waitForTimeout(1300);
  assert.equal(await see.paintingsOf(page, tile), paintings);

  await page.click("[data-figure=hopper] a");
  await eventually(() => state(page), "Play");
  assert.equal(await page.innerText("#clock"), "0.20 / 0.20 s");
  const again = await page.$eval("#play", (play) => {
    play.click();
    return document.getElementById("clock").textContent;
  });
  assert.equal(again, "0.00 / 0.20 s");
});

test("Space pauses whatever was clicked last, and still presses a button reached by Tab", async (t) => {
  const page = await visit(t, `${site.url}#figure=m1`);
  await painted(page);
  for (const control of [
    "#clips button:last-child",
    "#silhouette",
    "#next",
    "#scrubber",
    "#play",
  ]) {
    await page.click(control);
    const [before, address] = [await state(page), page.url()];
    await page.keyboard.press("Space");
    assert.notEqual(await state(page), before, control);
    await page.keyboard.press("Space");
    assert.deepEqual([await state(page), page.url()], [before, address], control);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await eventually(() => page.url(), /clip=drift/);
  await page.keyboard.press("Space");
  assert.equal(await state(page), "Play");
});

test("a figure that is still on its way can be paused", async (t) => {
  const page = await visit(t, `${site.url}#figure=m1`);
  await painted(page);
  // All in one task, so nothing can arrive in between.
  const labels = await page.evaluate(() =>
    ["play", "next", "play", "play"].map((id) => {
      document.getElementById(id).click();
      return document.getElementById("play").getAttribute("aria-label");
    }),
  );
  assert.deepEqual(labels, ["Play", "Pause", "Play", "Pause"]);
});

test("long titles and many clips leave the picture and its controls in the window", async (t) => {
  const clips = range(0, 60).map((i) => `clip_${i}${i === 1 ? "x".repeat(200) : ""}`);
  const words = `title = '${"Wide ".repeat(100)}${"W".repeat(300)}'\nline = '${"word ".repeat(200)}'`;
  const { url } = siteOf(
    figure("long", `${words}\nclips = ${JSON.stringify(clips)}`) +
      clips.map((c) => clip(c)).join(""),
  );
  for (const [width, height] of [
    [1280, 720],
    [320, 640],
  ]) {
    const page = await visit(t, url, { viewport: { width, height } });
    const boxOf = (query) => page.locator(query).boundingBox();
    await painted(page, "article canvas");
    assert.ok((await boxOf("article")).height < height * 0.6);
    await page.click("article canvas", { force: true });
    await painted(page);
    assert.ok(!(await see.overflows(page)));
    const [picture, play, toml] = await Promise.all(["#picture", "#play", "#toml"].map(boxOf));
    assert.ok(picture.height > height / 3 && play.y + play.height <= height);
    assert.ok(toml.height > 60 && toml.y < height * (width > 860 ? 0.9 : 2));
    await page.getByRole("button", { name: "clip_59" }).click();
    await see.assertAccessible(page);
  }
});

test("search finds a family, either kind of quote, and a number's own figure first", async (t) => {
  const page = await visit(t, site.url, { reducedMotion: "reduce" });
  await eventually(async () => (await shown(page)).length, 61);
  const found = async (words) => {
    await page.fill("#search", words);
    return shown(page);
  };
  assert.deepEqual(
    await found("Reed"),
    range(61, 30).map((n) => `m${n}`),
  );
  for (const words of ["hopper's", "it’s", '"wonders"', "half-asleep"]) {
    assert.deepEqual(await found(words), ["hopper"], words);
  }
  assert.deepEqual(await found("7"), ["m7", "hopper"]);
  assert.deepEqual((await found("")).slice(0, 3), ["hopper", "m1", "m2"]);
});

test("a link to a figure, clip or family that is gone says so, in sight", async (t) => {
  const page = await visit(t, `${site.url}#figure=m1`);
  await painted(page);
  for (const [link, message] of [
    ["figure=gone", /no figure called “gone”/],
    ["figure=m1&clip=gone", /no clip called “gone”/],
    ["family=gone", /no family called “gone”/],
  ]) {
    await page.goto(`${site.url}#${link}`);
    await eventually(() => noticesOf(page), message);
    const { y, height } = await page.locator(".notice").boundingBox();
    assert.ok(y > 0 && y + height < 800);
  }
});

test("the TOML that Copy gives loads alone", async (t) => {
  const folder = scratch();
  const single = (text) => text.replace(/\[(\[\w+\])\]/, "$1");
  writeFileSync(join(folder, "a.toml"), single(figure("a", "clips = ['one', 'two']")));
  for (const name of ["one", "two"])
    writeFileSync(join(folder, `${name}.toml`), single(clip(name)));
  const { url } = writeSite(["-l", folder]);
  const page = await visit(t, `${url}#figure=a`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const copy = join(scratch(), "copy.toml");
  writeFileSync(copy, await page.evaluate(() => navigator.clipboard.readText()));
  const { figures } = JSON.parse(anima(["list", "-l", copy, "--json"]));
  assert.deepEqual(figures[0].clips, ["one", "two"]);
});
