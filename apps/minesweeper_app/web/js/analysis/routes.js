/** The routes of the API for analysis, hints and sharing. */

/** @import { Options } from "../api/http.js" */
/** @import { Analysis, Game, HintedGame } from "../api/types.js" */
import { send } from "../api/http.js";
import { gamePath, query } from "../api/routes.js";
import { call, currentSession } from "../api/session.js";

/**
 * Fetches the analysis of one game, or of one seat of a match.
 * @typedef {(options: Options & {before?: number}) => Promise<Analysis>} Analyse
 */

/**
 * A visitor who follows a shared link is not made a guest for it.
 * @param {string} id
 * @param {Options & {before?: number}} options
 * @returns {Promise<Analysis>}
 */
export function getAnalysis(id, { before, ...options }) {
  const path = `${gamePath(id)}/analysis${before === undefined ? "" : query({ before })}`;
  return (currentSession() ? call : send)("GET", path, options);
}

/** @type {(game: Game, signal: AbortSignal) => Promise<HintedGame>} */
export const takeHint = ({ id, version }, signal) =>
  call("POST", `${gamePath(id)}/hint`, { body: { version }, signal });

/**
 * One attempt only: a late retry could undo the player's next choice.
 * @type {(id: string, shared: boolean) => Promise<Game>}
 */
export const setShared = (id, shared) =>
  call("POST", `${gamePath(id)}/share`, { body: { shared }, maxAttempts: 1 });
