/** The mouse, as in the classic game. Pointer events would not report a second button. */

/** @import { Controls } from "./controls.js" */
/** @import { BoardView } from "./view.js" */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const HELD = { left: 1, right: 2 };

/**
 * @param {BoardView} view
 * @param {Controls} controls
 */
export function attachMouse(view, controls) {
  /** @type {"tap" | "chord" | null} what the next release does */
  let armed = null;
  let fromMouse = true;
  let pressedOnBoard = false;
  view.grid.tabIndex = -1;

  /** @param {MouseEvent} event */
  const preview = (event) => controls.press(view.indexAt(event.target), armed === "chord");

  function disarm() {
    armed = null;
    controls.press(null);
  }

  // Browsers follow a touch with imitation mouse events.
  view.grid.addEventListener("pointerdown", (event) => (fromMouse = event.pointerType === "mouse"));
  view.grid.addEventListener("contextmenu", (event) => event.preventDefault());

  // Windows opens the menu where the right button comes up, which may be off the board.
  addEventListener("mousedown", (event) => (pressedOnBoard = view.indexAt(event.target) !== null));
  addEventListener("contextmenu", (event) => {
    if (pressedOnBoard && event.button === RIGHT) event.preventDefault();
  });

  view.grid.addEventListener("mousedown", (event) => {
    const index = view.indexAt(event.target);
    if (!fromMouse || index === null || event.button > RIGHT) return;
    // No autoscroll from the middle button, and no drag of a selection.
    event.preventDefault();
    view.setCursor(index);
    // A button that kept the focus would take the next Space. On the grid itself, no key moves.
    if (!view.grid.contains(document.activeElement)) view.grid.focus({ preventScroll: true });
    const other = event.button === LEFT ? HELD.right : HELD.left;
    if (event.button === MIDDLE || event.buttons & other || event.shiftKey) armed = "chord";
    else if (event.button === RIGHT || event.ctrlKey) controls.toggleFlag(index, event.timeStamp);
    else armed = "tap";
    if (armed) preview(event);
  });

  addEventListener("mouseover", (event) => {
    if (armed) preview(event);
  });

  // The first button to come up makes the move, so the second one of a chord does nothing.
  addEventListener("mouseup", (event) => {
    if (!armed || event.button > RIGHT) return;
    const [action, index] = [armed, view.indexAt(event.target)];
    disarm();
    if (index !== null) controls[action](index, event.timeStamp);
  });

  addEventListener("blur", disarm);
}
