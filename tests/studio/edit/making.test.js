// Things are made in the page, by pointer and keyboard alone, and the files are then read.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { anima, scratch } from "../../support/program.js";
import { button, designer, part, settled, slider } from "../designer.js";
import { startStudio, stopStudios } from "../running_studio.js";
import { read, save } from "../studio_page.js";
import * as see from "../visit.js";

const { eventually } = see;
const visit = see.useBrowser();
after(stopStudios);

async function openEmpty(t, options) {
  const folder = scratch();
  const studio = await startStudio([folder]);
  const page = await visit(t, studio.url, options);
  t.after(() => studio.stop());
  await page.getByText("This library has no figures yet.").waitFor();
  return { page, folder, hand: designer(page) };
}

const chick = read(new URL("chick.toml", import.meta.url));

test("a character with a clip, a cue and a machine is made from an empty folder", async (t) => {
  const { page, folder, hand } = await openEmpty(t);
  const { click, enter, drag, press, pixelOf } = hand;
  await see.assertAccessible(page);
  await click(page.getByRole("button", { name: "Make a figure" }));
  await hand.name("chick");

  await click(part(page, "body"));
  await click("Add orb");
  await enter("head");
  await hand.type("radius", "0.6");
  await click(part(page, "root"));
  await click("Add petal");
  await enter("wing");
  await hand.type("x", "0");
  await hand.type("y", "0.5");
  await drag(await pixelOf(0, 0), await pixelOf(0.5, 0));
  await drag(page.locator(".handle.turn"), await pixelOf(1.5, 0.5));
  await drag(part(page, "wing"), part(page, "body"));

  await click("Make a clip");
  await hand.name("idle");
  await click("Record");
  await hand.seek(0.5);
  await click(part(page, "head"));
  await page.focus("#surface");
  await press("Shift+ArrowUp");

  await hand.menu("New", "Voice");
  await hand.name("peep");
  await hand.menu("New", "Clip");
  await hand.name("flap");
  await click(page.getByRole("switch", { name: "loop" }));
  await click(part(page, "wing"));
  await hand.seek(1);
  await click("Key rotation");
  await hand.seek(0.5);
  await hand.type("rotation", "40");
  await drag(button(page, "wing rotation at 0.5 s: -50"), await hand.timeOf(0.3));
  await click("out_back");
  await click("Cue");
  await see.assertAccessible(page);

  await click(page.getByRole("tab", { name: "Machine" }));
  await click("Make a machine");
  await hand.name("chick");
  await hand.menu("Add input", "Trigger");
  await enter("poke");
  await click("State");
  await drag(button(page, "State idle: idle"), button(page, "State flap: flap"));
  await hand.menu("Transition", "idle → flap");
  await press("Delete");
  await click("State flap: flap");
  await hand.menu("Transition", "flap → idle");
  await page.evaluate(() => {
    window.lit = [];
    const note = () =>
      window.lit.push(document.querySelector(".state[aria-current=true]")?.dataset.state);
    new MutationObserver(note).observe(document.querySelector(".diagram"), {
      subtree: true,
      attributeFilter: ["aria-current"],
    });
  });
  await click("Fire poke");
  await eventually(() => page.evaluate(() => window.lit), ["flap", "idle"]);
  await click("Pause");
  await see.assertAccessible(page);

  assert.deepEqual(readdirSync(folder), []);
  await save(page);
  assert.equal(read(join(folder, "chick.toml")), chick);
  anima(["check", folder]);
});

test("a built-in figure is copied, renamed with its mentions, exported, and undone", async (t) => {
  const { page, folder, hand } = await openEmpty(t);
  await hand.click("Built-in library");
  await page.keyboard.type("hero");
  await hand.click("hero");
  await hand.name("knight");
  const rest = await see.pictureOf(page);
  const goal = page.locator('.handle[title="Move left_foot_goal"]');
  await hand.drag(goal, await hand.pixelOf(0.8, 0.9));
  assert.notEqual(await see.pictureOf(page), rest);
  await hand.click(part(page, "torso"));
  await hand.press("F2");
  await hand.enter("chest");
  await save(page);
  const text = read(join(folder, "knight.toml"));
  assert.doesNotMatch(text, /= "torso"/);
  assert.match(text, /parent = "chest"[^]*part = "chest"/);

  const download = async (format) => {
    await hand.click("Export");
    await hand.choose("Format", format);
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download").click(),
    ]);
    return readFileSync(await file.path());
  };
  const out = scratch();
  anima(["pack", "-l", folder, "-o", join(out, "a.anima")]);
  assert.deepEqual(await download(".anima"), readFileSync(join(out, "a.anima")));
  anima([
    "render",
    "knight",
    "-l",
    folder,
    "--size",
    512,
    "--time",
    0,
    "--clip",
    "stand",
    "-o",
    join(out, "a.png"),
  ]);
  assert.deepEqual(await download(".png"), readFileSync(join(out, "a.png")));

  // A key can come between a dialog's closing and its removal.
  await hand.click("Export");
  await page.locator("dialog[open]").evaluate((dialog) => {
    dialog.close();
    dialog.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  });
  await hand.press("Control+z", "Control+z");
  await page.getByText("This library has no figures yet.").waitFor();
  await save(page);
  assert.deepEqual(readdirSync(folder), []);
});

test("a held voice follows its input, and dies away when it is let go", async (t) => {
  const { page, hand } = await openEmpty(t);
  await page.evaluate(() => {
    window.crossings = [];
    const { copyToChannel } = AudioBuffer.prototype;
    AudioBuffer.prototype.copyToChannel = function (samples, channel) {
      const rises = samples.filter((sample, i) => sample >= 0 && samples[i - 1] < 0).length;
      if (samples.length > 400) window.crossings.push((rises * 44_100) / samples.length);
      copyToChannel.call(this, samples, channel);
    };
  });
  const hears = (hz) =>
    page.waitForFunction((near) => Math.abs(window.crossings.at(-1) / near - 1) < 0.1, hz);
  await hand.menu("New", "Voice");
  await hand.name("siren");
  await hand.click("Delete partial 2");
  await hand.type("decay", "");
  await hand.click(page.getByRole("switch", { name: "hold" }));
  await hand.click("Add input");
  await hand.enter("wail");
  await hand.type("ratio", "1 + 2 * wail");
  await hand.click("Hold");
  await hears(880);
  await slider(page, "Try wail").fill("1");
  await hears(1320);
  const ended = page.waitForResponse(
    async (reply) => reply.url().includes("/listen") && !(await reply.json()).sounding,
  );
  await hand.click("Hold");
  await ended;
});

test("a dropped SVG is imported, and a file that is not one is refused by name", async (t) => {
  const { page, folder } = await openEmpty(t, { failing: true });
  const drop = async (name, text) => {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const made = new DataTransfer();
        made.items.add(new File([file.text], file.name));
        return made;
      },
      { name, text },
    );
    await page.dispatchEvent("#stage", "drop", { dataTransfer });
    await settled(page);
  };
  await drop("broken.svg", "<svg><g></svg>");
  await eventually(() => see.noticesOf(page), /Not imported: broken\.svg/);
  const shapes =
    '<circle id="sun" r="4" fill="#ffaa00"/><image href="a.png" width="1" height="1"/>';
  for (const name of ["sky", "sky_2"]) {
    await drop(
      "sky.svg",
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 10 10">${shapes}</svg>`,
    );
    await eventually(() => page.inputValue("#name"), name);
  }
  await eventually(() => see.noticesOf(page), /sky\.svg: left out/);
  await part(page, "sun").waitFor();
  await save(page);
  assert.deepEqual(readdirSync(folder), ["sky.toml", "sky_2.toml"]);
  assert.match(read(join(folder, "sky.toml")), /name = "sun"/);
});
