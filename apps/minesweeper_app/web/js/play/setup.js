/** What kind of game to deal. */

/** @import { Game, Limits, Position, Shape } from "../api/types.js" */
import { indexOf, indexSet } from "../board/cells.js";
import { deviceStore, tabStore } from "../storage.js";

/**
 * @typedef {object} Setup
 * @property {string} difficulty
 * @property {string} mode
 * @property {number} rows
 * @property {number} cols
 * @property {number} mines
 * @property {boolean} [practice]
 * @property {string} [daily] the date of a daily challenge, which only the Daily screen starts
 * @property {string[]} [layout] the mines of a board that is played again
 * @property {number} [start] the cell that was opened first on it
 */

/**
 * Known here so that the board is drawn, and takes clicks, before the server has answered.
 * @type {Record<string, {rows: number, cols: number, mines: number}>}
 */
export const PRESETS = {
  beginner: { rows: 9, cols: 9, mines: 10 },
  intermediate: { rows: 16, cols: 16, mines: 40 },
  expert: { rows: 16, cols: 30, mines: 99 },
};

/** The usual next step up from Expert. It has no leaderboard. */
export const LARGE = { rows: 20, cols: 30, mines: 130 };

const NO_GUESS_MIN_SIDE = 5;

/** @type {(difficulty: string, mode: string) => Setup} */
export const preset = (difficulty, mode) => ({ difficulty, mode, ...PRESETS[difficulty] });

/** @type {(game: Game) => Setup} */
export const setupOf = ({ difficulty, mode, rows, cols, mines, practice, daily }) => ({
  difficulty,
  mode,
  rows,
  cols,
  mines,
  practice,
  daily: daily ?? undefined,
});

/**
 * The kind of game that the player last asked for.
 * @returns {Setup}
 */
export function chosenSetup() {
  const setup = tabStore.read("setup") ?? deviceStore.read("setup");
  return setup?.rows > 0 && setup.cols > 0 ? setup : preset("beginner", "classic");
}

/** @param {Setup | null} setup */
export function rememberSetup(setup) {
  for (const store of [tabStore, deviceStore]) store.write("setup", setup);
}

/** @returns {typeof LARGE} what the Custom form starts from */
export function lastCustomSize() {
  const chosen = chosenSetup();
  return chosen.difficulty === "custom" ? chosen : (deviceStore.read("custom") ?? chosen);
}

/** @param {typeof LARGE} size */
export const rememberCustomSize = (size) => deviceStore.write("custom", size);

/**
 * @param {Shape} shape
 * @param {Position[]} mineCells
 * @param {number} [start]
 * @returns {Setup}
 */
export function sameBoard({ rows, cols }, mineCells, start) {
  const shape = { rows, cols };
  const mines = indexSet(shape, mineCells);
  const layout = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (__, col) =>
      mines.has(indexOf(shape, row, col)) ? "*" : ".",
    ).join(""),
  );
  return {
    difficulty: "custom",
    mode: "classic",
    rows,
    cols,
    mines: mines.size,
    practice: true,
    layout,
    // On a practice board the first click may have been a mine.
    start: start !== undefined && mines.has(start) ? undefined : start,
  };
}

/** @param {Setup} setup */
export function requestFor({ difficulty, mode, rows, cols, mines, layout }) {
  if (layout) return { layout };
  return difficulty === "custom" ? { rows, cols, mines, mode } : { difficulty, mode };
}

/** @type {(one: Setup, other: Setup) => boolean} */
export const isSameSetup = (one, other) =>
  JSON.stringify(requestFor(one)) === JSON.stringify(requestFor(other));

/**
 * @param {Setup} setup
 * @param {Limits} limits
 * @returns {string | null} why such a game cannot be dealt
 */
export function whyInvalid({ rows, cols, mines, mode }, limits) {
  const noGuess = mode === "no_guess";
  const cells = rows * cols;
  const where = noGuess ? " for a no-guess board" : "";
  /** @type {(name: string, value: number, least: number, most: number) => string | null} */
  const outside = (name, value, least, most) =>
    Number.isInteger(value) && value >= least && value <= most
      ? null
      : `${name} must be a whole number from ${least} to ${most}${where}.`;
  const leastSide = noGuess ? NO_GUESS_MIN_SIDE : 2;
  // The small addition undoes floating-point error where the product is a whole number.
  const mostMines = noGuess ? Math.floor(cells * limits.no_guess_max_density + 1e-9) : cells - 1;
  return (
    outside("Rows", rows, leastSide, limits.max_side) ??
    outside("Columns", cols, leastSide, limits.max_side) ??
    (noGuess && cells > limits.no_guess_max_cells
      ? `A no-guess board has at most ${limits.no_guess_max_cells} cells, not ${cells}.`
      : outside("Mines", mines, 1, mostMines))
  );
}
