// Writes gallery.png and studio.png into the folder that it is given.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { launchBrowser } from "../support/browser.js";
import { startStudio } from "./running_studio.js";
import { writeSite } from "./site.js";

const folder = process.argv[2];
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 840 } });

/**
 * Chromium's own file is compressed for speed.
 * @param {string} name
 */
async function save(name) {
  const picture = PNG.sync.read(await page.screenshot());
  const options = { colorType: 2, deflateStrategy: 0, filterType: 0 };
  writeFileSync(join(folder, name), PNG.sync.write(picture, options));
}

await page.goto(`${writeSite().url}#reduce=1`, { waitUntil: "networkidle" });
await save("gallery.png");

const studio = await startStudio([]);
await page.goto(`${studio.url}#figure=buttercup`);
await page.getByRole("slider", { name: "count" }).fill("6");
await page.getByRole("slider", { name: "Time" }).fill("70");
await page.waitForSelector(".field.changed");
await page.waitForSelector("#checks-summary:not([data-state=waiting])", { timeout: 0 });
await page.getByRole("slider", { name: "Time" }).blur();
await save("studio.png");
await browser.close();
await studio.stop();
