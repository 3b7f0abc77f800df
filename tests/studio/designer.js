// Works the studio's page as a designer would, by pointer and keyboard.

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").Locator} Locator
 * @typedef {[x: number, y: number]} Pixel
 * @typedef {(page: Page, name: string) => Locator} Finder
 */

/**
 * Resolves once the page shows the outcome of all that it has been asked.
 * @param {Page} page
 */
export async function settled(page) {
  const counter = await page.evaluateHandle(() => ({ frames: 0 }));
  // This is asked once a frame, and the page is drawn in the frame after an event.
  await page.waitForFunction((still) => {
    still.frames = document.getElementById("stage")?.ariaBusy === "false" ? still.frames + 1 : 0;
    return still.frames > 2;
  }, counter);
}

/** @type {Finder} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });
/** @type {Finder} */
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
/** @type {Finder} */
export const box = (page, name) => page.getByLabel(`${name}, exactly`, { exact: true });
/** @type {Finder} */
export const part = (page, name) => page.getByRole("treeitem", { name, exact: true });

/** @param {Locator} locator */
async function boundsOf(locator) {
  const bounds = await locator.boundingBox();
  if (!bounds) throw new Error(`${locator} is not shown`);
  return bounds;
}

/**
 * @param {Locator | Pixel} target
 * @returns {Promise<Pixel>}
 */
export async function middleOf(target) {
  if (Array.isArray(target)) return target;
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await boundsOf(target);
  return [x + width / 2, y + height / 2];
}

/** Each action resolves once the page has settled. */
class Designer {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {Locator | string} what A string is a button's name. */
  click = async (what) => {
    await (typeof what === "string" ? button(this.page, what) : what).click();
    await settled(this.page);
  };

  /** @param {string[]} keys */
  press = async (...keys) => {
    for (const key of keys) await this.page.keyboard.press(key);
    await settled(this.page);
  };

  /** @param {string} text It replaces what is selected in the control that has the focus. */
  enter = async (text) => {
    await this.page.keyboard.insertText(text);
    await this.press("Enter");
  };

  /** @type {(target: Locator | string, text: string) => Promise<void>} A string names a box. */
  type = async (target, text) => {
    await (typeof target === "string" ? box(this.page, target) : target).click();
    await this.page.keyboard.press("Control+a");
    await this.enter(text);
  };

  /** @param {string} name The answer to the dialog that asks for one. */
  name = async (name) => {
    await this.enter(name);
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await settled(this.page);
  };

  /** @type {(name: string, item: string) => Promise<void>} */
  menu = async (name, item) => {
    await this.click(name);
    await this.click(this.page.getByRole("menuitem", { name: item }));
  };

  /** @type {(name: string, value: string) => Promise<void>} */
  choose = async (name, value) => {
    await this.page.getByRole("combobox", { name, exact: true }).selectOption(value);
    await settled(this.page);
  };

  /** @type {(from: Locator | Pixel, to: Locator | Pixel) => Promise<void>} */
  drag = async (from, to) => {
    const { mouse } = this.page;
    const [start, end] = [await middleOf(from), await middleOf(to)];
    await mouse.move(...start);
    await mouse.down();
    await settled(this.page);
    await mouse.move(...end, { steps: 3 });
    await mouse.up();
    await settled(this.page);
  };

  /** @type {(x: number, y: number) => Promise<Pixel>} From the figure's units, by the stage's axes. */
  pixelOf = async (x, y) => {
    const surface = this.page.locator("#surface");
    const corner = await boundsOf(surface);
    const [left, top, unit] = await surface.evaluate(({ style }) =>
      ["--x", "--y", "--unit"].map((name) => parseFloat(style.getPropertyValue(name))),
    );
    return [corner.x + left + x * unit, corner.y + top + y * unit];
  };

  /** @type {(seconds: number) => Promise<Pixel>} On the ruler. */
  timeOf = async (seconds) => {
    const ruler = this.page.locator("#ruler");
    const { x, y, width } = await boundsOf(ruler);
    return [x + (width * seconds) / Number(await ruler.getAttribute("aria-valuemax")), y + 8];
  };

  /** @param {number} seconds */
  seek = async (seconds) => {
    await this.page.mouse.click(...(await this.timeOf(seconds)));
    await settled(this.page);
  };
}

/** @param {Page} page */
export const designer = (page) => new Designer(page);
