/** Cleaning up after closed tabs: sending their moves, and deleting their abandoned games. */

import { currentSession, formerSessions } from "../api/session.js";
import { abandonedIds, deleteWhenDue, readAbandoned, unmarkAbandoned } from "./abandoned.js";
import { LiveGame } from "./live-game.js";
import { hasUnanswered, readSaved, savedNames, writeSaved } from "./saved-games.js";

// A tab that is killed cannot mark its records as closed.
const PRESUMED_CLOSED_MS = 60_000;
const GAME_EXPIRES_MS = 7 * 86_400_000;

export function cleanUpAfterClosedTabs() {
  const me = currentSession()?.player.id;
  const known = [undefined, me, ...formerSessions().map(({ player }) => player.id)];
  for (const name of savedNames()) {
    const saved = readSaved(name);
    if (!saved) continue;
    const ageMs = Date.now() - saved.savedAt;
    // Moves also wait for a player who has signed out, and may sign in again.
    const needed = hasUnanswered(saved) || (saved.open && known.includes(saved.player));
    const closed = !saved.open || ageMs > PRESUMED_CLOSED_MS;
    if (!needed || ageMs >= GAME_EXPIRES_MS) writeSaved(name, null);
    else if (hasUnanswered(saved) && closed && (saved.player ?? me) === me) {
      void new LiveGame(saved).leave();
    }
  }
  for (const id of abandonedIds()) {
    if (known.includes(readAbandoned(id)?.player)) void deleteWhenDue(id);
    else unmarkAbandoned(id);
  }
}
