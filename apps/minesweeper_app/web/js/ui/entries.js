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

/** @type {(entry: Entry, bySpeed: boolean) => HTMLElement} */
const who = (entry, bySpeed) =>
  h(
    "span",
    {},
    playerName(entry.player),
    isOwn(entry) && h("small", {}, " you"),
    entry.bbbv !== null &&
      h(
        "small",
        { class: "below narrow-only" },
        `3BV\u00a0${entry.bbbv} · ${bySpeed ? duration(entry.time_ms) : `${speed(entry)}/s`}`,
      ),
  );

/** @type {(figure: string, verified: boolean) => HTMLElement} */
const marked = (figure, verified) =>
  h("span", {}, figure, verified && h("small", { class: "below verified" }, "Verified"));

/** @param {{time_ms: number, verified: boolean}} win */
export const timeOf = ({ time_ms, verified }) => marked(duration(time_ms), verified);

/** @type {Column<Entry>[]} */
const BY_TIME = [{ title: "Time", style: "number strong", show: timeOf }, ...WIN_FIGURES];
/** @type {Column<Entry>[]} */
const BY_SPEED = [
  { title: "3BV/s", style: "number strong", show: (win) => marked(speed(win), win.verified) },
  WIN_FIGURES[0],
  { title: "Time", style: "number wide-only", show: ({ time_ms }) => duration(time_ms) },
];

/**
 * @typedef {object} Layout
 * @property {boolean} inUtc for the leaderboard of a UTC day or week, whose dates must lie within it
 * @property {boolean} [bySpeed] it is ranked by 3BV/s
 */

/** @param {Layout} layout */
export const leadersTitle = ({ bySpeed }) => (bySpeed ? "Highest 3BV/s" : "Best times");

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
 * @param {Layout} layout
 */
function entriesTable(label, entries, { inUtc, bySpeed = false }) {
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "Rank", style: "rank", show: ({ rank }) => rank.toLocaleString() },
    { title: "Player", style: "name", show: (entry) => who(entry, bySpeed) },
    ...(bySpeed ? BY_SPEED : BY_TIME),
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
 * @param {Layout & {empty: string}} options
 */
export async function leaderTables(first, loadMore, own, { empty, ...layout }) {
  const around = own?.me ? entriesTable("Your place", own.entries, layout) : null;
  const leaders = await paged(
    async (cursor) => {
      const page = cursor ? await loadMore(cursor) : first;
      return { items: page.entries, cursor: page.cursor };
    },
    (entries) => {
      if (around) around.hidden = entries.some(isOwn);
      return entriesTable(leadersTitle(layout), entries, layout);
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
export function ownPlace(me, { total }, bySpeed = false) {
  const figure = bySpeed ? `${speed(me)}\u00a03BV/s` : duration(me.time_ms);
  return `You are ranked ${me.rank.toLocaleString()} of ${counted(total, "player")}, with ${figure}.`;
}

export const AMONG = { everyone: "Everyone", following: "Following" };

export const followingLink = () =>
  h("a", { class: "button", href: "#/following" }, "Players you follow");

/**
 * The player and those whom they follow.
 * @param {Leaderboard | null} friends null for a visitor, who follows nobody
 * @param {Layout} layout
 */
export const friendsTable = (friends, layout) => [
  friends?.total
    ? entriesTable("You and those you follow", friends.entries, layout)
    : remark("Neither you nor anyone you follow is on this leaderboard."),
  h("div", { class: "actions" }, followingLink()),
];
