/** How two games on one board ended, and which did better. */

/** @import { Replay } from "../api/types.js" */
import { countOpen } from "../board/cells.js";
import { Timeline } from "../replay/timeline.js";
import { duration } from "../ui/format.js";
import { progress } from "./format.js";

/** @typedef {{won: boolean, timeMs: number, share: number}} Ending `share` is of the safe cells */

/**
 * @param {Replay} replay
 * @returns {Ending}
 */
export function endingOf(replay) {
  const { rows, cols, mine_cells, moves, status, time_ms } = replay;
  const opened = countOpen(new Timeline(replay).after(moves.length));
  const share = opened / (rows * cols - mine_cells.length);
  return { won: status === "won", timeMs: time_ms, share };
}

/**
 * The faster of two wins is first, and otherwise whoever opened more. A tie has two firsts.
 * @param {Ending} one
 * @param {Ending} other
 */
export function placesOf(one, other) {
  const lead = one.won && other.won ? other.timeMs - one.timeMs : one.share - other.share;
  return [lead < 0 ? 2 : 1, lead > 0 ? 2 : 1];
}

/**
 * @param {Ending} own
 * @param {Ending} other
 * @param {string} rival who played `other`, within a sentence
 */
export function describeEnding(own, other, rival) {
  const [place, rivalsPlace] = placesOf(own, other);
  const won = place < rivalsPlace;
  const title = won ? `You beat ${rival}` : own.won ? "Board cleared" : "You hit a mine";
  let text = `You opened ${progress(own.share)}, and ${rival} ${other.won ? "cleared the board" : progress(other.share)}.`;
  if (own.won && other.won) {
    const gap = `${duration(Math.abs(own.timeMs - other.timeMs))} ${won ? "faster" : "slower"}`;
    text = place === rivalsPlace ? `Exactly as fast as ${rival}.` : `${gap} than ${rival}.`;
  } else if (own.won) text = `You cleared the board, and ${rival} hit a mine.`;
  else if (!other.won) text = `You both hit a mine. ${text}`;
  return { title, text, won };
}

/**
 * What a challenge gives to beat, after the sender's name. It says nothing of where the mines are.
 * @param {Replay} replay
 */
export function describeFeat(replay) {
  const { won, share, timeMs } = endingOf(replay);
  const how = caveatOn(replay);
  return won
    ? `cleared this board in ${duration(timeMs)}${how}`
    : `opened ${progress(share)} of this board${how}, then hit a mine`;
}

/** @param {Replay} replay */
function caveatOn({ status, practice, imported, unranked_reasons: reasons }) {
  if (imported) return " in an imported game";
  if (practice) return " in practice";
  if (reasons.includes("assisted")) return " with a hint";
  if (status !== "won") return "";
  if (reasons.includes("removed")) return ", a win that a moderator removed";
  const doubted = reasons.includes("too_fast") || reasons.includes("bot_pattern");
  return doubted ? ", a win that the automatic review doubts" : "";
}
