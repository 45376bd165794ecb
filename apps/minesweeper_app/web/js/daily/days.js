/** The days of the daily challenge: UTC dates, written as 2026-01-31. */

const DAY_MS = 86_400_000;

/** @type {(date: string, days: number) => string} */
export const addDays = (date, days) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export const dayName = (date, parts = { month: "short", day: "numeric" }) =>
  new Date(date).toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });

/** @param {string} date */
export const dailyName = (date) => `Daily challenge, ${dayName(date)}`;

/** @param {string} date whose leaderboard to show */
export const dailyAddress = (date) => `#/daily?on=${date}`;

/**
 * A UTC day or week, as the player's own clock has it.
 * @param {number} starts
 * @param {number} ends
 */
export function localSpan(starts, ends) {
  const [from, to] = [starts, ends].map((ms) =>
    new Date(ms).toLocaleString(undefined, {
      weekday: "short",
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    }),
  );
  return `By your clock: ${from} to ${to}.`;
}

/** @param {string} date */
export const daySpan = (date) => localSpan(Date.parse(date), Date.parse(date) + DAY_MS);
