// How quickly the studio shows a change to the built-in hero, in a copy of the built-in library:
// a nudge by key, a key typed into its TOML, and a drag that moves in every frame. The ratio is the
// share of the drag's frames that brought a new picture.
import { designer, middleOf, part, settled } from "../../tests/studio/designer.js";
import { startStudio } from "../../tests/studio/running_studio.js";
import { launchBrowser } from "../../tests/support/browser.js";
import { scratch } from "../../tests/support/program.js";
import { writeLibraryCopies } from "../library_copies.js";

const edits = 20;
const dragFrames = 180;

/** @typedef {Window & {delays: number[], paintings: number}} Watched */

/** Notes the time from each key to the end of the next frame in which the picture is painted. */
function watchPage() {
  const watched = Object.assign(window, { delays: /** @type {number[]} */ ([]), paintings: 0 });
  let pressed = 0;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const { clearRect } = CanvasRenderingContext2D.prototype;
  /** @type {(this: CanvasRenderingContext2D, ...box: [number, number, number, number]) => void} */
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    clearRect.apply(this, box);
    if (this.canvas.id !== "picture") return;
    ++watched.paintings;
    const since = pressed;
    pressed = 0;
    // A task queued from an animation frame runs once that frame has been rendered.
    if (since) setTimeout(() => watched.delays.push(performance.now() - since));
  };
}

/**
 * Moves a pointer that is down round a circle, once a frame.
 * @param {{centre: number[], frames: number}} drag
 */
async function circle({ centre: [x, y], frames }) {
  const watched = /** @type {Watched} */ (/** @type {unknown} */ (window));
  const [start, painted] = [performance.now(), watched.paintings];
  for (let frame = 0; frame < frames; ++frame) {
    const [clientX, clientY] = [x + 30 * Math.cos(frame / 8), y - 40 + 30 * Math.sin(frame / 8)];
    dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
    await new Promise(requestAnimationFrame);
  }
  return { pictures: watched.paintings - painted, seconds: (performance.now() - start) / 1000 };
}

const folder = scratch();
writeLibraryCopies(folder, 1);
const studio = await startStudio([folder]);
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const hand = designer(page);
await page.addInitScript(watchPage);
const { figures } = await (await fetch(new URL("api/news", studio.url))).json();
const hero = figures.find((/** @type {{name: string}} */ { name }) => /^hero/.test(name));
await page.goto(`${studio.url}#figure=${hero.name}`);
await page.waitForSelector("#checks-summary:not([data-state=waiting])", { timeout: 0 });

/**
 * @param {string} label
 * @param {string[]} keys Pressed in turn.
 */
async function timeKeys(label, keys) {
  await page.evaluate("window.delays = []");
  for (let edit = 0; edit < edits; ++edit) await hand.press(keys[edit % keys.length]);
  /** @type {number[]} */
  const times = await page.evaluate("window.delays.sort((a, b) => a - b)");
  const cells = [times[0], times[times.length >> 1], times[times.length - 1]];
  console.log(label.padEnd(8) + cells.map((time) => time.toFixed(0).padStart(8)).join(""));
}

console.log("Key to picture, in milliseconds\n           least  median   worst");
await hand.click(part(page, "torso"));
await page.focus("#surface");
await timeKeys("nudge", ["ArrowLeft", "ArrowRight"]);

const centre = await middleOf(page.locator('.handle[title="Move left_foot_goal"]'));
await page.mouse.move(centre[0], centre[1]);
await page.mouse.down();
await settled(page);
const { pictures, seconds } = await page.evaluate(circle, { centre, frames: dragFrames });
await page.mouse.up();

await hand.click(page.getByRole("tab", { name: "TOML" }));
await hand.click(page.locator(".CodeMirror-line", { hasText: /^x = -?\d\.\d+$/ }).first());
await timeKeys("typing", ["5", "Backspace"]);

await browser.close();
await studio.stop();
const rates = [dragFrames, pictures].map((count) => (count / seconds).toFixed(0));
console.log(`Dragging a foot: ${rates[0]} frames and ${rates[1]} new pictures a second`);
console.log(`drag ${(pictures / dragFrames).toFixed(2)}`);
