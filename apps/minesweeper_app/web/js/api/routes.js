/** The routes of the API that concern games, leaderboards and the player. */

/** @import { Options } from "./http.js" */
/** @import { Config, Game, Leaderboard, Me, Move, Replay } from "./types.js" */
import { send } from "./http.js";
import { INTERACTIVE, abortable } from "./retry.js";
import { call, currentSession } from "./session.js";

/** @typedef {{mode: string, period: string, ranking?: string | null, on?: string | null}} LeaderboardQuery */

const MAX_PAGE_SIZE = 50;

/** @param {string} id */
export const gamePath = (id) => `/v1/games/${encodeURIComponent(id)}`;

/** @param {Record<string, string | number | null | undefined>} values */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @type {Promise<Config> | undefined} */
let config;

/** @param {AbortSignal} [signal] */
export function getConfig(signal) {
  config ??= send("GET", "/v1/config").catch((error) => {
    config = undefined;
    throw error;
  });
  return abortable(config, signal);
}

/**
 * @param {object} body
 * @param {string} key the same key gives the same game
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game>}
 */
export const createGame = (body, key, signal) =>
  call("POST", "/v1/games", {
    body,
    headers: { "Idempotency-Key": key },
    signal,
    retry: INTERACTIVE,
  });

/** @type {(id: string, signal?: AbortSignal) => Promise<Game>} */
export const getGame = (id, signal) => call("GET", gamePath(id), { signal, retry: INTERACTIVE });

/** @type {(id: string, batch: {after: number, moves: Move[]}, options: Options) => Promise<Game>} */
export const sendMoves = (id, batch, options) =>
  call("POST", `${gamePath(id)}/moves`, { ...options, body: batch });

/**
 * Wake the function that takes moves, and have the browser cache its preflight, which it does for
 * each URL apart. The game does not change.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export const warmUp = ({ id, version }, signal) =>
  call("POST", `${gamePath(id)}/moves`, { body: { version, moves: [], warm_up: true }, signal });

/**
 * Refused if the game has changed since. One attempt only: by a later one it may be wanted again.
 * @param {Game} game
 */
export const deleteGame = ({ id, version }) =>
  call("DELETE", gamePath(id) + query({ version }), { maxAttempts: 1 });

/**
 * @param {"playing" | "finished"} status
 * @param {string | null} cursor
 * @param {AbortSignal} signal
 * @returns {Promise<{games: Game[], cursor: string | null}>}
 */
export const listGames = (status, cursor, signal) =>
  call("GET", `/v1/games${query({ status, cursor, limit: MAX_PAGE_SIZE })}`, { signal });

/**
 * A visitor who follows a shared link is not made a guest for it.
 * @type {(id: string, signal: AbortSignal) => Promise<Replay>}
 */
export const getReplay = (id, signal) =>
  (currentSession() ? call : send)("GET", `${gamePath(id)}/replay`, { signal });

/** @type {(difficulty: string, which: LeaderboardQuery & {cursor: string | null}, signal: AbortSignal) => Promise<Leaderboard>} */
export const getLeaders = (difficulty, which, signal) =>
  send("GET", `/v1/leaderboards/${difficulty}${query(which)}`, { signal });

/** @type {(difficulty: string, which: LeaderboardQuery & {around?: number, among?: string}, signal: AbortSignal) => Promise<Leaderboard>} */
export const getOwnPlace = (difficulty, which, signal) =>
  call("GET", `/v1/leaderboards/${difficulty}/me${query(which)}`, { signal });

/** @type {(signal: AbortSignal) => Promise<Me>} */
export const getMe = (signal) => call("GET", "/v1/me", { signal });

/** @type {(name: string, signal?: AbortSignal) => Promise<Me>} */
export const rename = (name, signal) => call("PATCH", "/v1/me", { body: { name }, signal });

/** @param {AbortSignal} [signal] */
export const eraseMe = (signal) => call("DELETE", "/v1/me", { signal });
