/** The routes for moderators. */

/** @import { GameDetails, LogEntry, LogPage, MatchDetails, NewRuling, PlayerDetails, PlayerPage, Queue, Rulings } from "../api/types.js" */
import { randomToken } from "../api/random.js";
import { query } from "../api/routes.js";
import { call } from "../api/session.js";

const BASE = "/v1/moderation";

/** @type {(path: string, values: Parameters<typeof query>[0], signal: AbortSignal) => Promise<any>} */
const get = (path, values, signal) => call("GET", `${BASE}/${path}${query(values)}`, { signal });

/** @type {(kind: string | null, cursor: string | null, signal: AbortSignal) => Promise<Queue>} */
export const getQueue = (kind, cursor, signal) => get("queue", { kind, cursor, limit: 50 }, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<GameDetails>} */
export const getGameDetails = (id, signal) => get(`games/${encodeURIComponent(id)}`, {}, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<MatchDetails>} */
export const getMatchDetails = (id, signal) => get(`matches/${encodeURIComponent(id)}`, {}, signal);

/** @type {(id: string, cursor: string | null, signal: AbortSignal) => Promise<PlayerDetails>} */
export const getPlayerDetails = (id, cursor, signal) =>
  get(`players/${encodeURIComponent(id)}`, { cursor }, signal);

/** @type {(q: string, cursor: string | null, signal: AbortSignal) => Promise<PlayerPage>} */
export const findPlayers = (q, cursor, signal) => get("players", { q, cursor }, signal);

/** @type {(playerId: string | null, cursor: string | null, signal: AbortSignal) => Promise<LogPage>} */
export const getLog = (playerId, cursor, signal) =>
  get("rulings", { player_id: playerId, cursor }, signal);

/**
 * It has no signal: a ruling goes through even if the moderator leaves the screen.
 * @param {NewRuling} ruling
 * @returns {Promise<Rulings>}
 */
export const rule = (ruling) =>
  call("POST", `${BASE}/rulings`, { body: { ...ruling, idempotency_key: randomToken() } });

/** @type {(id: string, note?: string) => Promise<LogEntry>} */
export const undo = (id, note = "") =>
  call("POST", `${BASE}/rulings/${encodeURIComponent(id)}/undo`, { body: { note } });
