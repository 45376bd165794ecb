/** The routes of the API for matches and ratings, and the addresses of their screens. */

/** @import { Options } from "../api/http.js" */
/** @import { Analysis, ComputerGame, Ladder, Match, MatchPage, MatchReplays } from "../api/types.js" */
import { send } from "../api/http.js";
import { randomToken } from "../api/random.js";
import { INTERACTIVE } from "../api/retry.js";
import { query } from "../api/routes.js";
import { call, currentSession } from "../api/session.js";

/** @type {(id: string, parameters?: Record<string, string>) => string} */
export const matchAddress = (id, parameters) =>
  `#/race/${id}${parameters ? query(parameters) : ""}`;

/**
 * Whether the address is that of a screen which follows this match.
 * @param {string} id
 */
export const isOnScreen = (id) =>
  location.hash.split("?")[0] === matchAddress(id) && !location.hash.includes("view=replays");

/** @param {string} difficulty */
export const homeAddress = (difficulty) => `#/race${query({ difficulty })}`;

/** @param {string} id */
const matchPath = (id) => `/v1/matches/${encodeURIComponent(id)}`;

/** @type {(body: {difficulty: string, seats: number, show_boards: boolean}, signal: AbortSignal) => Promise<Match>} */
export const createMatch = (body, signal) =>
  call("POST", "/v1/matches", { body, headers: { "Idempotency-Key": randomToken() }, signal });

/** @type {(difficulty: string, options: Options) => Promise<Match>} */
export const quickMatch = (difficulty, options) =>
  call("POST", "/v1/matches/quick", { ...options, body: { difficulty } });

/**
 * A spectator is not made a guest for it.
 * @type {(id: string, signal: AbortSignal) => Promise<Match>}
 */
export const getMatch = (id, signal) =>
  (currentSession() ? call : send)("GET", matchPath(id), { signal });

/**
 * "leave" only frees a seat, so that one that comes as the race starts is no resignation.
 * @type {(id: string, action: "join" | "start" | "leave" | "resign" | "rematch", options: Options) => Promise<Match>}
 */
export const actOnMatch = (id, action, options) =>
  call("POST", `${matchPath(id)}/${action === "resign" ? "leave" : action}`, {
    body: action === "leave" ? { resign: false } : undefined,
    retry: INTERACTIVE,
    ...options,
  });

/** @type {(id: string, player_id: string, signal: AbortSignal) => Promise<Match>} */
export const removePlayer = (id, player_id, signal) =>
  call("POST", `${matchPath(id)}/remove`, { body: { player_id }, retry: INTERACTIVE, signal });

/** @type {(id: string, body: object, options: Options) => Promise<Match>} */
export const sendMatchMoves = (id, body, options) =>
  call("POST", `${matchPath(id)}/moves`, { ...options, body });

/** @type {(id: string, signal: AbortSignal) => Promise<MatchReplays>} */
export const getMatchReplays = (id, signal) => send("GET", `${matchPath(id)}/replays`, { signal });

/** @type {(body: {difficulty: string, pace: string, seed: string}, signal: AbortSignal) => Promise<ComputerGame>} */
export const getComputerGame = (body, signal) =>
  call("POST", "/v1/computer/games", { body, signal });

/** @type {(id: string, seat: number, options: Options & {before?: number}) => Promise<Analysis>} */
export const getSeatAnalysis = (id, seat, { before, ...options }) =>
  send("GET", `${matchPath(id)}/analysis${query({ seat, before })}`, options);

/** @type {(cursor: string | null, signal: AbortSignal) => Promise<MatchPage>} */
export const listMatches = (cursor, signal) =>
  call("GET", `/v1/matches${query({ cursor })}`, { signal });

/** @type {(difficulty: string, cursor: string | null, signal: AbortSignal) => Promise<Ladder>} */
export const getLadder = (difficulty, cursor, signal) =>
  send("GET", `/v1/ratings/${difficulty}${query({ cursor })}`, { signal });
