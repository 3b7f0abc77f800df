/** A pixel of one of SDL's bitmaps, whose rows run upward. */
export function pixel(bmp, x, y) {
  const [start, width, height] = [10, 18, 22].map((at) => bmp.readInt32LE(at));
  const size = bmp.readUInt16LE(28) / 8;
  const at = start + ((height - 1 - y) * width + x) * size;
  return [bmp[at + 2], bmp[at + 1], bmp[at]];
}
