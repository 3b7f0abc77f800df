// Plays samples that the engine has made. The page synthesises nothing.

/** As src/studio/view/live_runs.cpp renders. */
const RATE = 44_100;
/** Seconds by which a stream runs behind its requests, so that a late reply leaves no gap. */
const CUSHION = 0.08;

/** @type {AudioContext | undefined} */
let shared;

function context() {
  shared ??= new AudioContext({ sampleRate: RATE });
  if (shared.state === "suspended") shared.resume();
  return shared;
}

/** @param {Response} reply A WAV file. */
export const decode = async (reply) =>
  new OfflineAudioContext(1, 1, RATE).decodeAudioData(await reply.arrayBuffer());

/** @param {AudioBuffer} buffer */
export function playBuffer(buffer, when = 0, offset = 0) {
  const source = new AudioBufferSourceNode(context(), { buffer });
  source.connect(context().destination);
  source.start(when, offset);
  return source;
}

/** Plays runs of samples end to end. */
export class SoundStream {
  #next = 0;

  /** @param {number[]} samples */
  add(samples) {
    if (samples.length === 0 || context().state !== "running") return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32_767),
      0,
    );
    const now = context().currentTime;
    if (this.#next < now) this.#next = Math.round((now + CUSHION) * RATE) / RATE;
    playBuffer(buffer, this.#next);
    this.#next += samples.length / RATE;
  }
}

/**
 * Calls `step` once a frame with the seconds since its last call, until it gives false.
 * @param {(seconds: number) => Promise<boolean>} step
 */
export async function inFrames(step) {
  let last = performance.now() - 1000 / 60;
  for (;;) {
    const frame = new Promise(requestAnimationFrame);
    const now = performance.now();
    if (!(await step((now - last) / 1000))) return;
    last = now;
    await frame;
  }
}
