/** The rows of a leaderboard. */

/** @import { Entry, Leaderboard, Win } from "../api/types.js" */
/** @import { Column } from "./lists.js" */
import { currentSession } from "../api/session.js";
import { h, icon } from "./dom.js";
import { NOTHING, counted, dateAndTime, duration, rate } from "./format.js";
import { paged, table } from "./lists.js";
import { playerName, remark } from "./widgets.js";

/** @param {Entry} entry */
export const isOwn = ({ player }) => player.id === currentSession()?.player.id;

/**
 * A player whose place falls while the list is read comes again on a later page, which is right.
 * @template {{player: {id: string}}} Row
 * @param {Row[]} rows
 */
export function onceEach(rows) {
  const latest = new Map(rows.map((row) => [row.player.id, row]));
  return rows.filter((row) => latest.get(row.player.id) === row);
}

/** @param {string} id of a game */
export const replayLink = (id) =>
  h(
    "a",
    {
      class: "button square",
      href: `#/replay/${id}`,
      "aria-label": "Watch replay",
      title: "Watch replay",
    },
    icon("play"),
  );

/** @param {Win} win */
const speed = ({ bbbv, time_ms }) => rate(bbbv && time_ms ? (bbbv * 1000) / time_ms : null);

/** @type {Column<Win>[]} */
export const WIN_FIGURES = [
  { title: "3BV", style: "number wide-only", show: ({ bbbv }) => String(bbbv ?? NOTHING) },
  { title: "3BV/s", style: "number wide-only", show: speed },
];

/** @param {Entry} entry */
const who = (entry) =>
  h(
    "span",
    {},
    playerName(entry.player),
    isOwn(entry) && h("small", {}, " you"),
    entry.bbbv !== null &&
      h("small", { class: "below narrow-only" }, `3BV\u00a0${entry.bbbv} · ${speed(entry)}/s`),
  );

/** @param {{time_ms: number, verified: boolean}} win */
export const timeOf = ({ time_ms, verified }) =>
  h("span", {}, duration(time_ms), verified && h("small", { class: "below verified" }, "Verified"));

/** @param {Entry} entry */
function replayLinks({ game_id }) {
  const label = "Race this replay";
  const race = {
    class: "button square",
    href: `#/race?replay=${game_id}`,
    "aria-label": label,
    title: label,
  };
  return h("div", { class: "actions" }, replayLink(game_id), h("a", race, icon("race")));
}

/**
 * @param {string} label
 * @param {Entry[]} entries
 * @param {boolean} inUtc for the leaderboard of a UTC day or week, whose dates must lie within it
 */
function entriesTable(label, entries, inUtc) {
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "Rank", style: "rank", show: ({ rank }) => rank.toLocaleString() },
    { title: "Player", style: "name", show: who },
    { title: "Time", style: "number strong", show: timeOf },
    ...WIN_FIGURES,
    {
      title: inUtc ? "Date (UTC)" : "Date",
      style: "number wide-only",
      show: ({ finished_at }) => dateAndTime(finished_at, inUtc ? "UTC" : undefined),
    },
    { title: "Replay", style: "tools", show: replayLinks },
  ];
  return h(
    "div",
    {},
    table(label, columns, entries, isOwn),
    entries.some(({ verified }) => verified) && remark("Verified: a moderator approved this win."),
  );
}

/**
 * The best times a page at a time, and the rows around the player until those are among them.
 * @param {Leaderboard} first its first page
 * @param {(cursor: string) => Promise<Leaderboard>} loadMore
 * @param {Leaderboard | null} own the entries around the player
 * @param {{inUtc: boolean, empty: string}} options
 */
export async function leaderTables(first, loadMore, own, { inUtc, empty }) {
  const around = own?.me ? entriesTable("Your place", own.entries, inUtc) : null;
  const leaders = await paged(
    async (cursor) => {
      const page = cursor ? await loadMore(cursor) : first;
      return { items: page.entries, cursor: page.cursor };
    },
    (entries) => {
      if (around) around.hidden = entries.some(isOwn);
      return entriesTable("Best times", entries, inUtc);
    },
    empty,
    { name: "leaders", arrange: onceEach },
  );
  return { around, leaders };
}

/**
 * @param {Entry} me
 * @param {Leaderboard} leaderboard
 */
export const ownPlace = ({ rank, time_ms }, { total }) =>
  `You are ranked ${rank.toLocaleString()} of ${counted(total, "player")}, with ${duration(time_ms)}.`;
