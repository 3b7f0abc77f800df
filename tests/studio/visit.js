// Opens pages in Chromium, and watches what they do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../support/browser.js";

const patience = 60_000;

/** Counts each canvas's paintings, and keeps the colours of its last one. */
function spyOnCanvases() {
  const canvas = CanvasRenderingContext2D.prototype;
  const { clearRect, fill } = canvas;
  canvas.clearRect = function (...box) {
    this.canvas.paintings = (this.canvas.paintings ?? 0) + 1;
    this.canvas.fills = [];
    clearRect.apply(this, box);
  };
  canvas.fill = function (...shape) {
    (this.canvas.fills ??= []).push(...(this.fillStyle.stops ?? [this.fillStyle]));
    fill.apply(this, shape);
  };
  const { addColorStop } = CanvasGradient.prototype;
  CanvasGradient.prototype.addColorStop = function (place, color) {
    (this.stops ??= []).push(color);
    addColorStop.call(this, place, color);
  };
  const { play } = HTMLMediaElement.prototype;
  window.played = [];
  HTMLMediaElement.prototype.play = async function () {
    await play.call(this);
    window.played.push({ url: this.src, duration: this.duration });
  };
}

/**
 * Gives `visit(t, url, options)`, which opens a page for one test. The test fails on a console
 * error, or on a request for anything outside the page's own folder. With `failing`, requests are
 * expected to fail, and the browser's own complaints of that are let pass.
 */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());
  return async (t, url, { failing = false, ...options } = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.requested = [];
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const expected = failing && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !expected) faults.push(message.text());
    });
    page.on("request", (request) => {
      page.requested.push(request.url());
      if (!request.url().startsWith(new URL(".", url).href)) faults.push(request.url());
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.addInitScript(spyOnCanvases);
    await page.goto(url);
    return page;
  };
}

/** Asks until `read` gives `expected`. */
export async function eventually(read, expected) {
  for (const end = Date.now() + patience; ; await sleep(25)) {
    try {
      const actual = await read();
      return expected instanceof RegExp
        ? assert.match(actual, expected)
        : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const fillsOf = (page, canvas = "#picture") => page.$eval(canvas, (c) => c.fills ?? []);
export const paintingsOf = (page, canvas) => page.$eval(canvas, (c) => c.paintings ?? 0);
export const pictureOf = (page, canvas = "#picture") => page.$eval(canvas, (c) => c.toDataURL());
export const noticesOf = (page) => page.innerText("#notices");

export const painted = (page, canvas = "#picture") =>
  page.waitForFunction((query) => document.querySelector(query)?.fills?.length > 0, canvas);

/** Lets so many of the browser's frames go by. */
export const passFrames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

export const overflows = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

export async function assertAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
