/** The routes of the API for puzzles, and the addresses of the screens under Learn. */

/** @import { Position, Puzzle, PuzzleResult } from "../api/types.js" */
import { INTERACTIVE } from "../api/retry.js";
import { query } from "../api/routes.js";
import { call } from "../api/session.js";

export const HOME = "#/learn";

/** @param {{id: string}} lesson */
export const lessonAddress = ({ id }) => `${HOME}/${id}`;

/** @param {string} [theme] */
export const puzzlesAddress = (theme) => `${HOME}/puzzles${theme ? query({ theme }) : ""}`;

/**
 * Without a theme, the server chooses by the player's rating.
 * @type {(theme: string, signal: AbortSignal) => Promise<Puzzle>}
 */
export const newPuzzle = (theme, signal) =>
  call("POST", "/v1/puzzles", { body: theme ? { theme } : {}, signal, retry: INTERACTIVE });

/** @type {(id: string, cell: Position, signal: AbortSignal) => Promise<PuzzleResult>} */
export const answerPuzzle = (id, [row, col], signal) =>
  call("POST", `/v1/puzzles/${encodeURIComponent(id)}/answer`, {
    body: { row, col },
    signal,
    retry: INTERACTIVE,
  });
