/** Following a finished game, on which a moderator can rule at any time. */

/** @import { Game } from "../api/types.js" */
import { getGame } from "../api/routes.js";

const FIRST_WAIT_MS = 4000;

/**
 * Reads the game whenever the player comes back to it, and then at ever longer intervals.
 * @param {string} id
 * @param {() => boolean} isShown
 * @param {(game: Game) => void} onRead
 * @param {AbortSignal} signal
 */
export function followGame(id, isShown, onRead, signal) {
  let timer = 0;
  let reading = new AbortController();

  /** @param {number} waitMs */
  function readAfter(waitMs) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (document.hidden || !isShown()) return;
      // An older answer must not overtake this one.
      reading.abort();
      reading = new AbortController();
      // What is shown stays until a read succeeds.
      getGame(id, reading.signal).then(onRead, () => {});
      readAfter(Math.max(FIRST_WAIT_MS, 2 * waitMs));
    }, waitMs);
  }

  const onReturn = () => readAfter(0);
  for (const type of ["focus", "hashchange"]) addEventListener(type, onReturn, { signal });
  document.addEventListener("visibilitychange", onReturn, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    reading.abort();
  });
  readAfter(FIRST_WAIT_MS);
}
