/** What can be ruled on an item of the queue, and which items a ruling settles. */

/** @import { NewRuling, QueueItem } from "../api/types.js" */
/** @import { Target } from "./ruling.js" */
import { rulingOn } from "./ruling.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {NewRuling} ruling
 * @property {(other: QueueItem) => boolean} settles
 * @property {string} [key]
 * @property {string} [style]
 */

/** @type {(a: QueueItem, b: QueueItem) => boolean} */
export const isSameTarget = (a, b) =>
  a.player.id === b.player.id &&
  a.game_id === b.game_id &&
  a.match_id === b.match_id &&
  a.rating?.difficulty === b.rating?.difficulty;

/**
 * Trust in its player would release it.
 * @param {QueueItem} item
 */
const isOnlyHeld = ({ kind, match }) =>
  kind === "held" || kind === "rating" || (kind === "duel" && match?.objections[0] === "held");

/**
 * @param {QueueItem} item
 * @param {Target | null} target its win, duel or rating as it is now
 * @returns {Choice[]}
 */
export function choicesFor(item, target) {
  const player_id = item.player.id;
  /** @type {Choice[]} */
  const choices = [];
  /** @param {QueueItem} other */
  const same = (other) => other === item || (target !== null && isSameTarget(other, item));
  if (target) {
    const [approve, remove] = [rulingOn("approve", target), rulingOn("remove", target)];
    choices.push(
      { label: "Approve", key: "a", style: "primary", ruling: approve, settles: same },
      { label: "Remove", key: "r", style: "danger", ruling: remove, settles: same },
    );
  }
  if (item.kind !== "held" && isOnlyHeld(item)) {
    choices.push({
      label: "Trust",
      ruling: { action: "trust", player_id },
      settles: (other) => other.player.id === player_id && isOnlyHeld(other),
    });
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
      ruling: {
        action: "dismiss",
        player_id,
        reason,
        game_id: item.game_id ?? undefined,
        match_id: item.match_id ?? undefined,
      },
      settles: (other) => other === item,
    });
  }
  return choices;
}
