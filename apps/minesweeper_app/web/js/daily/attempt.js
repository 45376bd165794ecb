/** The player's attempt: under way, won, lost or abandoned. */

/** @import { Daily, Game, Leaderboard, Result } from "../api/types.js" */
import { resume } from "../play/current.js";
import { whyUnranked } from "../play/ranking.js";
import { figuresOf } from "../play/figures.js";
import { h } from "../ui/dom.js";
import { counted, duration, percent } from "../ui/format.js";
import { button, card, copyField, figures, remark } from "../ui/widgets.js";
import { dayName } from "./days.js";
import { RANKED_SOON, rankOf } from "./place.js";

/**
 * @param {string} label
 * @param {Game} game
 */
function continueButton(label, game) {
  const act = () => {
    resume(game);
    location.hash = "#/";
  };
  return button(label, act, { class: "primary" });
}

/** @param {Game} game */
export const underWay = (game) => [
  h("p", {}, "Your attempt is under way, and its clock is running."),
  continueButton("Continue", game),
];

export const abandoned = () => [
  h("p", {}, "You abandoned today’s attempt. There is no second one."),
];

/**
 * @param {Game} game begun before midnight
 * @param {string} date
 */
export const earlierAttempt = (game, date) =>
  card(
    `Unfinished: ${dayName(date)}`,
    remark(
      "Its clock is still running. A win counts for your streak, and ranks on that day if it took 4 hours at most.",
    ),
    continueButton(`Continue ${dayName(date)}`, game),
  );

/**
 * @param {Result} result of a win
 * @param {boolean} inStreak
 * @param {Leaderboard} own
 */
function rankText(result, inStreak, { me, total }) {
  if (result.ranked) return me ? `You have ${rankOf(me.rank, total)} so far.` : RANKED_SOON;
  const reason = whyUnranked(result);
  if (inStreak) return `${reason} The win counts for your streak.`;
  const final = result.unranked_reasons.includes("removed");
  return `${reason} It does not count for your streak${final ? "" : " unless it is approved"}.`;
}

/**
 * Nothing in it tells of the board, not even the day's 3BV.
 * @param {Daily} daily
 * @param {boolean} won
 * @param {Result} result
 * @param {Leaderboard} own
 */
function shareLine({ date, streak }, won, result, { me, total }) {
  const solved = percent(Math.min(result.bbbv_solved / result.bbbv, 0.99));
  const unranked = result.unranked_reasons.join() === "held" ? "awaiting review" : "not ranked";
  const parts = won
    ? [
        `won in ${duration(result.time_ms).replace("\u00a0", " ")}`,
        result.ranked ? me && rankOf(me.rank, total) : unranked,
        streak > 1 && `${counted(streak, "day")} in a row`,
      ]
    : [`hit a mine with ${solved} solved`];
  const link = `${location.origin}${location.pathname}#/daily`;
  return `Minesweeper daily ${date}: ${parts.filter(Boolean).join(", ")}. ${link}`;
}

/**
 * @param {Daily} daily
 * @param {Game} game
 * @param {Result} result
 * @param {Leaderboard} own today's leaderboard around the player
 */
export function outcome(daily, game, result, own) {
  const won = game.status === "won";
  const share = copyField("To share", shareLine(daily, won, result, own), "Copy");
  share.row.append(h("a", { class: "button", href: `#/replay/${game.id}` }, "Watch replay"));
  return [
    h("p", { class: `daily-outcome ${game.status}` }, won ? "You won" : "You hit a mine"),
    figures(figuresOf(result)),
    h(
      "p",
      {},
      won
        ? rankText(result, daily.won_dates.includes(daily.date), own)
        : "That was today’s attempt.",
    ),
    share.row,
  ];
}
