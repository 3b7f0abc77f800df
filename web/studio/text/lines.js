// Between a file's text and the editor's, in which every line ends in a line feed.

/** @param {string} text */
export const withLineFeeds = (text) => text.replace(/\r\n?/g, "\n");

/**
 * How many characters two texts share at their start, and then at their end.
 * @param {string} a
 * @param {string} b
 */
export function commonEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) ++start;
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) ++end;
  return { start, end };
}

/**
 * `file`, changed to read as `typed`. The lines that were not touched keep their own endings.
 * @param {string} file
 * @param {string} typed
 */
export function retyped(file, typed) {
  const plain = withLineFeeds(file);
  const { start, end } = commonEnds(plain, typed);
  /** @param {number} count */
  const offsetOf = (count) => {
    let at = 0;
    while (count-- > 0) at += file.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  const middle = typed
    .slice(start, typed.length - end)
    .replaceAll("\n", /\r\n?|\n/.exec(file)?.[0] ?? "\n");
  return file.slice(0, offsetOf(start)) + middle + file.slice(offsetOf(plain.length - end));
}
