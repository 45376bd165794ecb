/**
 * A board as one array of symbols in reading order. The API's own are `#`, `F` and `0` to `8`.
 */

/** @import { Position, Shape } from "../api/types.js" */

export const HIDDEN = "#";
export const FLAG = "F";
/** Revealed by the player; the server has yet to say what lies there. */
export const OPENING = "?";
/** A hidden cell with the player's question mark. It is only ever drawn. */
export const QUESTION = "Q";
export const MINE = "*";
export const EXPLODED = "X";
export const WRONG_FLAG = "W";

/** @param {string} symbol */
export const isOpen = (symbol) => symbol >= "0" && symbol <= "8";

/** @type {(shape: Shape, row: number, col: number) => number} */
export const indexOf = ({ cols }, row, col) => row * cols + col;

/** @type {(shape: Shape, index: number) => Position} */
export const positionOf = ({ cols }, index) => [Math.floor(index / cols), index % cols];

/** @type {(shape: Shape, positions: Position[]) => Set<number>} */
export const indexSet = (shape, positions) => new Set(positions.map((at) => indexOf(shape, ...at)));

/** @type {(shape: Shape) => string[]} */
export const allHidden = ({ rows, cols }) => Array(rows * cols).fill(HIDDEN);

/** @param {string[]} cells */
export const countOpen = (cells) => cells.filter(isOpen).length;

/** @param {string[]} cells */
export function countFlags(cells) {
  let count = 0;
  for (const symbol of cells) if (symbol === FLAG || symbol === WRONG_FLAG) count++;
  return count;
}

/**
 * @param {Shape} shape
 * @param {number} index
 */
export function neighbours(shape, index) {
  const [row, col] = positionOf(shape, index);
  const found = [];
  for (let r = Math.max(row - 1, 0); r <= Math.min(row + 1, shape.rows - 1); r++) {
    for (let c = Math.max(col - 1, 0); c <= Math.min(col + 1, shape.cols - 1); c++) {
      if (r !== row || c !== col) found.push(indexOf(shape, r, c));
    }
  }
  return found;
}

/**
 * Make a move on `cells`, but for the opening itself, which takes knowing the mines.
 * @param {Shape} shape
 * @param {string[]} cells
 * @param {{action: string, row: number, col: number}} move
 * @returns {number[]} the hidden cells that the move reveals
 */
export function beginMove(shape, cells, { action, row, col }) {
  const index = indexOf(shape, row, col);
  const symbol = cells[index];
  if (action === "flag" && symbol === HIDDEN) cells[index] = FLAG;
  if (action === "unflag" && symbol === FLAG) cells[index] = HIDDEN;
  if (action === "reveal" && symbol === HIDDEN) return [index];
  if (action === "chord" && isOpen(symbol)) {
    const around = neighbours(shape, index);
    const flags = around.filter((other) => cells[other] === FLAG).length;
    if (flags === Number(symbol)) return around.filter((other) => cells[other] === HIDDEN);
  }
  return [];
}

/**
 * The board as a finished game shows it. A win flags the mines that were left.
 * @param {string[]} cells
 * @param {Set<number>} mines
 * @param {Set<number>} exploded
 */
export function withEnding(cells, mines, exploded) {
  return cells.map((symbol, index) => {
    if (exploded.has(index)) return EXPLODED;
    if (!mines.has(index)) return symbol === FLAG ? WRONG_FLAG : symbol;
    return symbol === FLAG || exploded.size === 0 ? FLAG : MINE;
  });
}
