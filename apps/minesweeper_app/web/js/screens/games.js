/** The player's unfinished games, statistics and history. */

/** @import { Game, Result, Stat } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Column } from "../ui/widgets.js" */
import { getMe, listGames } from "../api/routes.js";
import { isOpen } from "../board/cells.js";
import { isAbandoned } from "../play/abandoned.js";
import { abandon, resume } from "../play/current.js";
import { reload } from "../router.js";
import { h, icon } from "../ui/dom.js";
import { NOTHING, boardName, dateAndTime, duration, percent, rate } from "../ui/format.js";
import { button, card, paged, remark, table } from "../ui/widgets.js";
import { replayLink } from "./leaderboards.js";

/** @typedef {Game & {result: Result}} Finished */

/** @param {Game} game */
const title = (game) =>
  h(
    "span",
    {},
    game.practice ? `Practice ${game.rows}×${game.cols}` : boardName(game),
    h("small", { class: "below" }, dateAndTime(game.finished_at ?? game.created_at)),
  );

/** @param {Game} game */
function cleared({ board, rows, cols, mines }) {
  const share = [...board.join("")].filter(isOpen).length / (rows * cols - mines);
  return percent(Math.min(share, 0.99));
}

/** @param {Game} game */
function unfinishedTools(game) {
  const carryOn = () => {
    resume(game);
    location.hash = "#/";
  };
  const giveUp = () => {
    abandon(game, reload);
    reload();
  };
  return h(
    "div",
    { class: "actions" },
    button("Resume", carryOn),
    button(icon("bin"), giveUp, { class: "square", "aria-label": "Abandon", title: "Abandon" }),
  );
}

/** @type {Column<Game>[]} */
const UNFINISHED = [
  { title: "Board", show: title },
  { title: "Cleared", style: "number", show: cleared },
  { title: "Actions", style: "tools", show: unfinishedTools },
];

/** @type {Column<Stat>[]} */
const STATS = [
  { title: "Board", show: boardName },
  { title: "Played", style: "number", show: ({ played }) => played.toLocaleString() },
  { title: "Won", style: "number", show: ({ won }) => won.toLocaleString() },
  {
    title: "Win rate",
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
  {
    title: "Result",
    show: ({ status }) =>
      h("span", { class: `badge ${status}` }, status === "won" ? "Won" : "Lost"),
  },
  { title: "Time", style: "number strong", show: ({ result }) => duration(result.time_ms) },
  { title: "3BV", style: "number wide-only", show: ({ result }) => String(result.bbbv) },
  { title: "3BV/s", style: "number wide-only", show: ({ result }) => rate(result.bbbv_per_s) },
  {
    title: "Efficiency",
    style: "number wide-only",
    show: ({ result }) => percent(result.efficiency),
  },
  { title: "Replay", style: "tools", show: ({ id }) => replayLink(id) },
];

/** @type {Screen} */
export async function games({ signal }) {
  /** @type {(status: "playing" | "finished") => (cursor: string | null) => Promise<{items: Game[], cursor: string | null}>} */
  const pagesOf = (status) => async (cursor) => {
    const page = await listGames(status, cursor, signal);
    // The board that is dealt in advance is nothing to resume.
    return {
      items: page.games.filter((game) => game.moves_count && !isAbandoned(game.id)),
      cursor: page.cursor,
    };
  };
  const [me, unfinished, history] = await Promise.all([
    getMe(signal),
    paged(
      pagesOf("playing"),
      (items) => table("Unfinished games", UNFINISHED, items),
      "None. A game that you leave waits here for 7 days.",
    ),
    paged(
      pagesOf("finished"),
      (items) => table("History", HISTORY, /** @type {Finished[]} */ (items)),
      "Finish a game, and it appears here with its replay.",
    ),
  ]);
  const stats = me.stats.filter(({ played }) => played);
  return [
    card("Unfinished games", unfinished),
    card(
      "Statistics",
      stats.length ? table("Statistics", STATS, stats) : remark("No finished games yet."),
    ),
    card("History", history),
  ];
}
