// Writes gallery.png and studio.png into the folder that it is given.
import { join } from "node:path";
import { launchBrowser } from "../support/browser.js";
import { startStudio } from "./running_studio.js";
import { writeSite } from "./site.js";

const folder = process.argv[2];
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 780 } });

await page.goto(`${writeSite().url}#reduce=1`, { waitUntil: "networkidle" });
await page.screenshot({ path: join(folder, "gallery.png") });

const studio = await startStudio([]);
await page.goto(`${studio.url}#figure=buttercup`);
await page.getByRole("slider", { name: "count" }).fill("6");
await page.getByRole("slider", { name: "Time" }).fill("70");
await page.waitForSelector(".field.changed");
await page.waitForSelector("#checks-summary:not([data-state=waiting])", { timeout: 0 });
await page.screenshot({ path: join(folder, "studio.png") });
await browser.close();
await studio.stop();
