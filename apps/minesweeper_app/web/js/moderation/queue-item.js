/** Loading an item of the queue, with all that a moderator needs to rule on it. */

/** @import { QueueItem } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Target } from "./ruling.js" */
import { h } from "../ui/dom.js";
import { card, remark } from "../ui/widgets.js";
import { duelsCard } from "./duels.js";
import { gameEvidence, gameHeading } from "./evidence.js";
import { matchEvidence, matchHeading, winnerToRuleOn } from "./match-evidence.js";
import { whyQueued } from "./queue-list.js";
import { getGameDetails, getMatchDetails, getPlayerDetails } from "./routes.js";
import { playerFlags, playerLink, ratingName, ratingStatus, reportList } from "./widgets.js";

/**
 * @typedef {object} Shown
 * @property {Child[]} heading
 * @property {Child} body
 * @property {Target | null} target what approval and removal would be about
 * @property {boolean} waits false if it has been settled since the list was read
 */

/**
 * @param {QueueItem} item
 * @param {AbortSignal} signal
 * @returns {Promise<Shown>}
 */
export async function loadItem(item, signal) {
  const playerId = item.player.id;
  const isReport = item.reason !== null;
  const why = isReport && remark(whyQueued(item));
  if (item.win) {
    const details = await getGameDetails(item.win.id, signal);
    return {
      heading: [...gameHeading(details), why],
      body: gameEvidence(details, signal),
      target: details.game,
      waits: isReport || !details.game.ruling,
    };
  }
  if (item.match) {
    const details = await getMatchDetails(item.match.id, signal);
    return {
      heading: [...matchHeading(details, playerId), why],
      body: matchEvidence(details, playerId, signal),
      target: winnerToRuleOn(details.summary) === playerId ? details.summary : null,
      waits: isReport || details.match.rating_note === "held",
    };
  }
  const details = await getPlayerDetails(playerId, null, signal);
  const name = h("h2", {}, playerLink(details.player), " ", playerFlags(details.player));
  const rating = details.ratings.find((it) => it.difficulty === item.rating?.difficulty);
  if (rating) {
    return {
      heading: [name, h("p", {}, h("b", {}, ratingName(rating)), ` · ${ratingStatus(rating)}`)],
      body: duelsCard(details, rating.difficulty),
      target: { ...rating, player_id: playerId },
      waits: rating.held && !rating.ruling,
    };
  }
  const reports = details.reports.filter(
    ({ reason, game_id, match_id }) =>
      reason === item.reason &&
      (reason === "name" || (game_id === item.game_id && match_id === item.match_id)),
  );
  const body = card("Reports", reportList(reports));
  return { heading: [name, why], body, target: null, waits: isReport };
}
