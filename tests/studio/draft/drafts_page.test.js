// Unsaved values outlast whatever happens to the page, the studio or the file.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { run } from "../../support/program.js";
import { box, button, settled, slider } from "../designer.js";
import { saveByRename, startStudio, stopStudios } from "../running_studio.js";
import { change, openSample, paints, read, save, says } from "../studio_page.js";
import * as see from "../visit.js";

const { eventually, noticesOf } = see;
const visit = see.useBrowser();
after(stopStudios);

const tiltIs = (page, value) => eventually(() => box(page, "tilt").inputValue(), value);
const tilted = (text) => text.replace("tilt = -12", "tilt = 40");

/** Waits until the studio has every change, and the page marks so many values as unsaved. */
async function drafted(page, count) {
  await settled(page);
  await eventually(() => page.locator(".field.changed").count(), count);
  await says(page, "Save");
}

/** The sample studio with one unsaved value: the tilt of the figure `verge` is 40. */
async function withDraft(t) {
  const studio = await openSample(visit, t, "verge", { failing: true });
  await slider(studio.page, "tilt").fill("40");
  await drafted(studio.page, 1);
  return { ...studio, source: read(studio.thistle) };
}

/** Starts the studio again on its port, and opens its new address in another tab. */
async function restart({ page, folder, port }) {
  const again = await startStudio([folder], port);
  const tab = await page.context().newPage();
  await tab.goto(`${again.url}#figure=verge`);
  return tab;
}

test("a value outlasts a reload and a killed studio, and is kept outside the assets", async (t) => {
  const studio = await withDraft(t);
  const { page, folder, thistle, source } = studio;
  await page.reload();
  await tiltIs(page, "40");
  await studio.stop("SIGKILL");
  await eventually(() => noticesOf(page), /connection to the studio is lost/);
  assert.deepEqual(readdirSync(folder), ["firefly.toml", "thistle.toml"]);
  change(thistle, "#3f6152", "#112233");

  const tab = await restart(studio);
  await paints(page, "#112233");
  await page.reload();
  for (const each of [page, tab]) await tiltIs(each, "40");
  assert.equal(await page.innerText(".field.changed .name"), "tilt");
  await save(page);
  assert.equal(read(thistle), tilted(source).replace("#3f6152", "#112233"));
  await eventually(() => page.locator(".field.changed").count(), 0);
});

test("a value that is set while the studio is down is delivered once it is back", async (t) => {
  const studio = await openSample(visit, t, "verge", { failing: true });
  const { page, thistle } = studio;
  await says(page, "Saved");
  await studio.stop("SIGKILL");
  await says(page, "Offline");
  await slider(page, "tilt").fill("40");
  await page.keyboard.press("Control+s");
  await eventually(() => noticesOf(page), /does not answer/);
  await says(page, "Save");
  await restart(studio);
  await drafted(page, 1);
  await save(page);
  assert.match(read(thistle), /tilt = 40/);
});

test("what was typed outlasts its tab, even while the studio is down", async (t) => {
  const studio = await openSample(visit, t, "verge", { failing: true });
  await studio.stop("SIGKILL");
  await says(studio.page, "Offline");
  await slider(studio.page, "tilt").fill("40");
  await box(studio.page, "count").fill("7");
  await studio.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await studio.page.close();
  const tab = await restart(studio);
  await drafted(tab, 2);
  await tiltIs(tab, "40");
});

test("an old address does not replace a good token", async (t) => {
  const studio = await openSample(visit, t, "verge", { failing: true });
  await studio.stop();
  const tab = await restart(studio);
  await settled(tab);
  await tab.goto(`${studio.url}#figure=verge`);
  await slider(tab, "tilt").fill("40");
  await drafted(tab, 1);
});

test("a value waits while its file is broken, and is not called saved", async (t) => {
  const { page, thistle, source } = await withDraft(t);
  for (const broken of [`${source}\n[[family`, source.replace('"petal"', '"petl"')]) {
    saveByRename(thistle, broken);
    await eventually(() => noticesOf(page), /has an error[^]*member "verge", tilt = 40/);
    await page.keyboard.press("Control+s");
    await eventually(() => noticesOf(page), /Not saved: .*has an error/);
    await page.reload();
    await says(page, "Save");
    assert.equal(read(thistle), broken);
  }
  await see.assertAccessible(page);
  saveByRename(thistle, `# Mended.\n${source}`);
  await tiltIs(page, "40");
  await eventually(() => noticesOf(page), "");
  await save(page);
  assert.equal(read(thistle), `# Mended.\n${tilted(source)}`);
  saveByRename(thistle, "[[family");
  await says(page, "Not loaded");
});

test("a refused Save stays on show when older news of its file comes late", async (t) => {
  const { page, thistle, source } = await withDraft(t);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api/news?*", (route) => released.then(() => route.continue()));
  // This answers the request for news that is already waiting. The next one is held.
  const held = page.waitForRequest("**/api/news?*");
  saveByRename(thistle, `${source}\n[[family`);
  await held;
  saveByRename(thistle, source.replace('"petal"', '"petl"'));
  await page.keyboard.press("Control+s");
  await eventually(() => noticesOf(page), /Not saved: .*has an error/);
  release();
  await eventually(() => noticesOf(page), /unknown shape "petl"/);
  assert.match(await noticesOf(page), /Not saved: .*has an error/);
  saveByRename(thistle, source);
  await eventually(() => noticesOf(page), "");
});

test("a value waits for a file that is gone, and follows one that is moved", async (t) => {
  const { page, folder, thistle, source } = await withDraft(t);
  rmSync(thistle);
  await eventually(() => noticesOf(page), /thistle\.toml is gone[^]*tilt = 40/);
  await page.keyboard.press("Control+s");
  await eventually(() => noticesOf(page), /Not saved: .*is gone/);
  assert.equal(await page.textContent("#save"), "Save");

  const edited = join(folder, "weed.toml");
  saveByRename(edited, `# Back.\n${source}`);
  await eventually(() => page.getAttribute("#save", "title"), edited);
  mkdirSync(join(folder, "plants"));
  const moved = join(folder, "plants/weed.toml");
  renameSync(edited, moved);
  await eventually(() => page.getAttribute("#save", "title"), moved);
  await tiltIs(page, "40");
  await save(page);
  assert.equal(read(moved), `# Back.\n${tilted(source)}`);
  assert.deepEqual(readdirSync(folder), ["firefly.toml", "plants"]);
});

test("a value stays in its partial when another is inserted above it", async (t) => {
  const { page, thistle } = await openSample(visit, t, "verge");
  const decay = (partial) =>
    page.getByRole("group", { name: `Partial ${partial}` }).getByLabel("decay, exactly");
  await page.locator("[data-asset^=voice]").click();
  await decay(1).fill("25");
  await decay(1).press("Enter");
  await drafted(page, 1);
  const inserted = "[[voice.partial]]\ndecay = 11\nratio = 4\n\n";
  const source = read(thistle);
  saveByRename(thistle, source.replace("[[voice.partial]]", `${inserted}$&`));
  await eventually(() => decay(2).inputValue(), "25");
  assert.equal(await decay(1).inputValue(), "11");
  await save(page);
  const wanted = `${inserted}[[voice.partial]]\ndecay = 25`;
  assert.equal(read(thistle), source.replace("[[voice.partial]]\ndecay = 11", wanted));
});

test("a value follows its part when that is renamed, or else the page asks", async (t) => {
  const { page, thistle } = await openSample(visit, t, "verge");
  await page.getByRole("treeitem", { name: "bulb" }).click();
  await slider(page, "y").fill("0.75");
  await drafted(page, 1);
  const source = read(thistle);
  saveByRename(thistle, source.replace('name = "bulb"', 'name = "head"'));
  await page.getByRole("treeitem", { name: "head" }).click();
  await eventually(() => box(page, "y").inputValue(), "0.75");

  const remade = (keys) => source.replace(/name = "bulb"[^]*?true/, `name = "cup"\n${keys}`);
  saveByRename(thistle, remade('shape = "drop"\nfill = "bulb"'));
  await eventually(() => noticesOf(page), /part "head", y to 0.75, but/);
  await button(page, 'Set it in part "cup"').click();
  await save(page);
  assert.equal(read(thistle), remade('shape = "drop"\nfill = "bulb"\ny = 0.75'));
});

test("each conflict is shown with both values, and is settled by itself", async (t) => {
  const { page, thistle, source } = await withDraft(t);
  await slider(page, "count").fill("7");
  await slider(page, "trait").fill("0.5");
  await drafted(page, 3);
  const theirs = source.replace("tilt = -12", "tilt = 3").replace("count = 5", "count = 2");
  saveByRename(thistle, theirs);
  await eventually(() => noticesOf(page), /count to 7, but the file has 2[^]*tilt to 40, .* 3/);
  await tiltIs(page, "3");
  await page.keyboard.press("Control+s");
  await eventually(() => noticesOf(page), /Not saved: .*conflict/);
  assert.equal(read(thistle), theirs);
  await see.assertAccessible(page);

  await page.getByRole("group", { name: "tilt to 40" }).getByText("Keep mine").click();
  await tiltIs(page, "40");
  await eventually(() => button(page, "Keep the file’s").count(), 1);
  await button(page, "Keep the file’s").click();
  await drafted(page, 2);
  await save(page);
  const wanted = tilted(source).replace("count = 5", "count = 2");
  assert.equal(read(thistle), wanted.replace("trait = 0.1", "trait = 0.5"));
  assert.equal(await noticesOf(page), "");
});

test("a second tab, and a second studio on the folder, share the unsaved values", async (t) => {
  const { page, url, folder, thistle, source } = await withDraft(t);
  const tab = await page.context().newPage();
  await tab.goto(`${url}#figure=verge`);
  const other = await visit(t, `${(await startStudio([folder])).url}#figure=verge`);
  const everywhere = async (check, value) => {
    for (const each of [page, tab, other]) await check(each, value);
  };
  await everywhere(tiltIs, "40");
  await button(tab, "Discard").click();
  await everywhere(tiltIs, "-12");
  await slider(other, "tilt").fill("40");
  await slider(tab, "count").fill("7");
  await everywhere(drafted, 2);
  await save(other);
  await everywhere(says, "Saved");
  await everywhere((each) => eventually(() => each.locator(".changed").count(), 0));
  assert.equal(read(thistle), tilted(source).replace("count = 5", "count = 7"));
});

// A limit on the size of the studio's files makes every write fail, as a full disk does.
test(
  "a full disk loses nothing, and says so",
  { skip: process.platform !== "linux" },
  async (t) => {
    const studio = await withDraft(t);
    const { page, pid, folder, thistle, source } = studio;
    run("prlimit", ["--pid", pid, "--fsize=100:"]);
    await slider(page, "count").fill("7");
    await eventually(() => noticesOf(page), /held only in memory/);
    await page.keyboard.press("Control+s");
    await eventually(() => noticesOf(page), /Not saved: cannot write/);
    assert.equal(await page.textContent("#save"), "Save");
    assert.equal(read(thistle), source);
    assert.deepEqual(readdirSync(folder), ["firefly.toml", "thistle.toml"]);

    run("prlimit", ["--pid", pid, "--fsize=unlimited:"]);
    await eventually(async () => /only in memory/.test(await noticesOf(page)), false);
    await studio.stop("SIGKILL");
    const tab = await restart(studio);
    await drafted(tab, 2);
  },
);

test("a refused number and then Ctrl+S does not say Saved", async (t) => {
  const { page, thistle } = await openSample(visit, t, "verge", { failing: true });
  const source = read(thistle);
  for (const [typed, reason] of [
    ["99", /Not changed: .*count/],
    ["5,5", /Not changed: .*(comma|",")/],
  ]) {
    await box(page, "count").selectText();
    await page.keyboard.type(typed);
    await says(page, "Save");
    await page.keyboard.press("Control+s");
    await eventually(() => page.innerText(".field .refusal"), reason);
    await says(page, "Not changed");
    assert.equal(await box(page, "count").inputValue(), typed);
  }
  await page.keyboard.press("Escape");
  await says(page, "Saved");
  assert.equal(await box(page, "count").inputValue(), "5");
  await box(page, "count").fill("6");
  await save(page);
  assert.equal(read(thistle), source.replace("count = 5", "count = 6"));
  assert.equal(await page.locator(".refusal").count(), 0);
});

test("a box keeps what is being typed through a refresh, and Escape takes it back", async (t) => {
  const { page, thistle } = await openSample(visit, t, "verge");
  await box(page, "trait").selectText();
  await page.keyboard.type("0.3");
  change(thistle, "tilt = -12", "tilt = 3");
  await tiltIs(page, "3");
  await page.keyboard.type("5");
  await save(page);
  assert.match(read(thistle), /trait = 0.35\n/);
  await page.keyboard.type("9");
  await page.keyboard.press("Escape");
  assert.equal(await box(page, "trait").inputValue(), "0.35");
  await says(page, "Saved");
});

test("a value merges into a file that gains CRLF, a byte-order mark or UTF-16", async (t) => {
  const { page, thistle, source } = await withDraft(t);
  const encodings = [
    (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ];
  for (const [i, encode] of encodings.entries()) {
    const color = `#11223${i}`;
    const theirs = `# é 🌙\n${source.replace("#3f6152", color)}`;
    saveByRename(thistle, encode(theirs));
    await paints(page, color);
    await drafted(page, 1);
    await save(page);
    assert.deepEqual(readFileSync(thistle), encode(tilted(theirs)));
    writeFileSync(thistle, encode(theirs));
    await tiltIs(page, "-12");
    await slider(page, "tilt").fill("40");
    await drafted(page, 1);
  }
});
