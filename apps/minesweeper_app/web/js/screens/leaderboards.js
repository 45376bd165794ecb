/** The best wins, of everyone or of those whom the player follows, and the player's own place. */

/** @import { Leaderboard } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { getLeaders, getOwnPlace, query } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { localSpan } from "../daily/days.js";
import { PRESETS, chosenSetup } from "../play/setup.js";
import { h, icon } from "../ui/dom.js";
import { AMONG, friendsTable, leaderTables, leadersTitle, ownPlace } from "../ui/entries.js";
import { DIFFICULTIES, MODES, PERIODS } from "../ui/format.js";
import { card, linkTabs, problemCard, remark } from "../ui/widgets.js";

/** @typedef {{difficulty: string, mode: string, ranking: string, period: string, among: string, on: string | null}} Selection */

const DAY_MS = 86_400_000;
const KEPT_DAYS = 92;
const PERIOD_TABS = { all: "All time", weekly: "Weekly", daily: "Daily" };
const RANKINGS = { time: "Time", no_flag: "No flags", bbbv_per_s: "3BV/s" };
/** @type {Record<string, string>} */
const RULES = {
  no_flag: "Each player’s fastest win of all time in which no flag was placed.",
  bbbv_per_s: "Each player’s win with the highest 3BV a second, of all time.",
};
/** @type {Record<string, string>} */
const UNITS = { weekly: "week", daily: "day" };

/** @param {Selection} selection */
const address = (selection) => `#/leaderboards${query(selection)}`;

/**
 * `Date` alone would take February 31 for a day in March.
 * @param {string} text
 */
const isDate = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);

/** @type {(ends: number, today: number) => boolean} */
const isExpired = (ends, today) => today >= ends + KEPT_DAYS * DAY_MS;

/**
 * When the server's UTC day began, since the device's clock may be wrong.
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
async function serverDayStart({ difficulty, mode }, signal) {
  const page = await getLeaders(difficulty, { mode, period: "daily", cursor: null }, signal);
  return Date.parse(page.starts_at ?? "");
}

/**
 * @param {URLSearchParams} parameters
 * @returns {Selection}
 */
function readSelection(parameters) {
  /** @type {(name: string, known: object, otherwise: string) => string} */
  const oneOf = (name, known, otherwise) =>
    Object.keys(known).find((value) => value === parameters.get(name)) ?? otherwise;
  const playing = chosenSetup();
  const ranking = oneOf("ranking", RANKINGS, "time");
  const period = ranking === "time" ? oneOf("period", PERIODS, "all") : "all";
  const on = parameters.get("on") ?? "";
  return {
    difficulty: oneOf(
      "difficulty",
      PRESETS,
      playing.difficulty in PRESETS ? playing.difficulty : "beginner",
    ),
    mode: oneOf("mode", MODES, playing.mode),
    ranking,
    period,
    among: oneOf("among", AMONG, "everyone"),
    on: period !== "all" && isDate(on) ? on : null,
  };
}

/**
 * @param {Selection} selection
 * @param {Exclude<keyof Selection, "on">} name
 * @param {Record<string, string>} options
 */
function tabs(selection, name, options) {
  const on = name === "period" ? null : selection.on;
  return linkTabs(name, options, selection[name], (value) =>
    address({ ...selection, on, [name]: value }),
  );
}

/**
 * The day or week that is shown, between links to its neighbours.
 * @param {Selection} selection
 * @param {number} starts
 * @param {number} ends
 * @param {number | null} today null for the present day or week
 */
function calendar(selection, starts, ends, today) {
  /** @type {(word: string, ms: number) => HTMLElement} */
  const step = (word, ms) => {
    const href = address({ ...selection, on: new Date(ms).toISOString().slice(0, 10) });
    const label = `${word} ${UNITS[selection.period]}`;
    return h(
      "a",
      { id: `step-${word}`, class: "button square", href, "aria-label": label },
      icon(word.toLowerCase()),
    );
  };
  const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
  return h(
    "div",
    { class: "calendar" },
    !isExpired(starts, today ?? starts) && step("Previous", starts - DAY_MS),
    h("span", {}, `${days.formatRange(starts, ends - 1)} (UTC)`),
    today !== null && ends <= today && step("Next", ends),
  );
}

/**
 * @param {Selection} selection
 * @param {Leaderboard} leaderboard
 * @param {number | null} today
 */
function whyEmpty({ period }, { starts_at, ends_at }, today) {
  if (today !== null && starts_at && ends_at) {
    const [unit, ends] = [UNITS[period], Date.parse(ends_at)];
    if (isExpired(ends, today))
      return `This leaderboard is gone: a ${unit}’s is kept for ${KEPT_DAYS} days.`;
    if (ends <= today) return `Nobody had a ranked win that ${unit}.`;
    if (Date.parse(starts_at) > today) return `That ${unit} has not begun.`;
  }
  return "Nobody has a ranked win here yet. The first place is free.";
}

/**
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
async function results(selection, signal) {
  const { difficulty, among, ...which } = selection;
  const ofFriends = among === "following";
  const [everyone, own, today] = await Promise.all([
    ofFriends && currentSession()
      ? null
      : getLeaders(difficulty, { ...which, cursor: null }, signal),
    currentSession() && getOwnPlace(difficulty, { ...which, around: 2, among }, signal),
    selection.on ? serverDayStart(selection, signal) : null,
  ]);
  const first = /** @type {Leaderboard} */ (everyone ?? own);
  const { starts_at, ends_at } = first;
  const layout = { inUtc: Boolean(starts_at), bySpeed: which.ranking === "bbbv_per_s" };
  const when = [
    starts_at && ends_at && calendar(selection, Date.parse(starts_at), Date.parse(ends_at), today),
    starts_at && ends_at && remark(localSpan(Date.parse(starts_at), Date.parse(ends_at))),
  ];
  if (ofFriends) return [...when, card("You and those you follow", ...friendsTable(own, layout))];
  const { around, leaders } = await leaderTables(
    first,
    (cursor) => getLeaders(difficulty, { ...which, cursor }, signal),
    own,
    { ...layout, empty: whyEmpty(selection, first, today) },
  );
  const place = own?.me
    ? ownPlace(own.me, own, layout.bySpeed)
    : "You have no ranked win on this leaderboard.";
  return [
    ...when,
    first.total > 0 && card("Your place", remark(place), around),
    card(leadersTitle(layout), leaders),
  ];
}

/** @type {Screen} */
export async function leaderboards({ parameters, signal }) {
  const selection = readSelection(parameters);
  const unit = UNITS[selection.period];
  const badDate = unit && parameters.get("on") && !selection.on;
  return [
    h(
      "div",
      { class: "toolbar" },
      tabs(selection, "difficulty", DIFFICULTIES),
      tabs(selection, "mode", MODES),
      tabs(selection, "ranking", RANKINGS),
      tabs(selection, "among", AMONG),
      selection.ranking === "time" && tabs(selection, "period", PERIOD_TABS),
    ),
    RULES[selection.ranking] && remark(RULES[selection.ranking]),
    badDate && remark(`The date in the address does not exist, so this is the present ${unit}.`),
    ...(await results(selection, signal).catch((error) => [problemCard(error)])),
  ];
}
