/** A player reports a win or a name to the moderators. */

/** @import { Player } from "../api/types.js" */
import { call, currentSession } from "../api/session.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { button, playerLabel, select } from "../ui/widgets.js";
import { MAX_NOTE_LENGTH } from "./widgets.js";

/**
 * Null for the player's own name and wins.
 * @param {Player} player
 * @param {string | null} winId
 * @param {AbortSignal} signal
 */
export function reportButton(player, winId, signal) {
  if (player.id === currentSession()?.player.id) return null;
  return button("Report", () => {
    let reason = "cheating";
    const reasons = { cheating: winId ? "This win is not fair" : "They cheat", name: "Their name" };
    const note = h("input", { maxlength: MAX_NOTE_LENGTH, autocomplete: "off", dir: "auto" });
    const text = h(
      "span",
      { class: "report-form" },
      h(
        "span",
        {},
        "Moderators will see your report about ",
        playerLabel(player),
        ", and your name.",
      ),
      select("Reason", reasons, reason, (value) => (reason = value)),
      h("span", { class: "field-row" }, h("label", {}, "What did you notice? (optional)", note)),
    );
    /** @param {AbortSignal} open */
    async function act(open) {
      const body = { player_id: player.id, game_id: winId, reason, note: note.value };
      await call("POST", "/v1/reports", { body, signal: open });
      notify("Thank you. The moderators have your report.");
    }
    confirmDialog({ title: "Report a player", text, confirm: "Send report", act }, signal);
  });
}
