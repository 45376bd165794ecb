/** Saying what became of a game that the player has just left. */

/** @import { LiveGame } from "./live-game.js" */
import { pause } from "../api/retry.js";
import { OPENING } from "../board/cells.js";
import { notify, notifyWhile } from "../ui/notices.js";
import { isAbandoned, unmarkAbandoned } from "./abandoned.js";

// With the notice's own time, this must stay within the time for which an abandoned game is kept.
const AWAIT_ANSWER_MS = 1000;

/**
 * @param {LiveGame} live unfinished, as far as this tab knows
 * @param {Promise<void>} answered once its last moves are in, which may yet finish it
 * @param {() => boolean} isAway whether it is still off the board
 * @param {() => void} [undo]
 */
export async function notifyLeft(live, answered, isAway, undo) {
  const { loading } = live;
  if (loading) await answered;
  else if (live.cells.includes(OPENING)) await Promise.race([answered, pause(AWAIT_ANSWER_MS)]);

  const abandoned = isAbandoned(live.id);
  const isTrue = () => isAway() && live.playable && isAbandoned(live.id) === abandoned;
  const kept = live.setup.daily
    ? "Your daily challenge is kept under Daily. Its clock is running."
    : "Your unfinished game is kept under Games.";
  if (live.movesSeen) notifyWhile(isTrue, abandoned ? "Game abandoned." : kept, undo);

  await answered;
  if (loading || !live.game?.result) return;
  unmarkAbandoned(live.game.id);
  const end = live.game.status === "won" ? "won that game" : "hit a mine";
  if (isAway()) notify(`Your last move ${end}. The replay is under Games.`);
}
