// Follows a pointer from a press to its release.

/** A press that moves less than this many pixels is a click. */
const SLOP = 3;

/**
 * Escape takes a drag back, by moving it to where it began.
 * @param {PointerEvent} press
 * @param {{move: (event: PointerEvent) => void, end?: (event: PointerEvent, moved: boolean) => void}} listener
 */
export function drag(press, { move, end }) {
  const over = new AbortController();
  const options = { signal: over.signal, capture: true };
  let moved = false;
  /** @param {PointerEvent} event */
  const finish = (event) => {
    over.abort();
    end?.(event, moved);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP;
    if (moved) move(event);
  };
  /** @param {KeyboardEvent} event */
  const cancel = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    if (moved) move(press);
    finish(press);
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", finish, options);
  addEventListener("keydown", cancel, options);
}

/** Names a run of changes that is undone as one. */
export const newGesture = () => crypto.randomUUID();
