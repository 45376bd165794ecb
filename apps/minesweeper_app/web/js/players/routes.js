/** The routes of players' pages. They are public, so a visitor is not made a guest for them. */

/** @import { PublicProfile, WinPage } from "../api/types.js" */
import { send } from "../api/http.js";
import { query } from "../api/routes.js";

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
