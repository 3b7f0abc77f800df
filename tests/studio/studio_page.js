// What the tests of the studio's page have in common.
import { readFileSync, writeFileSync } from "node:fs";
import { sampleStudio } from "./running_studio.js";
import { eventually, fillsOf, painted } from "./visit.js";

export const read = (file) => readFileSync(file, "utf8");
export const change = (file, from, to) => writeFileSync(file, read(file).replace(from, to));
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const paints = (page, color) =>
  eventually(async () => (await fillsOf(page)).includes(color), true);

/** The sample studio, open at a figure that is paused on its frame 30. */
export async function openSample(visit, t, figure, options) {
  const studio = await sampleStudio();
  const page = await visit(t, `${studio.url}#figure=${figure}`, options);
  t.after(() => studio.stop());
  await painted(page);
  await page.waitForSelector("#inspector:not([inert]) .field");
  await slider(page, "Time").fill("30");
  return { ...studio, page };
}
