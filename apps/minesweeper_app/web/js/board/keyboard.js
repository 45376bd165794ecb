/** Keys on the grid, and the bare clicks of screen readers and voice control. */

/** @import { Controls } from "./controls.js" */
/** @import { BoardView } from "./view.js" */
import { hasModifier, keyOf } from "../ui/keys.js";
import { isOpen } from "./cells.js";

const SAME_CLICK_MS = 100;

/** @type {Record<string, [down: number, right: number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-5, 0],
  PageDown: [5, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {BoardView} view */
export function attachCursorKeys(view) {
  view.grid.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.target === view.grid || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = step;
    const toCorner = event.ctrlKey && !Number.isFinite(right);
    view.moveCursor(toCorner ? right : down, right);
  });
}

/**
 * @param {BoardView} view
 * @param {Controls} controls
 */
export function attachKeyboard(view, controls) {
  attachCursorKeys(view);

  view.grid.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (![" ", "enter", "f"].includes(key) || hasModifier(event) || event.target === view.grid)
      return;
    event.preventDefault();
    if (event.repeat) return;
    const action = key === "f" ? "toggleFlag" : isOpen(view.cells[view.cursor]) ? "chord" : "tap";
    controls[action](view.cursor, event.timeStamp);
  });

  // Some screen readers send a press and a release as well, which have already made the move.
  // A timer, since on a busy page the clock may run far between a release and its click.
  let recentReleases = 0;
  for (const type of ["mouseup", "pointerup"]) {
    view.grid.addEventListener(type, () => {
      recentReleases++;
      setTimeout(() => recentReleases--, SAME_CLICK_MS);
    });
  }
  view.grid.addEventListener("click", (event) => {
    const index = view.indexAt(event.target);
    if (index === null || event.detail || recentReleases) return;
    view.setCursor(index);
    controls.tap(index, event.timeStamp);
  });
}
