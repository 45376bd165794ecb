/** The streak, and a calendar of the days that were won. */

/** @import { Daily } from "../api/types.js" */
import { fill, h, icon, setText } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { button, card, figures, remark } from "../ui/widgets.js";
import { addDays, dayName } from "./days.js";

// `won_dates` covers 400 days, which is all of these months.
const PAST_MONTHS = 12;
const A_MONDAY = "2024-01-01";

/**
 * @param {Daily} daily
 * @param {string} first of the month
 */
function monthOf({ date: today, won_dates }, first) {
  const dates = Array.from({ length: 31 }, (_, index) => addDays(first, index));
  const days = dates
    .filter((date) => date.startsWith(first.slice(0, 8)))
    .map((date) => {
      const won = won_dates.includes(date);
      return h(
        "li",
        { class: won ? "won" : date > today && "future", "aria-current": date === today && "date" },
        String(Number(date.slice(8))),
        won && h("span", { class: "unseen" }, " won"),
      );
    });
  days[0].style.gridColumnStart = String(new Date(first).getUTCDay() || 7);
  return days;
}

/** @param {Daily} daily */
export function streakCard(daily) {
  const title = h("span", { id: "streak-month", "aria-live": "polite" });
  const days = h("ol", { class: "month", "aria-labelledby": "streak-month" });
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    h("span", {}, dayName(addDays(A_MONDAY, index), { weekday: "narrow" })),
  );
  /** @type {(word: string, by: number) => HTMLElement} */
  const step = (word, by) =>
    button(icon(word.toLowerCase()), () => turn(by), {
      class: "square",
      "aria-label": `${word} month`,
    });
  const [previous, next] = [step("Previous", 1), step("Next", -1)];
  let back = 0;

  /** @param {number} by */
  function turn(by) {
    back = Math.min(Math.max(back + by, 0), PAST_MONTHS);
    const month = new Date(`${daily.date.slice(0, 8)}01`);
    month.setUTCMonth(month.getUTCMonth() - back);
    const first = month.toISOString().slice(0, 10);
    setText(title, dayName(first, { month: "long", year: "numeric" }));
    fill(days, ...monthOf(daily, first));
    // Not `disabled`, which would drop the focus.
    previous.ariaDisabled = String(back === PAST_MONTHS);
    next.ariaDisabled = String(back === 0);
  }

  turn(0);
  return card(
    "Your streak",
    figures({ Now: counted(daily.streak, "day"), Best: counted(daily.best_streak, "day") }),
    h("div", { class: "stepper" }, previous, title, next),
    h("div", {}, h("div", { class: "month remark", "aria-hidden": "true" }, ...weekdays), days),
    remark("Filled days (UTC) were won."),
  );
}
