/** Going on from a position of a replay, as a practice game. */

/** @import { Analysis, Replay } from "../api/types.js" */
import { randomToken } from "../api/random.js";
import { createGame, getReplay, sendMoves } from "../api/routes.js";
import { indexOf } from "../board/cells.js";
import { resume } from "../play/current.js";
import { MAX_BATCH } from "../play/move-queue.js";
import { requestFor, sameBoard } from "../play/setup.js";
import { getAnalysis } from "./routes.js";

/**
 * The same mines, after the same moves. From the end it goes back to before the last move, and
 * from the start on to the first click, which is not a choice.
 * @param {Replay} replay
 * @param {Analysis} analysis
 * @param {number} count how many moves have been made
 * @param {AbortSignal} signal
 */
export async function tryFrom(replay, analysis, count, signal) {
  const first = analysis.moves.findIndex(({ kind }) => kind === "first");
  const moves = replay.moves
    .slice(0, Math.min(Math.max(count, first + 1), replay.moves.length - 1))
    .filter((_, index) => analysis.moves[index].kind !== "wasted")
    .map(({ action, row, col }) => ({ action, row, col, t_ms: 0 }));
  const board = requestFor(sameBoard(replay, replay.mine_cells));
  let game = await createGame({ ...board, copied_moves: moves.length }, randomToken(), signal);
  const last = moves.at(-1);
  while (moves.length) {
    const batch = { after: game.moves_count, moves: moves.splice(0, MAX_BATCH) };
    game = await sendMoves(game.id, batch, { signal });
  }
  resume(game, last && indexOf(replay, last.row, last.col));
  location.hash = "#/";
}

/**
 * @param {string} id of a finished game
 * @param {AbortSignal} signal
 */
export async function tryBeforeTheEnd(id, signal) {
  const [replay, analysis] = await Promise.all([
    getReplay(id, signal),
    getAnalysis(id, { signal, maxAttempts: 4 }),
  ]);
  await tryFrom(replay, analysis, replay.moves.length, signal);
}
