/** The routes of the daily challenge. */

/** @import { Daily, Game, Leaderboard } from "../api/types.js" */
import { send } from "../api/http.js";
import { INTERACTIVE } from "../api/retry.js";
import { query } from "../api/routes.js";
import { call } from "../api/session.js";

/** @type {(signal: AbortSignal) => Promise<Daily>} */
export const getDaily = (signal) => call("GET", "/v1/daily", { signal });

/**
 * Retried quickly, since the clock runs even if the reply is lost. A repeat gets the same game.
 * @type {(on: string, signal: AbortSignal) => Promise<Game>}
 */
export const startDaily = (on, signal) =>
  call("POST", "/v1/daily", { body: { on }, signal, retry: INTERACTIVE });

/** @type {(on: string, cursor: string | null, signal: AbortSignal) => Promise<Leaderboard>} */
export const getDailyLeaders = (on, cursor, signal) =>
  send("GET", `/v1/daily/leaderboard${query({ on, cursor })}`, { signal });

/** @type {(on: string, signal: AbortSignal) => Promise<Leaderboard>} */
export const getDailyFriends = (on, signal) =>
  call("GET", `/v1/daily/leaderboard/me${query({ on, among: "following" })}`, { signal });

/** @type {(on: string, around: number, signal: AbortSignal) => Promise<Leaderboard>} */
export const getOwnDailyPlace = (on, around, signal) =>
  call("GET", `/v1/daily/leaderboard/me${query({ on, around })}`, { signal });
