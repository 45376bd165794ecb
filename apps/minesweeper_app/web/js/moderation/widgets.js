/** Labels, links and fields that the moderation screens share. */

/** @import { GameSummary, MatchSummary, Player, PlayerReport, PlayerSummary, RatingSummary } from "../api/types.js" */
import { query } from "../api/routes.js";
import { dailyName } from "../daily/days.js";
import { h } from "../ui/dom.js";
import { DIFFICULTIES, boardName, counted, dateAndTime, duration } from "../ui/format.js";
import { playerName } from "../ui/widgets.js";

export const MAX_NOTE_LENGTH = 500;

/** @type {Record<string, string>} */
const STATUS_LABELS = {
  lost: "Lost",
  practice: "Practice",
  custom_board: "Custom board",
  assisted: "Used a hint",
  too_fast: "Too fast",
  bot_pattern: "Bot pattern",
  too_slow: "Too slow",
  removed: "Removed",
  held: "Held",
};

/** @type {(section: string, values?: Parameters<typeof query>[0]) => string} */
export const address = (section, values = {}) =>
  `#/moderation/${section}${query(values)}`.replace(/\/?\?$/, "");

/** @param {Player} player */
export const playerLink = (player) => playerName(player, address("player", { id: player.id }));

/** @type {(id: string, text: string) => HTMLElement} */
export const gameLink = (id, text) =>
  h("a", { class: "game-link", href: address("game", { id }) }, text);

/** @type {(id: string, text: string) => HTMLElement} */
export const matchLink = (id, text) =>
  h("a", { class: "game-link", href: address("match", { id }) }, text);

/** @param {MatchSummary} match */
export const matchName = ({ difficulty, rated, time_ms }) =>
  `${DIFFICULTIES[difficulty]} ${rated ? "duel" : "race"} of ${duration(time_ms)}`;

/** @param {MatchSummary} match */
export function matchStatus({
  rated,
  rating_status: status,
  rating_note: note,
  ruling,
  objections,
}) {
  if (!rated) return "Private";
  if (note === "not_played") return "Void: a player made no move";
  if (status === "void") return note ? "Void: a player is banned or erased" : "Void";
  if (ruling) return ruling === "approved" ? "Approved" : "Rated as the winner’s loss";
  if (note) return objections.map((reason) => STATUS_LABELS[reason] ?? reason).join(", ");
  return status === "applied" ? "Rated" : "About to be rated";
}

/** @param {RatingSummary} rating */
export const ratingName = ({ difficulty, rating, matches }) =>
  `${DIFFICULTIES[difficulty]} rating of ${rating} after ${counted(matches, "duel")}`;

/** @param {RatingSummary} rating */
export function ratingStatus({ held, ruling }) {
  if (ruling) return ruling === "approved" ? "Approved" : "Kept off the ladder";
  return held ? "Held" : "Not held";
}

/** @param {GameSummary} game */
export const gameName = (game) =>
  `${game.daily ? dailyName(game.daily) : boardName(game)} in ${duration(game.time_ms)}`;

/** @param {GameSummary} game */
export function winStatus({ unranked_reasons: reasons, ruling }) {
  if (!reasons.length) return ruling === "approved" ? "Verified" : "Ranked";
  /** @param {string} reason */
  const words = (reason) =>
    reason === "removed" && ruling !== "removed"
      ? "Player banned"
      : (STATUS_LABELS[reason] ?? reason);
  return reasons.map(words).join(", ");
}

/** @param {PlayerSummary} player */
export function playerFlags({ banned, trusted, moderator, name_locked: locked }) {
  const flags = { Banned: banned, Trusted: trusted, Moderator: moderator, "Name locked": locked };
  const set = Object.entries(flags).filter(([, isSet]) => isSet);
  return h("span", { class: "chips" }, ...set.map(([text]) => h("span", { class: "chip" }, text)));
}

export function noteField() {
  const input = h("input", { maxlength: MAX_NOTE_LENGTH, autocomplete: "off", dir: "auto" });
  return { input, label: h("label", {}, "Note for the log (optional)", input) };
}

/** @param {PlayerReport[]} reports */
export const reportList = (reports) =>
  h("ul", { class: "entries", "aria-label": "Reports" }, ...reports.map(reportItem));

/** @param {PlayerReport} report */
function reportItem({ reason, game_id, match_id, name, note, open, reporter, reported_at: at }) {
  const link = game_id
    ? gameLink(game_id, "this win")
    : match_id && matchLink(match_id, "this match");
  return h(
    "li",
    {},
    h(
      "p",
      {},
      ...(reason === "name" ? ["The name “", h("bdi", {}, name), "”"] : ["Cheating"]),
      ...(link ? [", in ", link] : []),
      " ",
      h("span", { class: "chip" }, open ? "Open" : "Closed"),
    ),
    note && h("p", { class: "note", dir: "auto" }, note),
    h("small", {}, reporter ? playerLink(reporter) : "An erased player", ` · ${dateAndTime(at)}`),
  );
}
