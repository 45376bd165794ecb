/** A ranked daily win's place, which its leaderboard has a moment after the game ends. */

import { pause } from "../api/retry.js";
import { h } from "../ui/dom.js";
import { WAITS_MS, placeLine } from "../play/ranking.js";
import { dailyAddress, dayName } from "./days.js";
import { getOwnDailyPlace } from "./routes.js";

export const RANKED_SOON = "Ranked. The day’s leaderboard will show it soon.";

/** @type {(rank: number, total: number) => string} */
export const rankOf = (rank, total) => `rank ${rank.toLocaleString()} of ${total.toLocaleString()}`;

/**
 * @param {string} date
 * @param {AbortSignal} signal
 */
export async function awaitPlace(date, signal) {
  for (const ms of WAITS_MS) {
    await pause(ms, signal);
    const { me, total } = await getOwnDailyPlace(date, 0, signal);
    if (me) return { rank: me.rank, total };
  }
  return null;
}

/**
 * @param {string} date
 * @param {AbortSignal} signal
 */
export async function describeDailyRank(date, signal) {
  const place = await awaitPlace(date, signal);
  if (!place) return { words: RANKED_SOON, list: null };
  const line = placeLine(`Leaderboard of ${dayName(date)}`, dailyAddress(date), place);
  return {
    words: `Daily challenge: ${rankOf(place.rank, place.total)} so far.`,
    list: h("ul", { class: "places" }, line),
  };
}
