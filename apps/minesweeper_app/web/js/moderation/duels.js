/** A player's duels. Whom they met, how often and for how long shows farming and traded wins. */

/** @import { MatchSummary, PlayerDetails } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
import { h } from "../ui/dom.js";
import { counted, dateAndTime } from "../ui/format.js";
import { table } from "../ui/lists.js";
import { card, remark } from "../ui/widgets.js";
import { matchLink, matchName, matchStatus, playerLink } from "./widgets.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  cleared: "by clearing",
  last_standing: "by a mine or resignation",
  timeout: "on time",
};

/**
 * @param {PlayerDetails} details
 * @param {string} [difficulty] only the duels at this one
 */
export function duelsCard({ player, duels: all }, difficulty) {
  const duels = all.filter((duel) => !difficulty || duel.difficulty === difficulty);
  /** @type {(duel: MatchSummary, own: boolean) => MatchSummary["players"][number] | undefined} */
  const seat = ({ players }, own) => players.find((it) => (it.player?.id === player.id) === own);
  const met = duels.map((duel) => seat(duel, false)?.player?.id);

  /** @param {MatchSummary} duel */
  function opponent(duel) {
    const other = seat(duel, false)?.player;
    if (!other) return "An erased player";
    const times = met.filter((id) => id === other.id).length;
    return h(
      "span",
      {},
      playerLink(other),
      times > 1 && h("small", { class: "below" }, `Met ${times} times`),
    );
  }

  /** @param {MatchSummary} duel */
  function result(duel) {
    const { won = false, rating_change: change = null } = seat(duel, true) ?? {};
    const outcome = won ? "Won" : seat(duel, false)?.won ? "Lost" : "Tied";
    const points = change === null ? "" : `, ${change > 0 ? "+" : ""}${change}`;
    const status = h("small", { class: "below" }, matchStatus(duel), points);
    return h("span", {}, `${outcome} ${ENDINGS[duel.reason] ?? ""}`, status);
  }

  /** @type {Column<MatchSummary>[]} */
  const columns = [
    { title: "Opponent", style: "name", show: opponent },
    { title: "Duel", show: (duel) => matchLink(duel.id, matchName(duel)) },
    { title: "Result", show: result },
    { title: "Date", style: "number wide-only", show: ({ ended_at }) => dateAndTime(ended_at) },
  ];
  const shown = `${counted(duels.length, "duel")} against ${counted(new Set(met).size, "opponent")}`;
  return card(
    "Duels",
    remark(`Among their latest matches: ${shown}. Joined ${dateAndTime(player.created_at)}.`),
    duels.length > 0 && table("Duels", columns, duels),
  );
}
