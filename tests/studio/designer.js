// Works the studio's page as a designer would, by pointer and keyboard.

/** Resolves once the page shows the outcome of all that it has been asked. */
export async function settled(page) {
  await page.evaluate(() => (window.stillFrames = 0));
  // This is asked once a frame, and the page is drawn in the frame after an event.
  await page.waitForFunction(() => {
    const still = document.getElementById("stage").ariaBusy === "false";
    window.stillFrames = still ? window.stillFrames + 1 : 0;
    return window.stillFrames > 2;
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const box = (page, name) => page.getByLabel(`${name}, exactly`, { exact: true });
export const part = (page, name) => page.getByRole("treeitem", { name, exact: true });

export async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export function designer(page) {
  const { mouse, keyboard } = page;
  const settling =
    (action) =>
    async (...given) => {
      await action(...given);
      await settled(page);
    };
  const click = settling((what) => (typeof what === "string" ? button(page, what) : what).click());
  /** Over whatever is selected in the control that has the focus. */
  const enter = settling(async (text) => {
    await keyboard.insertText(text);
    await keyboard.press("Enter");
  });
  /** The pixel of a point in the figure's units, by the axes that the stage draws. */
  const pixelOf = (x, y) =>
    page.$eval(
      "#surface",
      (surface, point) => {
        const { left, top } = surface.getBoundingClientRect();
        const read = (name) => parseFloat(surface.style.getPropertyValue(`--${name}`));
        return [
          left + read("x") + point[0] * read("unit"),
          top + read("y") + point[1] * read("unit"),
        ];
      },
      [x, y],
    );
  /** Each end is a pixel, or something whose middle is meant. */
  const drag = settling(async (from, to) => {
    const [start, end] = await Promise.all(
      [from, to].map(async (at) => (at.click ? middleOf(at) : at)),
    );
    await mouse.move(...start);
    await mouse.down();
    await settled(page);
    await mouse.move(...end, { steps: 3 });
    await mouse.up();
  });
  /** The pixel of the ruler at a time. */
  const timeOf = async (seconds) => {
    const { x, y, width } = await page.locator("#ruler").boundingBox();
    const duration = await page.getAttribute("#ruler", "aria-valuemax");
    return [x + (width * seconds) / duration, y + 8];
  };
  return {
    click,
    enter,
    drag,
    pixelOf,
    timeOf,
    press: settling(async (...keys) => {
      for (const key of keys) await keyboard.press(key);
    }),
    seek: settling(async (seconds) => mouse.click(...(await timeOf(seconds)))),
    menu: async (name, item) => {
      await click(name);
      await click(page.getByRole("menuitem", { name: item }));
    },
    choose: settling((name, value) =>
      page.getByRole("combobox", { name, exact: true }).selectOption(value),
    ),
    /** Answers the dialog that asks for a name. */
    name: settling(async (name) => {
      await enter(name);
      await page.locator("dialog").waitFor({ state: "detached" });
    }),
    type: async (target, text) => {
      await (typeof target === "string" ? box(page, target) : target).click();
      await keyboard.press("Control+a");
      await enter(text);
    },
  };
}
