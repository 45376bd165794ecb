/** A match: each seat's replay beside its evidence, with the player in question first. */

/** @import { MatchDetails, MatchSummary, Replay } from "../api/types.js" */
import { replayPlayer } from "../replay/player.js";
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { card, remark } from "../ui/widgets.js";
import { evidence } from "./evidence.js";
import {
  matchName,
  matchStatus,
  playerFlags,
  playerLink,
  ratingName,
  reportList,
} from "./widgets.js";

const ENDINGS = {
  playing: "was still in at the end",
  cleared: "cleared the board",
  exploded: "hit a mine",
  resigned: "resigned",
};

/**
 * Whom approval and removal would be about.
 * @param {MatchSummary | null} match
 * @returns {string | undefined} a player's id, unless the match cannot be ruled on
 */
export const winnerToRuleOn = (match) =>
  match?.rated && match.rating_status !== "void"
    ? match.players.find(({ won }) => won)?.player?.id
    : undefined;

/**
 * @param {MatchDetails} details
 * @param {string | undefined} playerId
 */
export function matchHeading({ summary, seats }, playerId) {
  const player = seats.find((seat) => seat.player?.id === playerId)?.player;
  return [
    player ? h("h2", {}, playerLink(player), " ", playerFlags(player)) : h("h2", {}, "A match"),
    summary
      ? h("p", {}, h("b", {}, matchName(summary)), ` · ${matchStatus(summary)}`)
      : remark("It was cancelled."),
  ];
}

/**
 * @param {MatchDetails} details
 * @param {string | undefined} firstId
 * @param {AbortSignal} signal
 */
export function matchEvidence({ match, seats, reports }, firstId, signal) {
  const inQuestion = Math.max(
    0,
    seats.findIndex(({ player }) => player?.id === firstId),
  );
  const sections = seats.map(({ player, rating, replay, evidence: findings }, index) => {
    if (!player || !replay || !findings) return null;
    const { place, state } = match.players[index];
    const won = match.result?.winner_id === player.id;
    const title = h(
      "p",
      { class: "seat-title" },
      playerLink(player),
      ` ${ENDINGS[state]}, and ${won ? "won" : place === 1 ? "tied" : "lost"}. `,
      h(
        "small",
        {},
        `${rating ? ratingName(rating) : "No rating"} · joined ${dateAndTime(player.created_at)}`,
      ),
    );
    const shown = replayPlayer(/** @type {Replay} */ (replay), signal, {
      autoplay: index === inQuestion,
    });
    return h("div", { class: "seat" }, title, evidence(shown, findings, []));
  });
  return h(
    "div",
    { class: "seats" },
    reports.length > 0 && card("Reports", reportList(reports)),
    ...sections.splice(inQuestion, 1),
    ...sections,
  );
}
