// Where the figure stands on the stage, in the page's pixels.

/** @typedef {import("../model/matrix.js").Point} Point */

export class StageCamera {
  x = 0;
  y = 0;
  /** Pixels a unit. */
  scale = 100;
  width = 0;
  height = 0;

  /**
   * What was in the middle stays there.
   * @param {{width: number, height: number}} size
   */
  resize({ width, height }) {
    this.x += (width - this.width) / 2;
    this.y += (height - this.height) / 2;
    Object.assign(this, { width, height });
  }

  /**
   * Leaves room around the box, for parts and motion that are still to come.
   * @param {Box} box
   */
  fit([left, top, right, bottom]) {
    const across = (this.width - 120) / Math.max(right - left, 0.01);
    this.scale = Math.max(
      Math.min(across * 0.8, (this.height * 0.64) / Math.max(bottom - top, 0.01)),
      0.01,
    );
    this.x = Math.round((this.width - (left + right) * this.scale) / 2);
    this.y = Math.round((this.height - (top + bottom) * this.scale) / 2);
  }

  /**
   * @param {number} factor
   * @param {Point} about
   */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const scale = Math.min(Math.max(this.scale * factor, 0.01), 20_000);
    this.x = x + ((this.x - x) * scale) / this.scale;
    this.y = y + ((this.y - y) * scale) / this.scale;
    this.scale = scale;
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toPixels([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toUnits([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /** The decimals worth keeping of a length that a pointer gave. */
  get places() {
    return this.scale > 400 ? 3 : 2;
  }

  /** @returns {Camera} In the canvas's own pixels. */
  get onCanvas() {
    const ratio = devicePixelRatio;
    return { x: this.x * ratio, y: this.y * ratio, scale: this.scale * ratio };
  }
}
