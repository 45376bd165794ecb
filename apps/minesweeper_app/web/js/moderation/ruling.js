/** Sending rulings, and showing the moderator their results. */

/** @import { GameSummary, LogEntry, MatchSummary, NewRuling, RatingSummary } from "../api/types.js" */
import { refusedWith } from "../api/http.js";
import { DIFFICULTIES, counted, isolatedName } from "../ui/format.js";
import { messageOf, notify, notifyError } from "../ui/notices.js";
import { rule, undo } from "./routes.js";

/** @typedef {GameSummary | MatchSummary | (RatingSummary & {player_id: string})} Target */

// Half of what the route takes, so that a slow server still answers each request in time.
const WINS_AT_ONCE = 5;

/** @type {Record<string, string>} */
export const RULINGS = {
  approve: "Approved",
  remove: "Removed",
  ban: "Banned",
  unban: "Lifted a ban",
  trust: "Trusted",
  untrust: "Stopped trusting",
  rename: "Renamed",
  unlock_name: "Unlocked the name",
  dismiss: "Dismissed reports",
  add_moderator: "Made a moderator",
  remove_moderator: "Took the role away",
  undo: "Undid a ruling",
};

/** @param {LogEntry} entry */
export function rulingName({ action, match_id, difficulty }) {
  const name = RULINGS[action] ?? action;
  if (action !== "approve" && action !== "remove") return name;
  if (difficulty) return `${name} the ${DIFFICULTIES[difficulty]} rating`;
  return `${name} a ${match_id ? "duel" : "win"}`;
}

/**
 * @param {string} text
 * @param {LogEntry[]} rulings
 * @param {() => void} undone called after an undo, also one that stopped part way
 */
function offerUndo(text, rulings, undone) {
  async function undoAll() {
    try {
      for (const { id } of rulings.toReversed()) await undo(id);
      notify("Undone.");
    } catch (error) {
      notifyError(error);
    }
    undone();
  }
  notify(text, rulings.length ? undoAll : undefined);
}

/**
 * @param {NewRuling} ruling
 * @param {() => void} undone
 */
export async function submitRuling(ruling, undone) {
  const { rulings } = await rule(ruling);
  const [made] = rulings;
  const text = made && `${rulingName(made)}: ${isolatedName(made.player)}`;
  offerUndo(text ?? "That was already done.", rulings, undone);
}

/**
 * A ruling that the moderator was shown may be replaced; one made since may not.
 * @param {"approve" | "remove"} action
 * @param {Target} target
 * @returns {NewRuling}
 */
export function rulingOn(action, target) {
  const overrule = target.ruling !== null;
  if ("player_id" in target) {
    const difficulty = /** @type {NewRuling["difficulty"]} */ (target.difficulty);
    return { action, player_id: target.player_id, difficulty, overrule };
  }
  return "players" in target
    ? { action, match_id: target.id, overrule }
    : { action, game_ids: [target.id], overrule };
}

/**
 * @param {GameSummary[]} wins
 * @param {string} note
 * @param {() => void} undone
 */
export async function removeMany(wins, note, undone) {
  /** @type {LogEntry[]} */
  const made = [];
  let problem = "";
  try {
    for (const overrule of [false, true]) {
      const ids = wins.filter((win) => (win.ruling !== null) === overrule).map((win) => win.id);
      while (ids.length) {
        const some = ids.splice(0, WINS_AT_ONCE);
        const reply = await rule({ action: "remove", game_ids: some, overrule, note }).catch(
          (error) => {
            if (!refusedWith(error, 409) && !refusedWith(error, 404)) throw error;
            return { rulings: [], skipped: [{ detail: error.message }] };
          },
        );
        made.push(...reply.rulings);
        problem ||= reply.skipped[0]?.detail ?? "";
      }
    }
  } catch (error) {
    problem = messageOf(error);
  }
  const of = made.length < wins.length ? `${made.length} of ` : "";
  offerUndo(`Removed ${of}${counted(wins.length, "win")}. ${problem}`.trim(), made, undone);
}
