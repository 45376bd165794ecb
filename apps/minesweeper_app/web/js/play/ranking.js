/** A finished game's ranks, or in plain words why it has none. */

/** @import { Game, Result } from "../api/types.js" */
/** @import { LiveGame } from "./live-game.js" */
import { pause } from "../api/retry.js";
import { getOwnPlace, query } from "../api/routes.js";
import { h } from "../ui/dom.js";
import { PERIODS, duration, practiceName } from "../ui/format.js";

export const WAITS_MS = [300, 500, 800, 1200, 2000, 3000, 5000, 8000, 10_000];

/** @type {Record<string, string>} */
const REASONS = {
  lost: "only wins count",
  practice: "this was practice on a board known beforehand",
  custom_board: "only Beginner, Intermediate and Expert have leaderboards",
  assisted: "you took a hint",
  too_fast: "it was faster than people can play",
  bot_pattern: "the rhythm of its clicks looked like a program’s",
  too_slow: "it took more than 4 hours",
  removed: "a moderator removed it or banned your player",
};

const SUSPICIONS = ["too_fast", "bot_pattern"];

const HELD =
  "Congratulations! This win waits for a moderator before it joins the leaderboards. That is routine for top times, and after an uneven connection.";

const SLOWEST_RANKED_MS = 4 * 3_600_000;

/**
 * @param {Pick<LiveGame, "setup" | "game" | "clock">} live
 * @param {boolean} banned
 * @returns {string} empty while it can rank, and on a custom board, which never could
 */
export function whyCannotRank({ setup, game, clock }, banned) {
  if (setup.practice) return game ? `${practiceName(game)}.` : "Practice.";
  if (setup.difficulty === "custom") return "";
  if (banned) return "You are banned.";
  if (game?.assisted) return "You took a hint.";
  return clock.elapsedMs() > SLOWEST_RANKED_MS ? "Over 4 hours." : "";
}

/** @param {Result} result */
export function whyUnranked({ unranked_reasons: reasons }) {
  if (reasons.length === 1 && reasons[0] === "held") return HELD;
  // A board that is played again counts as custom, which would puzzle someone who chose Expert.
  // Nor is it suspicious to be fast on a board that one knows.
  const untold = reasons.includes("practice") ? ["custom_board", ...SUSPICIONS] : [];
  const told = reasons.filter((one) => !untold.includes(one));
  const words = told.map((one) => REASONS[one] ?? one.replaceAll("_", " ")).join("; ");
  // No moderator is asked about a win that could not rank anyway.
  const awaitsReview = reasons.every((one) => SUSPICIONS.includes(one));
  return `Not ranked: ${words}${awaitsReview ? ", so it awaits review" : ""}.`;
}

/**
 * The player's place on one leaderboard, once that has taken in the game.
 * @param {Game} game
 * @param {number} timeMs
 * @param {string} period
 * @param {AbortSignal} signal
 */
async function placeAfter({ difficulty, mode, finished_at }, timeMs, period, signal) {
  const which = { mode, period, on: period === "all" ? null : finished_at?.slice(0, 10) };
  for (const ms of WAITS_MS) {
    await pause(ms, signal);
    const { me, total } = await getOwnPlace(difficulty, { ...which, around: 0 }, signal);
    if (me && me.time_ms <= timeMs) {
      return { period, me, total, href: `#/leaderboards${query({ difficulty, ...which })}` };
    }
  }
  return null;
}

/**
 * @param {Game} game a ranked win
 * @param {number} timeMs
 * @param {AbortSignal} signal
 */
export async function describeRanks(game, timeMs, signal) {
  const asked = Object.keys(PERIODS).map((period) => placeAfter(game, timeMs, period, signal));
  const places = (await Promise.all(asked)).filter((place) => place !== null);
  const best = places.find(({ period }) => period === "all");
  if (!best) return { words: "Ranked. The leaderboards will show it soon.", list: null };
  const rank = `rank ${best.me.rank.toLocaleString()} of ${best.total.toLocaleString()}`;
  const words =
    best.me.game_id === game.id
      ? `New personal best: ${rank}.`
      : `Your best is still ${duration(best.me.time_ms)}: ${rank}.`;
  const lines = places.map(({ period, me, total, href }) =>
    placeLine(PERIODS[period], href, { rank: me.rank, total }),
  );
  return { words, list: h("ul", { class: "places" }, ...lines) };
}

/** @type {(label: string, href: string, place: {rank: number, total: number}) => HTMLElement} */
export const placeLine = (label, href, { rank, total }) =>
  h(
    "li",
    {},
    h("a", { href }, label),
    h("span", {}, h("b", {}, `#${rank.toLocaleString()}`), ` of ${total.toLocaleString()}`),
  );
