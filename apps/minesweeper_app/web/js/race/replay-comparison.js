/** The player's own game beside the recording that it raced. */

/** @import { Replay } from "../api/types.js" */
import { counted, duration } from "../ui/format.js";
import { progress } from "./format.js";
import { linkButton } from "./panel.js";
import { endingOf, placesOf } from "./replay-ending.js";
import { findReplay } from "./replay-win.js";
import { sideBySide } from "./replays.js";

/** @type {(raceAddress: string, gameId: string, style?: string) => HTMLElement} */
export const compareLink = (raceAddress, gameId, style) =>
  linkButton("Compare", `${raceAddress}&compare=${gameId}`, style);

/** @param {Replay} replay */
const boardOf = ({ rows, cols, mine_cells }) => JSON.stringify([rows, cols, mine_cells]);

/**
 * @param {Replay} recording
 * @param {string} gameId
 * @param {string} raceAddress
 * @param {AbortSignal} signal
 */
export async function comparisonView(recording, gameId, raceAddress, signal) {
  const own = await findReplay(gameId, signal);
  signal.throwIfAborted();
  if (!own || boardOf(own) !== boardOf(recording)) {
    throw new Error("There is nothing to compare: that game is private, or not on this board.");
  }
  const endings = [endingOf(own), endingOf(recording)];
  const places = placesOf(endings[0], endings[1]);
  const entries = [own, recording].map((replay, index) => {
    const { won, share, timeMs } = endings[index];
    const outcome = `${won ? "Cleared in" : `Mine at ${progress(share)} after`} ${duration(timeMs)}`;
    const remark = `${outcome}, ${counted(replay.moves.length, "click")}`;
    return { replay, place: places[index], remark };
  });
  return sideBySide(entries, raceAddress, signal);
}
