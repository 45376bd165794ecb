/** A player reports a win, an opponent or a name to the moderators. */

/** @import { Player } from "../api/types.js" */
import { call, currentSession } from "../api/session.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isolatedName } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { button, playerLabel, playerTag, select } from "../ui/widgets.js";
import { MAX_NOTE_LENGTH } from "./widgets.js";

/**
 * Null for the player's own name and wins.
 * @param {Player} player
 * @param {string | null} winId
 * @param {AbortSignal} signal
 */
export function reportButton(player, winId, signal) {
  if (player.id === currentSession()?.player.id) return null;
  const cheating = winId ? "This win is not fair" : "They cheat";
  return button("Report", () => ask([player], { game_id: winId }, cheating, signal));
}

/**
 * Null if there is nobody to report.
 * @param {Player[]} opponents
 * @param {string} matchId
 * @param {AbortSignal} signal
 */
export function reportOpponentButton(opponents, matchId, signal) {
  if (!opponents.length) return null;
  const seenIn = { match_id: matchId };
  return button("Report", () => ask(opponents, seenIn, "Their play was not fair", signal));
}

/**
 * @param {Player[]} players whom the report can be about
 * @param {{game_id?: string | null, match_id?: string}} seenIn
 * @param {string} cheating how that reason is worded
 * @param {AbortSignal} signal
 */
function ask(players, seenIn, cheating, signal) {
  const several = players.length > 1;
  let [playerId, reason] = [several ? "" : players[0].id, "cheating"];
  const names = Object.fromEntries(
    players.map((it) => [it.id, `${isolatedName(it)} ${playerTag(it)}`]),
  );
  const note = h("input", { maxlength: MAX_NOTE_LENGTH, autocomplete: "off", dir: "auto" });
  const text = h(
    "span",
    { class: "report-form" },
    h(
      "span",
      {},
      "Moderators will see your report",
      ...(several ? [] : [" about ", playerLabel(players[0])]),
      ", and your name.",
    ),
    several && select("Player", { "": "Choose…", ...names }, "", (value) => (playerId = value)),
    select("Reason", { cheating, name: "Their name" }, reason, (value) => (reason = value)),
    h("span", { class: "field-row" }, h("label", {}, "What did you notice? (optional)", note)),
  );
  /** @param {AbortSignal} open */
  async function act(open) {
    if (!playerId) throw new Error("Choose the player first.");
    const body = { player_id: playerId, ...seenIn, reason, note: note.value };
    await call("POST", "/v1/reports", { body, signal: open });
    notify("Thank you. The moderators have your report.");
  }
  confirmDialog({ title: "Report a player", text, confirm: "Send report", act }, signal);
}
