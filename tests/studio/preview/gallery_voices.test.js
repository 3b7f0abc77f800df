import assert from "node:assert/strict";
import { test } from "node:test";
import { siteOf } from "../site.js";
import * as see from "../visit.js";

const { eventually } = see;
const visit = see.useBrowser();
const site = siteOf(`
[[voice]]
name = "<b>siren</b>"
hold = true
release = 0.05
inputs = { high = 0.3, loud = 1 }
partial = [{ ratio = "1.013 + high", gain = "0.1 + 0.3 * loud" }]

[[voice]]
name = "ping"
duration = 0.3
inputs = { high = 0 }
partial = [{ ratio = "1 + high" }]

[[voice]]
name = "plain"
duration = 0.3
partial = [{}]

[[figure]]
name = "dot"
part = [{ name = "body", shape = "orb" }]
`);

/** Puts an analyser before the speaker, and gives what is heard there: its pitch and its size. */
async function listenTo(page) {
  await page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to) {
      if (!(to instanceof AudioDestinationNode)) return connect.call(this, to);
      window.ear ??= new AnalyserNode(to.context, { fftSize: 8192, smoothingTimeConstant: 0 });
      connect.call(window.ear, to);
      return connect.call(this, window.ear);
    };
  });
  return () =>
    page.evaluate(() => {
      const [wave, bins] = [new Float32Array(8192), new Float32Array(4096)];
      window.ear?.getFloatTimeDomainData(wave);
      window.ear?.getFloatFrequencyData(bins);
      const size = Math.round(10 * Math.max(...wave)) / 10;
      const hz = (bins.indexOf(Math.max(...bins)) * window.ear?.context.sampleRate) / 8192;
      return size === 0 ? "silent" : `${Math.round(hz / 110) * 110} Hz at ${size}`;
    });
}

test("a voice is held, follows its sliders, and is released", async (t) => {
  const page = await visit(t, site.url);
  const heard = await listenTo(page);
  await page.getByRole("button", { name: "Voices" }).click();
  assert.deepEqual(await page.locator(".voice h3").allTextContents(), ["<b>siren</b>", "ping"]);
  assert.ok(!page.requested.some((url) => url.includes("data/voice-")));
  await page.keyboard.press("Enter");
  await eventually(heard, "550 Hz at 0.4");
  const siren = page.getByRole("group", { name: "<b>siren</b>" });
  await siren.getByRole("slider", { name: "high" }).fill("1");
  await eventually(heard, "880 Hz at 0.4");
  await siren.getByRole("slider", { name: "loud" }).fill("0");
  await eventually(heard, "880 Hz at 0.1");
  await see.assertAccessible(page);
  await siren.getByRole("button").click();
  await eventually(heard, "silent");

  await page.getByRole("button", { name: "Play ping" }).click();
  await eventually(() => page.locator(".voice [aria-pressed=true]").count(), 0);
  await siren.getByRole("button").click();
  await eventually(heard, "880 Hz at 0.1");
  await page.getByRole("link", { name: "dot" }).click();
  await eventually(heard, "silent");
});

test("a recording loops with no step and no dip", () => {
  const [siren] = site.read(site.catalogue.split(/[\\/]/).at(-1)).voices;
  const { recordings, rate, loopFrame } = site.read(siren.file);
  assert.equal(recordings.length, 25);
  for (const [stop, text] of recordings.slice(20).entries()) {
    const wav = Buffer.from(text, "base64");
    assert.equal(wav.readUInt32LE(40), wav.length - 44);
    const at = (i) => wav.readInt16LE(44 + 2 * i) / 32768;
    const end = (wav.length - 44) / 2;
    const seam = Array.from({ length: 4000 }, (_, i) =>
      at(i < 2000 ? end - 2000 + i : loopFrame + i - 2000),
    );
    // Any three samples of a sine of this pitch are bound by this.
    const pull = 2 * Math.cos((2 * Math.PI * 440 * (1.013 + stop / 4)) / rate);
    const kinks = seam.slice(2).map((next, i) => Math.abs(next - pull * seam[i + 1] + seam[i]));
    assert.ok(Math.max(...kinks) < 3e-4, `${Math.max(...kinks)}`);
    for (let i = 0; i < 4000; i += 100) assert.ok(Math.max(...seam.slice(i, i + 100)) > 0.39);
  }
});
