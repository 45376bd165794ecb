/** Choosing the size of a cell, and whether to turn the board, for the room that there is. */

/** @import { Shape } from "../api/types.js" */
import { preferences } from "../preferences.js";

// Smaller than this, a finger misses: the board scrolls instead.
const SMALLEST_CELL = 20;
const SMALLEST_ON_UPRIGHT_PHONE = 24;
const SCROLLING_CELL = 28;
// In a replay nothing is tapped, but a probability of two digits must fit.
const SMALLEST_IN_REPLAY = 16;
const LARGEST_CELL = { mouse: 36, finger: 44 };

/**
 * A board to play on and a replay's are turned alike, and scroll where their cells would be too
 * small. An overview, which is one of several boards, shows every cell however small.
 * @typedef {"play" | "replay" | "overview"} Purpose
 */

/**
 * @param {Shape} shape
 * @param {{width: number, height: number}} room
 * @param {Purpose} purpose
 * @returns {{cell: number, turned: boolean}} `turned` draws the rows as columns
 */
export function fitBoard({ rows, cols }, { width, height }, purpose) {
  const whole = purpose === "overview";
  const { cellSize, turnToFit } = preferences();
  const chosen = Number(cellSize);
  const byFinger = matchMedia("(pointer: coarse)").matches;
  const largest = chosen || (byFinger ? LARGEST_CELL.finger : LARGEST_CELL.mouse);
  /** @type {(across: number, down: number) => number} */
  const fitting = (across, down) => Math.min(largest, width / across, height / down);

  const upright = innerHeight > innerWidth;
  const tooWide = cols * (chosen || SMALLEST_CELL) > (whole ? width : innerWidth);
  const helps = !whole || fitting(rows, cols) > fitting(cols, rows);
  const turned = turnToFit && tooWide && cols > rows && upright && helps;
  const [across, down] = turned ? [rows, cols] : [cols, rows];

  const forTaps = byFinger && upright ? SMALLEST_ON_UPRIGHT_PHONE : SMALLEST_CELL;
  const [comfortable, smallest, scrolling] =
    purpose === "play"
      ? [forTaps, SMALLEST_CELL, SCROLLING_CELL]
      : [SMALLEST_IN_REPLAY, SMALLEST_IN_REPLAY, SMALLEST_CELL];
  let size = fitting(across, down);
  if (!whole && chosen) size = chosen;
  else if (!whole && size < comfortable) {
    // Scrolling one way is far easier than scrolling both.
    const oneWay = [width / across, height / down].find((side) => side >= smallest);
    size = Math.min(oneWay ?? scrolling, scrolling);
  }
  // Whole device pixels keep every edge sharp and every cell the same.
  const snapped = size < SMALLEST_CELL ? size : Math.floor(size);
  return { cell: Math.max(1, Math.floor(snapped * devicePixelRatio)) / devicePixelRatio, turned };
}
