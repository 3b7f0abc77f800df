// Writes gallery.png and studio.png into the folder that it is given.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { launchBrowser } from "../support/browser.js";
import { root, scratch } from "../support/program.js";
import { designer } from "./designer.js";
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

const library = join(scratch(), "knight");
cpSync(join(root, "library/figures/hero.toml"), join(library, "hero.toml"));
const studio = await startStudio([library]);
const hand = designer(page);
await page.setViewportSize({ width: 1440, height: 880 });
await page.goto(`${studio.url}#figure=hero&clip=run`);
await hand.click(page.getByRole("button", { name: /^right_arm rotation at 0.25 s/ }));
await page.waitForSelector("#checks-summary:not([data-state=waiting])", { timeout: 0 });
await save("studio.png");
await browser.close();
await studio.stop();
