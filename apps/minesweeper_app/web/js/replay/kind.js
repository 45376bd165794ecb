/** What kind of game a replay is of, in words for anyone who watches it. */

/** @import { Replay } from "../api/types.js" */
import { counted, isolatedName } from "../ui/format.js";

const FLAGGED = "the automatic review doubts it, and no moderator has approved it";
/**
 * The first that applies is told.
 * @type {Record<string, string>}
 */
const UNRANKED = {
  removed: "a moderator removed it",
  assisted: "the player took a hint",
  custom_board: "a custom board has no leaderboard",
  too_slow: "it took more than 4 hours",
  too_fast: FLAGGED,
  bot_pattern: FLAGGED,
  held: "it waits for a moderator, which is routine for top times",
};

/**
 * @param {Replay} replay
 * @returns {string} empty for an ordinary loss
 */
export function describeKind({
  status,
  ranked,
  verified,
  practice,
  copied_moves,
  imported,
  unranked_reasons,
}) {
  if (imported) {
    const program = isolatedName({ name: imported.program });
    return `Imported from an ${imported.format.toUpperCase()} recording, which names its program as ${program}. Who played it, and how fast, is not checked.`;
  }
  const hinted = unranked_reasons.includes("assisted") ? " The player took a hint." : "";
  if (copied_moves) {
    const copied = counted(copied_moves, "move");
    return `A retry on a known board: the player took over after ${copied}, and the time counts from there.${hinted}`;
  }
  if (practice) return `Practice on a board known beforehand.${hinted}`;
  if (status === "lost") return hinted.trim();
  if (ranked) return verified ? "A ranked win, approved by a moderator." : "A ranked win.";
  const reason = Object.keys(UNRANKED).find((one) => unranked_reasons.includes(one));
  return reason ? `Not ranked: ${UNRANKED[reason]}.` : "Not ranked.";
}
