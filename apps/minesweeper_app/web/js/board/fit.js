/** Choosing the size of a cell, and whether to turn the board, for the room that there is. */

/** @import { Shape } from "../api/types.js" */
import { preferences } from "../preferences.js";

// Smaller than this, a finger misses: the board scrolls instead.
const SMALLEST_CELL = 20;
const SMALLEST_ON_UPRIGHT_PHONE = 24;
const SCROLLING_CELL = 28;
const LARGEST_CELL = { mouse: 36, finger: 44 };

/**
 * @param {Shape} shape
 * @param {{width: number, height: number}} room
 * @param {boolean} whole show every cell, however small that makes them
 * @returns {{cell: number, turned: boolean}} `turned` draws the rows as columns
 */
export function fitBoard({ rows, cols }, { width, height }, whole) {
  const { cellSize, turnToFit } = preferences();
  const chosen = Number(cellSize);
  const byFinger = matchMedia("(pointer: coarse)").matches;
  const largest = chosen || (byFinger ? LARGEST_CELL.finger : LARGEST_CELL.mouse);
  /** @type {(across: number, down: number) => number} */
  const fitting = (across, down) => Math.min(largest, width / across, height / down);

  const upright = innerHeight > innerWidth;
  const tooWide = cols * (chosen || SMALLEST_CELL) > width;
  const helps = !whole || fitting(rows, cols) > fitting(cols, rows);
  const turned = turnToFit && tooWide && cols > rows && upright && helps;
  const [across, down] = turned ? [rows, cols] : [cols, rows];

  let size = fitting(across, down);
  if (!whole && chosen) size = chosen;
  else if (!whole && size < (byFinger && upright ? SMALLEST_ON_UPRIGHT_PHONE : SMALLEST_CELL)) {
    // Scrolling one way is far easier than scrolling both.
    const oneWay = [width / across, height / down].find((side) => side >= SMALLEST_CELL);
    size = Math.min(oneWay ?? SCROLLING_CELL, SCROLLING_CELL);
  }
  // Whole device pixels keep every edge sharp and every cell the same.
  const snapped = size < SMALLEST_CELL ? size : Math.floor(size);
  return { cell: Math.max(1, Math.floor(snapped * devicePixelRatio)) / devicePixelRatio, turned };
}
