// What the tests of the studio's page have in common.
import { readFileSync, writeFileSync } from "node:fs";
import { designer } from "./designer.js";
import { sampleStudio } from "./running_studio.js";
import { eventually, fillsOf, painted } from "./visit.js";

export const read = (file) => readFileSync(file, "utf8");
export const change = (file, from, to) => writeFileSync(file, read(file).replace(from, to));
export const says = (page, label) => eventually(() => page.textContent("#save"), label);
export const clockOf = (page) => page.innerText("#clock");
export const textOf = (page) => page.$eval(".CodeMirror", (box) => box.CodeMirror.getValue());

export async function save(page) {
  await page.keyboard.press("Control+s");
  await says(page, "Saved");
}

export const paints = (page, color) =>
  eventually(async () => (await fillsOf(page)).includes(color), true);

/** The sample studio, open at a figure that is paused at 0.5 s. */
export async function openSample(visit, t, figure, options) {
  const studio = await sampleStudio();
  const page = await visit(t, `${studio.url}#figure=${figure}`, options);
  t.after(() => studio.stop());
  await painted(page);
  const hand = designer(page);
  await hand.seek(0.5);
  return { ...studio, page, hand };
}
