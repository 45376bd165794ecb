/** What can be ruled on an item of the queue, and which items a ruling settles. */

/** @import { GameSummary, NewRuling, QueueItem } from "../api/types.js" */
import { rulingOn } from "./ruling.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {NewRuling} ruling
 * @property {(other: QueueItem) => boolean} settles
 * @property {string} [key]
 * @property {string} [style]
 */

/**
 * @param {QueueItem} item
 * @param {GameSummary | null} win as it is now
 * @returns {Choice[]}
 */
export function choicesFor(item, win) {
  const player_id = item.player.id;
  /** @type {Choice[]} */
  const choices = [];
  /** @param {QueueItem} other */
  const same = (other) => other === item || (win !== null && other.win?.id === win.id);
  if (win) {
    const [approve, remove] = [rulingOn("approve", win, ""), rulingOn("remove", win, "")];
    choices.push(
      { label: "Approve", key: "a", style: "primary", ruling: approve, settles: same },
      { label: "Remove", key: "r", style: "danger", ruling: remove, settles: same },
    );
  }
  if (item.reason === "name") {
    const ruling = /** @type {const} */ ({ action: "rename", player_id });
    choices.push({ label: "Replace name", key: "r", style: "danger", ruling, settles: same });
  } else {
    choices.push({
      label: "Ban",
      style: "danger",
      ruling: { action: "ban", player_id },
      settles: (other) => other.player.id === player_id && other.reason !== "name",
    });
  }
  if (item.reason) {
    const reason = item.reason === "name" ? "name" : "cheating";
    choices.push({
      label: "Dismiss",
      key: "d",
      ruling: { action: "dismiss", player_id, reason, game_id: item.game_id ?? undefined },
      settles: (other) => other === item,
    });
  }
  return choices;
}
