/** Racing a win from a leaderboard, alone or while looking for an opponent. */

/** @import { Replay } from "../api/types.js" */
/** @import { Wording } from "./replay-race.js" */
import { refusedWith } from "../api/http.js";
import { getReplay } from "../api/routes.js";
import { duration } from "../ui/format.js";
import { linkButton } from "./panel.js";
import { replayRaceView } from "./replay-race.js";

/**
 * Nothing if the game is private, unfinished or gone.
 * @param {string} id of a game
 * @param {AbortSignal} signal
 */
export async function findReplay(id, signal) {
  if (!id) return null;
  return getReplay(id, signal).catch((error) => {
    if (!refusedWith(error, 404) && !refusedWith(error, 409)) throw error;
    return null;
  });
}

/**
 * @param {string} id of a game
 * @param {AbortSignal} signal
 */
export async function loadWin(id, signal) {
  const replay = await findReplay(id, signal);
  if (replay?.status !== "won") throw new Error("There is no such win to race against.");
  if (replay.copied_moves) throw new Error("A retry cannot be raced: it began in mid-game.");
  return replay;
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @param {string} [searchAddress] of the search that goes on meanwhile
 */
export function winRaceView(replay, signal, searchAddress) {
  const waiting = searchAddress ? " Still looking for an opponent." : "";
  /** @type {Wording} */
  const wording = {
    title: "Race this replay",
    goal: `Practice: beat ${duration(replay.time_ms)}, from the same first click.${waiting}`,
    rival: "the replay",
    note: `Practice is not ranked.${waiting}`,
    nextSteps: (again) => [
      again("primary"),
      searchAddress
        ? linkButton("Back to the search", searchAddress)
        : linkButton("Watch the replay", `#/replay/${replay.id}`),
    ],
  };
  return replayRaceView(replay, wording, signal);
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
export async function winScreen(parameters, signal) {
  const replay = await loadWin(parameters.get("replay") ?? "", signal);
  signal.throwIfAborted();
  return winRaceView(replay, signal);
}
