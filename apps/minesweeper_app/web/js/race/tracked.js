/** The matches that this device has a seat in, or has just played, and what is new in them. */

/** @import { Match } from "../api/types.js" */
import { currentSession } from "../api/session.js";
import { deviceStore } from "../storage.js";
import { endedLongAgo, hasEnded, ownSeat, rematchOffered } from "./match.js";

// main.js looks for such keys, to load none of this for a player who has no match.
export const PREFIX = "seated.";
// Far longer than any match and its rematch can wait.
const KEPT_MS = 86_400_000;

/**
 * @typedef {object} Tracked
 * @property {string} player
 * @property {number} at when it was first tracked
 * @property {boolean} [ended] the player knows that it has
 * @property {string} [dismissed] the `key` of the news that they have put away
 *
 * @typedef {{kind: "begun" | "ended" | "rematch", key: string}} News
 */

/** @type {(id: string) => Tracked | null} */
const recordOf = (id) => deviceStore.read(PREFIX + id);

/** @type {(id: string, changes: Partial<Tracked>) => void} */
function update(id, changes) {
  const player = currentSession()?.player.id;
  deviceStore.write(PREFIX + id, { at: Date.now(), ...recordOf(id), ...changes, player });
}

/** @param {string} id */
export const forget = (id) => deviceStore.write(PREFIX + id, null);

/** The current player's, newest first. */
export const trackedIds = () =>
  deviceStore
    .namesUnder(PREFIX)
    .filter((id) => recordOf(id)?.player === currentSession()?.player.id)
    .toSorted((a, b) => (recordOf(b)?.at ?? 0) - (recordOf(a)?.at ?? 0));

/**
 * Call it with each match that the player is shown.
 * @param {Match} match
 */
export function markSeen(match) {
  const known = recordOf(match.id);
  if (!ownSeat(match) || match.status === "cancelled") return dropSeat(match);
  if (hasEnded(match)) {
    if (!mayGetRematch(match)) return forget(match.id);
    if (!known?.ended) update(match.id, { ended: true });
  } else if (!known) {
    // They have moved on from the matches before it.
    for (const id of trackedIds()) if (recordOf(id)?.ended) forget(id);
    update(match.id, {});
  }
}

/**
 * For a match that is not on the screen. It is forgotten once nothing more can come of it.
 * @param {Match} match
 * @returns {News | null}
 */
export function newsOf(match) {
  const known = recordOf(match.id);
  if (!known) return null;
  const [own, next] = [ownSeat(match), match.next_id ?? ""];
  /** @type {News | null} */
  let news = null;
  if (!own || match.status === "cancelled") dropSeat(match);
  else if (rematchOffered(match) && !recordOf(next)) news = { kind: "rematch", key: next };
  else if (hasEnded(match) && !known.ended) news = { kind: "ended", key: "ended" };
  else if (hasEnded(match) && !mayGetRematch(match)) forget(match.id);
  else if (!hasEnded(match) && match.starts_at && own.state === "playing") {
    news = { kind: "begun", key: "begun" };
  }
  return news?.key === known.dismissed ? null : news;
}

/** @type {(match: Match, news: News) => void} */
export const dismiss = (match, { key }) =>
  update(match.id, { dismissed: key, ended: hasEnded(match) });

/** @param {Match} match a finished one */
const mayGetRematch = (match) => rematchOffered(match) || (!match.next_id && !endedLongAgo(match));

/** @param {Match} match */
function dropSeat({ id, status, previous_id }) {
  // The match before a cancelled rematch may get another.
  if (recordOf(id) && previous_id && status === "cancelled") update(previous_id, { ended: true });
  forget(id);
}

for (const id of deviceStore.namesUnder(PREFIX)) {
  if (Date.now() - (recordOf(id)?.at ?? 0) > KEPT_MS) forget(id);
}
