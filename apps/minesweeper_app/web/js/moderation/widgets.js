/** Labels, links and fields that the moderation screens share. */

/** @import { GameSummary, Player, PlayerReport, PlayerSummary } from "../api/types.js" */
import { query } from "../api/routes.js";
import { dailyName } from "../daily/days.js";
import { h } from "../ui/dom.js";
import { boardName, dateAndTime, duration } from "../ui/format.js";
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
function reportItem({ reason, game_id: gameId, name, note, open, reporter, reported_at: at }) {
  const cheating = gameId ? ["Cheating, in ", gameLink(gameId, "this win")] : ["Cheating"];
  return h(
    "li",
    {},
    h(
      "p",
      {},
      ...(reason === "name" ? ["The name “", h("bdi", {}, name), "”"] : cheating),
      " ",
      h("span", { class: "chip" }, open ? "Open" : "Closed"),
    ),
    note && h("p", { class: "note", dir: "auto" }, note),
    h("small", {}, reporter ? playerLink(reporter) : "An erased player", ` · ${dateAndTime(at)}`),
  );
}
