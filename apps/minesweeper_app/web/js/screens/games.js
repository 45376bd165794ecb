/** The player's unfinished games, statistics and history. */

/** @import { Game, Result, Stat } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Column } from "../ui/lists.js" */
import { getMe, listGames } from "../api/routes.js";
import { isOpen } from "../board/cells.js";
import { dailyName } from "../daily/days.js";
import { isAbandoned } from "../play/abandoned.js";
import { abandon, resume } from "../play/current.js";
import { reload } from "../router.js";
import { confirmDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";
import { replayLink } from "../ui/entries.js";
import { focusHeading } from "../ui/focus.js";
import {
  NOTHING,
  bbbvCleared,
  boardName,
  dateAndTime,
  duration,
  percent,
  practiceName,
  rate,
} from "../ui/format.js";
import { paged, table } from "../ui/lists.js";
import { rememberProfile, sanctionsOn } from "../ui/profile.js";
import { button, card, problemCard, remark } from "../ui/widgets.js";

/** @typedef {Game & {result: Result, finished_at: string}} Finished */

/**
 * The first that applies is shown. Any other reason is a suspicion of the review.
 * @type {[reason: string, label: string][]}
 */
const UNRANKED = [
  ["practice", "Unranked: practice"],
  ["custom_board", "Unranked: custom size"],
  ["assisted", "Unranked: took a hint"],
  ["too_slow", "Unranked: over 4 hours"],
  ["removed", "Unranked: removed"],
  ["held", "Held for a moderator"],
];

const ABANDON_DAILY = {
  title: "Abandon the daily challenge?",
  text: "There is no second attempt at that day’s challenge, and the day will not count for your streak.",
  confirm: "Abandon it",
  cancel: "Keep it",
};

/** @param {Game} game */
const title = (game) =>
  h(
    "span",
    {},
    game.practice
      ? `${practiceName(game)} ${game.rows}×${game.cols}`
      : game.daily
        ? dailyName(game.daily)
        : boardName(game),
    h(
      "small",
      { class: "below" },
      dateAndTime(game.finished_at ?? game.started_at ?? game.created_at),
    ),
  );

/** @param {Game} game */
function cleared({ board, rows, cols, mines }) {
  const share = [...board.join("")].filter(isOpen).length / (rows * cols - mines);
  return percent(Math.min(share, 0.99));
}

/** @param {Finished} game */
function outcome({ status, result }) {
  const won = status === "won";
  const known = UNRANKED.find(([reason]) => result.unranked_reasons.includes(reason));
  return h(
    "span",
    {},
    h("span", { class: `badge ${status}` }, won ? "Won" : "Lost"),
    won &&
      !result.ranked &&
      h("small", { class: "below" }, known?.[1] ?? "Unranked: awaits review"),
  );
}

/** @type {Column<Stat>[]} */
const STATS = [
  { title: "Board", show: boardName },
  { title: "Finished", style: "number", show: ({ played }) => played.toLocaleString() },
  { title: "Won", style: "number", show: ({ won }) => won.toLocaleString() },
  {
    title: "Won of finished",
    style: "number wide-only",
    show: ({ won, played }) => percent(won / played),
  },
  {
    title: "Best",
    style: "number strong",
    show: ({ best_ms }) => (best_ms === null ? NOTHING : duration(best_ms)),
  },
];

/** @type {Column<Finished>[]} */
const HISTORY = [
  { title: "Board", show: title },
  { title: "Result", show: outcome },
  { title: "Time", style: "number strong", show: ({ result }) => duration(result.time_ms) },
  { title: "3BV", style: "number wide-only", show: ({ result }) => bbbvCleared(result) },
  { title: "3BV/s", style: "number wide-only", show: ({ result }) => rate(result.bbbv_per_s) },
  {
    title: "Efficiency",
    style: "number wide-only",
    show: ({ result }) => percent(result.efficiency),
  },
  { title: "Replay", style: "tools", show: ({ id }) => replayLink(id) },
];

/** @type {(status: "playing" | "finished", signal: AbortSignal) => (cursor: string | null) => Promise<{items: Game[], cursor: string | null}>} */
const pagesOf = (status, signal) => async (cursor) => {
  const page = await listGames(status, cursor, signal);
  return { items: page.games, cursor: page.cursor };
};

/** @param {AbortSignal} signal */
async function unfinishedList(signal) {
  /** @type {Set<string>} remembered here, since the device's mark goes once a game is deleted */
  const abandoned = new Set();

  /** @param {Game} game */
  function tools(game) {
    const onResume = () => {
      resume(game);
      location.hash = "#/";
    };
    const onAbandon = () => {
      // Not the next row's button, which a repeated Enter would press.
      focusHeading(list);
      abandon(game, () => {
        abandoned.delete(game.id);
        if (!signal.aborted) list.redraw();
        else if (location.hash.startsWith("#/games")) reload();
      });
      abandoned.add(game.id);
      list.redraw();
    };
    const ask = () => confirmDialog({ ...ABANDON_DAILY, act: onAbandon }, signal);
    return h(
      "div",
      { class: "actions" },
      button("Resume", onResume),
      button(icon("bin"), game.daily ? ask : onAbandon, {
        class: "square",
        "aria-label": "Abandon",
        title: "Abandon",
      }),
    );
  }

  /** @type {Column<Game>[]} */
  const columns = [
    { title: "Board", show: title },
    { title: "Cleared", style: "number", show: cleared },
    { title: "Actions", style: "tools", show: tools },
  ];
  const list = await paged(
    async (cursor) => {
      const page = await pagesOf("playing", signal)(cursor);
      for (const { id } of page.items) if (isAbandoned(id)) abandoned.add(id);
      return page;
    },
    (items) => table("Unfinished games", columns, items),
    "None. A game that you leave waits here for 7 days.",
    {
      // The board that is dealt in advance is nothing to resume.
      arrange: (all) => all.filter(({ id, moves_count }) => moves_count && !abandoned.has(id)),
    },
  );
  return list;
}

/** @param {AbortSignal} signal */
const historyList = (signal) =>
  paged(
    pagesOf("finished", signal),
    (items) => table("History", HISTORY, /** @type {Finished[]} */ (items)),
    "Finish a game, and it appears here with its replay.",
  );

/** @type {Screen} */
export async function games({ signal }) {
  const [me, unfinished, history] = await Promise.all([
    getMe(signal),
    unfinishedList(signal),
    historyList(signal),
  ]);
  rememberProfile(me);
  const stats = me.stats.filter(({ played }) => played);
  return [
    ...sanctionsOn(me).map(problemCard),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button", href: `#/players/${me.id}` }, "Your page: bests and progress"),
      h("a", { class: "button", href: "#/import" }, "Import recordings"),
    ),
    card("Unfinished games", unfinished),
    card(
      "Statistics",
      stats.length > 0 && table("Statistics", STATS, stats),
      remark(
        stats.length
          ? "Abandoned, unfinished, practice and daily games do not count. Best is your best ranked win."
          : "No finished games yet. Practice and daily games do not count.",
      ),
    ),
    card("History", history),
  ];
}
