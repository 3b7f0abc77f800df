// The time within a take. It stays where it is when the take is replaced by a newer one.
/* exported Playhead */
"use strict";

class Playhead {
  time = 0;
  speed = 1;
  playing = true;
  /** Voice cues sound once through, after a person starts a clip, and not on every repeat. */
  #audible = false;
  /** @type {number | null} */
  #last = null;

  /** @param {boolean} audible */
  play(audible) {
    this.playing = true;
    this.#audible = audible;
    this.#last = null;
  }

  /** @param {number} time */
  pauseAt(time) {
    this.playing = false;
    this.time = time;
  }

  /**
   * Moves on to the present, and says whether that crossed a cue that should be heard.
   * @param {Take} take
   * @param {number} now In milliseconds.
   */
  advance(take, now) {
    // A hidden page gets no frames, and takes up where it left off.
    const elapsed = Math.min(Math.max(now - (this.#last ?? now), 0) / 1000, 0.25);
    this.#last = now;
    const from = this.time;
    const to = from + elapsed * this.speed;
    const crossed = take.data.cues.some(({ time, voice }) => voice && time >= from && time < to);
    const heard = crossed && this.#audible;
    if (to >= take.period) this.#audible = false;
    if (take.repeats || to < take.data.duration) this.time = to % take.period;
    else this.pauseAt(take.data.duration);
    return heard;
  }
}
