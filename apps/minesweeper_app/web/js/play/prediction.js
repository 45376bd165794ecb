/** What the player should see: the server's board, with the moves that it has yet to answer. */

/** @import { Move, Position, Shape } from "../api/types.js" */
import { OPENING, allHidden, beginMove, indexSet, withEnding } from "../board/cells.js";

/** @typedef {{board: string[], result: {mine_cells: Position[], exploded: Position[]} | null}} BoardState */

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
