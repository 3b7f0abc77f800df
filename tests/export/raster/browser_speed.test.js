// A browser shows a frame of 10 ms or less for 100 ms, so a high --fps must not reach it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { launchBrowser } from "../../support/browser.js";
import { anima, scratch } from "../../support/program.js";

const cwd = scratch();
writeFileSync(
  join(cwd, "dawn.toml"),
  `[[figure]]
name = "sky"
clips = ["dawn"]
part = [{ name = "sun", shape = "orb", radius = 4, fill = "white" }]
[[clip]]
name = "dawn"
duration = 1
track = [{ channel = "opacity", keys = [[0, 0], [1, 1, "linear"]] }]`,
);

const browser = await launchBrowser();
after(() => browser.close());
const page = await browser.newPage({ viewport: { width: 8, height: 8 } });
await page.route("**/*", (route) => route.fulfill({ body: "<body>", contentType: "text/html" }));
// ImageDecoder exists only on a page that counts as secure.
await page.goto("https://player.test/");

function dawn(extension, fps) {
  const call = `render sky -l dawn.toml --size 8 --scale 8 --background black --fps ${fps}`;
  anima([...call.split(" "), "-o", `a.${extension}`], { cwd });
  return readFileSync(join(cwd, `a.${extension}`));
}

/** Runs in the browser: the milliseconds that it reads for each frame. */
async function readDelays([bytes, type]) {
  const decoder = new window.ImageDecoder({ data: new Uint8Array(bytes), type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const delays = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    delays.push(image.duration / 1000);
    image.close();
  }
  return delays;
}

for (const [extension, type] of Object.entries({ apng: "image/png", webp: "image/webp" })) {
  test(`${extension}: at any rate, the browser reads delays over 10 ms that add up`, async () => {
    for (const fps of [60, 91, 120, 1000]) {
      const delays = await page.evaluate(readDelays, [[...dawn(extension, fps)], type]);
      assert.equal(delays.length, Math.min(fps, 90));
      assert.ok(Math.min(...delays) > 10);
      assert.equal(
        delays.reduce((sum, delay) => sum + delay),
        1000,
      );
    }
  });

  test(`${extension}: a second at --fps 240 is over before the 24 that it would be slowed to`, async () => {
    const source = `data:${type};base64,${dawn(extension, 240).toString("base64")}`;
    await page.setContent(`<body style="margin: 0"><img src="${source}">`);
    let level = 0;
    for (const end = Date.now() + 12_000; level < 255 && Date.now() < end;) {
      level = PNG.sync.read(await page.screenshot()).data[(4 * 8 + 4) * 4];
    }
    assert.equal(level, 255);
  });
}
