/** The routes of players' pages, and of following. A visitor is not made a guest just to look. */

/** @import { Player, PublicProfile, WinPage } from "../api/types.js" */
import { send } from "../api/http.js";
import { query } from "../api/routes.js";
import { call, currentSession } from "../api/session.js";

/** @typedef {{difficulty: string, mode: string}} Level */

const MAX_WINS = 200;

/** @param {string} id */
const playerPath = (id) => `/v1/players/${encodeURIComponent(id)}`;

/** @type {(id: string, signal: AbortSignal) => Promise<PublicProfile>} */
export const getPlayer = (id, signal) => send("GET", playerPath(id), { signal });

/** @type {(id: string, level: Level, cursor: string | null, signal: AbortSignal) => Promise<WinPage>} */
export const getWins = (id, { difficulty, mode }, cursor, signal) =>
  send("GET", `${playerPath(id)}/wins${query({ difficulty, mode, cursor, limit: MAX_WINS })}`, {
    signal,
  });

const FOLLOWING = "/v1/me/following";

/**
 * One page holds them all.
 * @type {(signal: AbortSignal) => Promise<Player[]>}
 */
export const getFollowed = async (signal) =>
  currentSession() ? (await call("GET", FOLLOWING, { signal })).players : [];

/** @param {string} id */
export const follow = (id) => call("POST", FOLLOWING, { body: { player_id: id } });

/** @param {string} id */
export const unfollow = (id) => call("DELETE", `${FOLLOWING}/${encodeURIComponent(id)}`);
