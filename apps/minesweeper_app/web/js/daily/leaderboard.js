/** A day's leaderboard, with the player's own place and the way to other days. */

/** @import { Leaderboard } from "../api/types.js" */
import { h, icon } from "../ui/dom.js";
import { leaderTables, ownPlace } from "../ui/entries.js";
import { card, remark, select } from "../ui/widgets.js";
import { addDays, dailyAddress, dayName, daySpan } from "./days.js";
import { getDailyLeaders, getOwnDailyPlace } from "./routes.js";

const KEPT_DAYS = 92;

/**
 * @param {string[]} dates newest first
 * @param {string} on
 */
function dayPicker(dates, on) {
  // Today's address has no date, so that it moves on at midnight.
  /** @param {string} date */
  const address = (date) => (date === dates[0] ? "#/daily" : dailyAddress(date));
  /** @type {(word: string, date: string | undefined) => HTMLElement} */
  const step = (word, date) => {
    if (!date) return h("span", { class: "square" });
    const link = { id: `step-${word}`, href: address(date), "aria-label": `${word} day` };
    return h("a", { ...link, class: "button square" }, icon(word.toLowerCase()));
  };
  const names = dates.map((date, index) => [date, index ? `${dayName(date)} (UTC)` : "Today"]);
  const index = dates.indexOf(on);
  return h(
    "div",
    { class: "stepper" },
    step("Previous", dates[index + 1]),
    select("Day", Object.fromEntries(names), on, (date) => (location.hash = address(date))),
    step("Next", dates[index - 1]),
  );
}

/**
 * @param {string} today
 * @param {string | null} asked the date in the address
 * @param {Promise<Leaderboard>} ownToday
 * @param {AbortSignal} signal
 */
export async function leaderboardCard(today, asked, ownToday, signal) {
  const dates = Array.from({ length: KEPT_DAYS + 1 }, (_, back) => addDays(today, -back));
  const on = dates.find((date) => date === asked) ?? today;
  const [first, own] = await Promise.all([
    getDailyLeaders(on, null, signal),
    on === today ? ownToday : getOwnDailyPlace(on, 2, signal),
  ]);
  const empty =
    on === today ? "Nobody has a ranked win yet today." : "Nobody had a ranked win that day.";
  const { around, leaders } = await leaderTables(
    first,
    (cursor) => getDailyLeaders(on, cursor, signal),
    own,
    { inUtc: true, empty },
  );
  const place = own.me ? ownPlace(own.me, own) : "You are not on this leaderboard.";
  return card(
    "Leaderboard",
    asked &&
      asked !== on &&
      remark(`The address names none of the last ${KEPT_DAYS} days, so this is today’s.`),
    dayPicker(dates, on),
    on !== today && remark(daySpan(on)),
    own.total > 0 && remark(place),
    around,
    leaders,
  );
}
