/** Formatting numbers, dates and the names of boards. */

/** @type {Record<string, string>} */
export const DIFFICULTIES = {
  beginner: "Beginner",
  intermediate: "Intermediate",
  expert: "Expert",
};
/** @type {Record<string, string>} */
export const MODES = { classic: "Classic", no_guess: "No-guess" };
/** @type {Record<string, string>} */
export const PERIODS = { all: "All time", weekly: "This week", daily: "Today" };

export const NOTHING = "–";
const HOUR_MS = 3_600_000;

/**
 * Seconds, cut rather than rounded as a stopwatch does; from an hour on, h:mm:ss.
 * @param {number} ms
 * @param {number} decimals
 */
export function stopwatch(ms, decimals) {
  if (ms < HOUR_MS) {
    const step = 10 ** (3 - decimals);
    return ((Math.floor(ms / step) * step) / 1000).toFixed(decimals);
  }
  return `${Math.floor(ms / HOUR_MS)}:${new Date(ms % HOUR_MS).toISOString().slice(14, 19)}`;
}

/** @param {number} ms */
export const duration = (ms) => stopwatch(ms, 3) + (ms < HOUR_MS ? "\u00a0s" : "");

/** @param {number | null} value */
export const rate = (value) => (value === null ? NOTHING : value.toFixed(2));

/**
 * A loss gives the part that was cleared, which is what its 3BV/s measures.
 * @param {{bbbv: number, bbbv_solved: number}} result
 */
export const bbbvCleared = ({ bbbv, bbbv_solved }) =>
  bbbv_solved < bbbv ? `${bbbv_solved} of ${bbbv}` : String(bbbv);

/** @param {number | null} share */
export const percent = (share) => (share === null ? NOTHING : `${Math.round(share * 100)}%`);

/**
 * A player's name within plain text, kept from reordering the words around it.
 * @param {{name: string}} player
 */
export const isolatedName = ({ name }) => `\u2068${name}\u2069`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The time of day for this year's dates, and the year for others, which keeps both short.
 * @param {string} instant
 * @param {string} [timeZone] by default, the device's
 */
export function dateAndTime(instant, timeZone) {
  const date = new Date(instant);
  /** @type {Intl.DateTimeFormatOptions} */
  const detail =
    date.getFullYear() === new Date().getFullYear()
      ? { hour: "numeric", minute: "2-digit" }
      : { year: "numeric" };
  return date.toLocaleString(undefined, { month: "short", day: "numeric", timeZone, ...detail });
}

/** @param {{difficulty: string, mode: string, rows?: number, cols?: number}} game */
export function boardName({ difficulty, mode, rows, cols }) {
  const size = DIFFICULTIES[difficulty] ?? (rows ? `Custom ${rows}×${cols}` : "Custom");
  return mode === "classic" ? size : `${size}, ${(MODES[mode] ?? mode).toLowerCase()}`;
}

/** @param {{copied_moves: number, imported?: object | null}} game a practice game */
export const practiceName = ({ copied_moves, imported }) =>
  imported ? "Imported" : copied_moves ? "Retry" : "Practice";
