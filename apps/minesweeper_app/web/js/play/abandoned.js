/**
 * Abandoned games. The server cannot restore one, so it is only marked on the device while the
 * undo is on offer, and deleted afterwards, on a later visit if need be.
 */

import { ApiError } from "../api/http.js";
import { BACKGROUND, backoffMs, pause } from "../api/retry.js";
import { deleteGame, getGame } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { deviceStore, watchOtherTabs } from "../storage.js";
import { NOTICE_MS, notify } from "../ui/notices.js";
import { hasUnanswered, readSaved } from "./saved-games.js";

/** @typedef {{player?: string, movesSeen: number, dueAt: number}} Mark */

const PREFIX = "abandoned.";
const UNDO_MS = NOTICE_MS + 2000;
const POLL_MS = 1000;

/** @type {(id: string) => Mark | null} */
export const readAbandoned = (id) => deviceStore.read(PREFIX + id);

/** @param {string | undefined} id */
export const isAbandoned = (id) => id !== undefined && readAbandoned(id) !== null;

/** @param {string} id */
export const unmarkAbandoned = (id) => deviceStore.write(PREFIX + id, null);

export const abandonedIds = () => deviceStore.namesUnder(PREFIX);

/** @param {() => void} listener called when another tab abandons a game, or undoes that */
export const watchAbandoned = (listener) => watchOtherTabs(PREFIX, listener);

/**
 * @param {string} id
 * @param {number} movesSeen the game is kept if it turns out to have more
 */
export function markAbandoned(id, movesSeen) {
  const dueAt = Date.now() + (movesSeen ? UNDO_MS : 0);
  deviceStore.write(PREFIX + id, { player: currentSession()?.player.id, movesSeen, dueAt });
  void deleteWhenDue(id);
}

/** @param {string} id */
export async function deleteWhenDue(id) {
  for (let failures = 0; ;) {
    const mark = readAbandoned(id);
    if (!mark || mark.player !== currentSession()?.player.id) return;
    // The last moves may yet finish the game.
    if (mark.dueAt > Date.now() || hasUnanswered(readSaved(id))) await pause(POLL_MS);
    else if (!(await tryDelete(id, mark))) await pause(backoffMs(++failures, BACKGROUND));
  }
}

/**
 * Each attempt reads the game first, since another device may play on while this one is offline.
 * @param {string} id
 * @param {Mark} mark
 * @returns {Promise<boolean>} false if it must be tried again, as after a move that came just in time
 */
async function tryDelete(id, { movesSeen, dueAt }) {
  try {
    const game = await getGame(id);
    if (readAbandoned(id)?.dueAt !== dueAt) return true;
    // A blank game is worth no second attempt: it is on no screen, and expires by itself.
    if (!movesSeen) unmarkAbandoned(id);
    if (game.moves_count <= movesSeen) {
      if (!game.result) await deleteGame(game);
    } else if (movesSeen) {
      notify("The game that you abandoned was played on elsewhere, so it stays under Games.");
    }
  } catch (error) {
    const code = error instanceof ApiError ? error.code : undefined;
    if (code !== "not_found" && code !== "game_over") return false;
  }
  unmarkAbandoned(id);
  return true;
}
