/** One player: the rulings that can be made, their reports, their games and the log. */

/** @import { GameSummary, NewRuling, PlayerDetails, RatingSummary } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
import { reload } from "../router.js";
import { h } from "../ui/dom.js";
import { boardName, counted, dateAndTime, duration } from "../ui/format.js";
import { paged, table } from "../ui/lists.js";
import { button, card, lineForm, playerName, remark } from "../ui/widgets.js";
import { duelsCard } from "./duels.js";
import { logCard } from "./log.js";
import { getPlayerDetails } from "./routes.js";
import { removeMany, rulingOn, submitRuling } from "./ruling.js";
import { winSelection } from "./selection.js";
import {
  gameLink,
  gameName,
  noteField,
  playerFlags,
  ratingName,
  ratingStatus,
  reportList,
  winStatus,
} from "./widgets.js";

/**
 * @param {PlayerDetails} details
 * @param {ReturnType<typeof noteField>} note
 * @param {() => void} refresh
 */
function profile({ player, stats, ratings, open_reports: openReports }, note, refresh) {
  /** @type {(action: NewRuling["action"], name?: string) => Promise<void>} */
  async function rule(action, name) {
    await submitRuling({ action, player_id: player.id, name, note: note.input.value }, refresh);
    refresh();
  }
  /** @param {RatingSummary} rating */
  function ratingRow(rating) {
    /** @type {(label: string, action: "approve" | "remove") => HTMLElement} */
    const tool = (label, action) =>
      button(label, async () => {
        const ruling = rulingOn(action, { ...rating, player_id: player.id });
        await submitRuling({ ...ruling, note: note.input.value }, refresh).finally(refresh);
      });
    return h(
      "div",
      { class: "actions rating" },
      h("p", {}, `${ratingName(rating)} · ${ratingStatus(rating)}`),
      rating.held && tool("Approve the rating", "approve"),
      rating.ruling !== "removed" && tool("Keep it off the ladder", "remove"),
    );
  }
  const name = h("input", { dir: "auto", autocomplete: "off" });
  return h(
    "section",
    { class: "card" },
    h("h2", {}, playerName(player), " ", playerFlags(player)),
    remark(`Id ${player.id} · joined ${dateAndTime(player.created_at)}`),
    ...stats.map(({ won, played, best_ms: best, ...line }) =>
      h(
        "p",
        {},
        `${boardName(line)}: won ${won.toLocaleString()} of ${counted(played, "game")}`,
        best !== null && `, best ${duration(best)}`,
      ),
    ),
    ...ratings.map(ratingRow),
    h("div", { class: "field-row" }, note.label),
    h(
      "div",
      { class: "actions" },
      player.banned
        ? button("Lift the ban", () => rule("unban"))
        : button("Ban", () => rule("ban"), { class: "danger" }),
      player.trusted
        ? button("Stop trusting", () => rule("untrust"))
        : button("Trust", () => rule("trust")),
      player.name_locked && button("Unlock the name", () => rule("unlock_name")),
      openReports > 0 && button(`Dismiss ${counted(openReports, "report")}`, () => rule("dismiss")),
    ),
    lineForm("New name, or none for a generated one", name, "Rename and lock", () =>
      rule("rename", name.value.trim() || undefined),
    ),
  );
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function playerPage(id, signal) {
  const [details, log] = await Promise.all([
    getPlayerDetails(id, null, signal),
    logCard(id, signal),
  ]);
  // Other screens have their own state, which a late reply must not reset.
  const refresh = () => location.hash.includes(id) && reload();
  const note = noteField();
  const selection = winSelection(async (wins) => {
    await removeMany(wins, note.input.value, refresh);
    refresh();
  });
  /** @type {Column<GameSummary>[]} */
  const columns = [
    { title: "Select", style: "tools", show: selection.checkbox },
    { title: "Game", show: (game) => gameLink(game.id, gameName(game)) },
    { title: "Standing", show: winStatus },
    { title: "Date", style: "number wide-only", show: (game) => dateAndTime(game.finished_at) },
  ];
  const games = await paged(
    async (cursor) => {
      const page = cursor ? await getPlayerDetails(id, cursor, signal) : details;
      return { items: page.games, cursor: page.cursor };
    },
    (shown) => selection.redraw(() => table("Games", columns, shown)),
    "They have finished no game.",
  );
  const { reports } = details;
  return [
    profile(details, note, refresh),
    card("Reports", reports.length ? reportList(reports) : remark("Nobody has reported them.")),
    card("Games", selection.controls, games),
    details.duels.length > 0 && duelsCard(details),
    log,
  ];
}
