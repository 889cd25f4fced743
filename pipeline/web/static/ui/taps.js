// One tap is one move. A move changes what lies under the finger, so the second half of a double tap is dropped.

const DOUBLE_TAP = 500; // milliseconds
const SAME_PLACE = 32; // pixels

/** @typedef {{ time: number, key?: string, x?: number, y?: number }} Tap A click, or the press of a key. */

/** @type {Tap | null} */
let latest = null;
/** @type {Tap | null} */
let movingTap = null;

/** Say that the tap which is being handled has made a move. */
export function moved() {
  movingTap = latest;
}

function forgetMove() {
  movingTap = null;
}

/** Whether the player is using the keys. */
export const usesKeys = () => latest?.key !== undefined;

/** @param {Tap} one @param {Tap} other */
function repeats(one, other) {
  const distance = Math.hypot((one.x ?? 0) - (other.x ?? 0), (one.y ?? 0) - (other.y ?? 0));
  return one.time - other.time < DOUBLE_TAP && one.key === other.key && distance < SAME_PLACE;
}

/** @param {Event} event @param {Tap} tap */
function hear(event, tap) {
  if (movingTap && repeats(tap, movingTap)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    latest = tap;
    movingTap = null;
  }
}

/** @param {MouseEvent} event */
const tapOf = (event) => ({ time: event.timeStamp, x: event.clientX, y: event.clientY });

export function watchTaps() {
  const first = { capture: true };
  addEventListener("keydown", (event) => hear(event, { time: event.timeStamp, key: event.key.toLowerCase() }), first);
  addEventListener("input", forgetMove, first);
  // A click with no count comes from a key, which was heard already.
  addEventListener("click", (event) => event.detail > 0 && hear(event, tapOf(event)), first);
  // A list opens, and a field takes the focus, before there is any click.
  addEventListener(
    "mousedown",
    (event) => movingTap && repeats(tapOf(event), movingTap) && event.preventDefault(),
    first,
  );
}
