/** What the player should see: the server's board, with the moves that it has yet to answer. */

/** @import { Move, Position, Shape } from "../api/types.js" */
import { OPENING, allHidden, beginMove, indexSet, isOpen, withEnding } from "../board/cells.js";

/** @typedef {{board: string[], result: {mine_cells: Position[], exploded: Position[]} | null}} BoardState */
/** @typedef {[row: number, col: number, number: number]} OpenedCell */

/**
 * @param {Shape} shape
 * @param {BoardState | null} state
 * @param {Move[]} unanswered
 */
export function predict(shape, state, unanswered) {
  const cells = state ? state.board.join("").split("") : allHidden(shape);
  if (state?.result) {
    const { mine_cells, exploded } = state.result;
    return withEnding(cells, indexSet(shape, mine_cells), indexSet(shape, exploded));
  }
  for (const move of unanswered) {
    for (const index of beginMove(shape, cells, move)) cells[index] = OPENING;
  }
  return cells;
}

/**
 * @param {Shape} shape
 * @param {BoardState} state
 * @param {Move[]} moves
 */
export const wouldChange = (shape, state, moves) =>
  !state.result && predict(shape, state, moves).join("") !== state.board.join("");

/**
 * A reply's own `opened` leaves out what an overlapping request, or a lost reply, has opened.
 * @param {string[]} before
 * @param {string[]} after
 */
export function openedBetween(before, after) {
  /** @type {OpenedCell[]} */
  const opened = [];
  for (const [row, text] of after.entries()) {
    if (text === before[row]) continue;
    for (const [col, symbol] of [...text].entries()) {
      if (isOpen(symbol) && symbol !== before[row][col]) opened.push([row, col, Number(symbol)]);
    }
  }
  return opened;
}
