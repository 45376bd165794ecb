/** A day's leaderboard, with the player's own place and the way to other days. */

/** @import { Leaderboard } from "../api/types.js" */
import { h, icon } from "../ui/dom.js";
import { AMONG, friendsTable, leaderTables, ownPlace } from "../ui/entries.js";
import { card, linkTabs, remark, select } from "../ui/widgets.js";
import { addDays, dailyAddress, dayName, daySpan } from "./days.js";
import { getDailyFriends, getDailyLeaders, getOwnDailyPlace } from "./routes.js";

const KEPT_DAYS = 92;

/**
 * Today's address has no date, so that it moves on at midnight.
 * @type {(date: string, today: string, among: string) => string}
 */
function addressOf(date, today, among) {
  const day = date === today ? "#/daily" : dailyAddress(date);
  return among === "everyone" ? day : `${day}${date === today ? "?" : "&"}among=${among}`;
}

/**
 * @param {string[]} dates newest first
 * @param {string} on
 * @param {string} among
 */
function dayPicker(dates, on, among) {
  /** @param {string} date */
  const address = (date) => addressOf(date, dates[0], among);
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
 * @param {string} on
 * @param {Promise<Leaderboard> | null} ownToday null for an earlier day
 * @param {AbortSignal} signal
 */
async function everyone(on, ownToday, signal) {
  const [first, own] = await Promise.all([
    getDailyLeaders(on, null, signal),
    ownToday ?? getOwnDailyPlace(on, 2, signal),
  ]);
  const empty = ownToday
    ? "Nobody has a ranked win yet today."
    : "Nobody had a ranked win that day.";
  const { around, leaders } = await leaderTables(
    first,
    (cursor) => getDailyLeaders(on, cursor, signal),
    own,
    { inUtc: true, empty },
  );
  const place = own.me ? ownPlace(own.me, own) : "You are not on this leaderboard.";
  return [own.total > 0 && remark(place), around, leaders];
}

/**
 * @param {string} today
 * @param {URLSearchParams} parameters of the address
 * @param {Promise<Leaderboard>} ownToday
 * @param {AbortSignal} signal
 */
export async function leaderboardCard(today, parameters, ownToday, signal) {
  const dates = Array.from({ length: KEPT_DAYS + 1 }, (_, back) => addDays(today, -back));
  const asked = parameters.get("on");
  const on = dates.find((date) => date === asked) ?? today;
  const among = parameters.get("among") === "following" ? "following" : "everyone";
  const tables =
    among === "following"
      ? friendsTable(await getDailyFriends(on, signal), { inUtc: true })
      : await everyone(on, on === today ? ownToday : null, signal);
  return card(
    "Leaderboard",
    asked &&
      asked !== on &&
      remark(`The address names none of the last ${KEPT_DAYS} days, so this is today’s.`),
    h(
      "div",
      { class: "toolbar" },
      linkTabs("among", AMONG, among, (value) => addressOf(on, today, value)),
    ),
    dayPicker(dates, on, among),
    on !== today && remark(daySpan(on)),
    ...tables,
  );
}
