/**
 * Fingers and pens: a tap plays, a long press flags, a drag or a pinch is left to the browser.
 * A long press shows its flag at once, but sends it only when the finger lifts, since a finger
 * may rest before it scrolls.
 */

/** @import { Controls } from "./controls.js" */
/** @import { BoardView } from "./view.js" */

const LONG_PRESS_MS = 350;
const DRAG_PX = 10;
const GLIDE_MS = 60;
const BARREL_BUTTON = 2;

/** @typedef {{index: number, down: PointerEvent, timer: number, long: boolean}} Press */

/**
 * @param {BoardView} view
 * @param {Controls} controls
 */
export function attachTouch(view, controls) {
  /** @type {Map<number, Press>} those yet to become a move, by pointer; two thumbs may overlap */
  const presses = new Map();
  /** @type {Press[]} long presses that the browser cancelled, for a reason not yet known */
  let cancelled = [];
  let menuAsked = false;
  let dragged = false;
  let glidedAt = -Infinity;

  const longPresses = () => [...presses.values()].filter(({ long }) => long);

  function preview() {
    controls.press(null);
    controls.previewFlags(longPresses().map(({ index }) => index));
  }

  /**
   * A press ends only once, so it makes at most one move.
   * @param {Press[]} ending
   */
  function end(ending) {
    for (const { down, timer } of ending) {
      presses.delete(down.pointerId);
      clearTimeout(timer);
    }
    if (ending.length) preview();
    return ending;
  }

  /** @param {Press} press */
  function hold(press) {
    if (press.long) return;
    press.long = true;
    preview();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  }

  view.grid.addEventListener("pointerdown", (down) => {
    const index = view.indexAt(down.target);
    if (down.pointerType === "mouse" || index === null) return;
    [dragged, menuAsked, cancelled] = [false, false, []];
    // A finger that stops a gliding board means no move.
    if (down.timeStamp - glidedAt < GLIDE_MS) return;
    /** @type {Press} */
    const press = { index, down, long: false, timer: setTimeout(() => hold(press), LONG_PRESS_MS) };
    presses.set(down.pointerId, press);
    if (down.button === BARREL_BUTTON) hold(press);
    else controls.press(index);
  });

  // One finger that moves makes a pinch of the other, which rests.
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const down = presses.get(pointerId)?.down;
    if (down && Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_PX) {
      end([...presses.values()]);
    }
  });

  addEventListener("pointerup", ({ pointerId, timeStamp }) => {
    const press = presses.get(pointerId);
    if (!press) return;
    // On a busy page the release can come before the timer.
    if (timeStamp - press.down.timeStamp >= LONG_PRESS_MS) hold(press);
    // A flag under the other thumb goes first, since this tap may be its chord.
    for (const { index } of end(longPresses())) controls.toggleFlag(index, timeStamp);
    if (!press.long) controls.tap(end([press])[0].index, timeStamp);
  });

  addEventListener("pointercancel", () => {
    cancelled.push(...end([...presses.values()]).filter(({ long }) => long));
    dragged = true;
  });

  // Some browsers report a long press in this way, before or after our timer,
  view.grid.addEventListener("contextmenu", () => {
    menuAsked = true;
    presses.forEach(hold);
  });

  // and then cancel the touch itself, which a scroll or a pinch does not.
  addEventListener("touchcancel", ({ timeStamp }) => {
    for (const { index } of menuAsked ? cancelled : []) controls.toggleFlag(index, timeStamp);
    cancelled = [];
  });

  const noteGlide = () => {
    cancelled = [];
    if (dragged) glidedAt = performance.now();
  };
  addEventListener("scroll", noteGlide, { capture: true, passive: true });
}
