/** Formatting matches and their results. */

/** @import { Match, Player } from "../api/types.js" */
import { h } from "../ui/dom.js";
import { DIFFICULTIES, duration, isolatedName } from "../ui/format.js";
import { playerLabel } from "../ui/widgets.js";
import { ownSeat } from "./match.js";

const ERASED = "An erased player";

/**
 * Not a link, so that a slip cannot leave the race. Only the computer has no tag.
 * @param {Player | null} player
 */
export function nameLabel(player) {
  if (player?.id === "computer") return h("span", { class: "player" }, h("bdi", {}, player.name));
  return player ? playerLabel(player) : ERASED;
}

/**
 * A name within a sentence, kept from reordering the words around it.
 * @param {Player | null} player
 */
export const nameInText = (player) => (player ? isolatedName(player) : ERASED);

/**
 * Cut rather than rounded, so that only a cleared board has 100%.
 * @param {number} share
 */
export const progress = (share) => `${Math.floor(share * 100 + 1e-9)}%`;

/** @param {number} change */
export const signed = (change) => `${["−", "±", "+"][Math.sign(change) + 1]}${Math.abs(change)}`;

/** @param {number} place from 1 to 8 */
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** @param {Match} match */
export const matchName = ({ difficulty, rated, previous_id }) =>
  `${DIFFICULTIES[difficulty]} ${rated ? "rated duel" : previous_id ? "rematch" : "race"}`;

/** @param {Match} match */
export function winnerOf({ players }) {
  const first = players.filter(({ place }) => place === 1);
  return first.length === 1 ? first[0] : undefined;
}

/**
 * @param {Match} match a finished one
 * @returns {{title: string, text: string, won: boolean}}
 */
export function outcomeOf(match) {
  const [own, winner] = [ownSeat(match), winnerOf(match)];
  const won = Boolean(own && own === winner);
  const who = won ? "You" : nameInText(winner?.player ?? null);
  const others = match.players.filter((seat) => seat !== winner);
  let text = winner
    ? `Time ran out. ${who} had opened the most cells.`
    : "Time ran out with the leaders level.";
  if (match.result?.reason === "cleared") {
    text = `${who} cleared the board in ${duration(winner?.time_ms ?? 0)}.`;
  } else if (match.result?.reason === "last_standing") {
    const [loser] = others;
    const ending = loser.state === "resigned" ? "resigned" : "hit a mine";
    text =
      others.length > 1
        ? `${who} outlasted the others.`
        : `${loser === own ? "You" : nameInText(loser.player)} ${ending}.`;
  }
  let title = winner ? `${who} won` : "A tie";
  if (own?.place && own.place > 1) {
    title = match.players.length > 2 ? `You came ${ordinal(own.place)}` : "You lost";
  }
  return { title, text, won };
}

/** @type {Record<string, string>} */
const NOT_RATED = {
  not_played: "Not rated: a duel counts only if both players make a move.",
  held: "Not rated yet: a moderator checks some duels first, such as very fast ones.",
  ineligible: "Not rated: one of the players could not take part in ratings.",
};

/**
 * @param {Match} match a finished one
 * @returns {string} empty for a private match
 */
export function ratingText(match) {
  const { rated, rating_status, rating_note, overturned } = match;
  if (!rated) return "";
  if (rating_status === "void" || rating_note) {
    return NOT_RATED[rating_note ?? ""] ?? "This duel changed no rating.";
  }
  const own = ownSeat(match);
  if (!own) return overturned ? "After a review, it is rated the other way round." : "";
  if (own.rating_change === null) return "Updating your rating…";
  const ruling = overturned
    ? `After a review, it is rated as your ${own.place === 1 ? "loss" : "win"}. `
    : "";
  const refund = own.refunded ? ", since given back" : "";
  return `${ruling}Your rating: ${signed(own.rating_change)}${refund}.`;
}

/**
 * @param {Match} match one that has a start
 * @param {number} now by the server's clock
 */
export function timeLimit({ starts_at, ends_at }, now) {
  const ends = Date.parse(ends_at ?? "");
  const minutes = Math.round((ends - Date.parse(starts_at ?? "")) / 60_000);
  const last = [10, 30, 60].find((seconds) => ends - now < seconds * 1000);
  const text = last
    ? `Under ${last} seconds left. Then the most open cells win.`
    : `First to clear it wins, and a mine puts you out. Limit: ${minutes} minutes.`;
  return { text, urgent: Boolean(last) };
}
