/** Reading a match: whose seat is whose, how far each has come, and its boards. */

/** @import { Match, MatchPlayer } from "../api/types.js" */
/** @import { Standing } from "./standings.js" */
import { currentSession } from "../api/session.js";
import { allHidden, indexOf, indexSet, withEnding } from "../board/cells.js";

// For this long after its end, a match may well get its ratings or a rematch.
const WATCH_AFTER_END_MS = 5 * 60_000;

/** @param {Match} match */
export const hasEnded = ({ status }) => status === "finished" || status === "cancelled";

/**
 * By the player's id, since a push has no `me`.
 * @param {Match} match
 */
export function ownSeat({ players }) {
  const id = currentSession()?.player.id;
  return players.find(({ player }) => player && player.id === id);
}

/**
 * Of the player's own seat, without those who have been erased.
 * @param {Match} match
 */
export const opponentsOf = (match) =>
  match.players.flatMap((seat) => (seat.player && seat !== ownSeat(match) ? [seat.player] : []));

/** @param {Match} match */
export const isAwaited = ({ awaited }) =>
  awaited.some(({ id }) => id === currentSession()?.player.id);

/** @param {Match} match */
export const wasRemoved = ({ removed_ids }) =>
  removed_ids.some((id) => id === currentSession()?.player.id);

/** @param {Match} match */
export const rematchOffered = ({ next_id, next_started }) => Boolean(next_id) && !next_started;

/**
 * @param {Match} match
 * @param {number} [now] by the server's clock
 */
export const endedLongAgo = (match, now = Date.parse(match.now)) =>
  now - Date.parse(match.ended_at ?? "") > WATCH_AFTER_END_MS;

/** @param {{rows: number, cols: number}} shape */
export const centreOf = (shape) => indexOf(shape, shape.rows >> 1, shape.cols >> 1);

/**
 * What may be shown of a seat's board, with the mines once the match has ended.
 * @param {Match} match
 * @param {MatchPlayer} seat
 */
export function cellsOf(match, { board, state, exploded }) {
  const cells = board ? board.join("").split("") : allHidden(match);
  if (!match.result) return cells;
  const hit = indexSet(match, exploded ?? []);
  // Without any hit, the ending would be drawn as a win, with every mine flagged.
  if (state !== "cleared") hit.add(-1);
  return withEnding(cells, indexSet(match, match.result.mine_cells), hit);
}

/**
 * @param {Match} match
 * @returns {Standing[]} in the order of the seats
 */
export function standingsOf(match) {
  const own = ownSeat(match);
  return match.players.map((seat) => ({
    player: seat.player,
    own: seat === own,
    share: seat.opened / (match.rows * match.cols - match.mines),
    state: seat.state,
    timeMs: seat.time_ms,
    place: seat.place,
    ratingChange: seat.rating_change,
  }));
}
