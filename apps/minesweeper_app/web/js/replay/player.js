/** A whole replay player: a board and its controls, which together never outgrow the window. */

/** @import { Replay } from "../api/types.js" */
import { h } from "../ui/dom.js";
import { Playback } from "./playback.js";
import { replayStage } from "./stage.js";
import { replayTransport } from "./transport.js";

/**
 * Any number can be on the page at once. `track` holds the scrubber, and can take marks.
 * @param {Replay} replay
 * @param {AbortSignal} signal aborted when the player leaves the page
 * @param {{autoplay?: boolean}} [options]
 */
export function replayPlayer(replay, signal, { autoplay = true } = {}) {
  const playback = new Playback(replay, signal);
  const { element: stage, view } = replayStage(playback, signal, { purpose: "replay" });
  const { element: transport, track } = replayTransport(playback);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (autoplay && !still && !signal.aborted) playback.play();
  const element = h("div", { class: "replay-player" }, stage, transport);
  return { element, playback, view, transport, track };
}
