/** Personal bests and averages, from as many of a player's wins as are loaded. */

/** @import { Win } from "../api/types.js" */

/**
 * The wins that are known to have been a personal best, oldest first. While older wins are
 * missing, any of them could be faster, so that is known only from the all-time best onwards.
 * @param {Win[]} wins newest first
 * @param {boolean} complete whether there are no older ones
 * @param {Win | undefined} best of all time
 */
export function personalBests(wins, complete, best) {
  // The list may lag behind the best time.
  const whole = complete && (!best || wins.some(({ game_id }) => game_id === best.game_id));
  if (!whole && !best) return [];
  const records = whole || !best ? [] : [best];
  for (const win of wins.toReversed()) {
    const last = records.at(-1);
    if (!last || (win.time_ms < last.time_ms && win.finished_at >= last.finished_at)) {
      records.push(win);
    }
  }
  return records;
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * @param {Win[]} wins at least one
 * @returns {{count: number, timeMs: number, speed: number | null}}
 */
export function average(wins) {
  const speeds = wins.flatMap(({ bbbv, time_ms }) =>
    bbbv && time_ms ? [(bbbv * 1000) / time_ms] : [],
  );
  return {
    count: wins.length,
    timeMs: Math.round(mean(wins.map(({ time_ms }) => time_ms))),
    speed: speeds.length === wins.length ? mean(speeds) : null,
  };
}
