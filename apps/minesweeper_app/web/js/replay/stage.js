/** The board of a replay, under its counters. */

/** @import { Replay } from "../api/types.js" */
/** @import { Purpose } from "../board/fit.js" */
/** @import { Playback } from "./playback.js" */
import { countFlags } from "../board/cells.js";
import { readOnlyBoard } from "../board/view.js";
import { h, icon, setText } from "../ui/dom.js";
import { stopwatch } from "../ui/format.js";
import { Timeline } from "./timeline.js";

/** @type {(name: string, label: string, value: HTMLElement) => HTMLElement} */
export const counter = (name, label, value) =>
  h("div", { class: "counter" }, icon(name), h("span", { class: "unseen" }, label), value);

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal
 * @param {{replay?: Replay, label?: string, purpose?: Purpose}} [options] another game may follow
 *   the same clock
 */
export function replayStage(playback, signal, options = {}) {
  const { replay = playback.replay, label = "Replay board", purpose } = options;
  const leads = replay === playback.replay;
  const timeline = leads ? playback.timeline : new Timeline(replay);
  const view = readOnlyBoard(label, signal, purpose);
  const [minesLeft, clock, progress] = [h("span"), h("span"), h("span", { class: "progress" })];
  let drawn = -1;

  function draw() {
    setText(clock, stopwatch(Math.min(playback.ms, replay.time_ms), 2));
    const count = leads ? playback.count : timeline.movesBy(playback.ms);
    if (count === drawn) return;
    drawn = count;
    view.draw(replay, timeline.after(count));
    const cell = timeline.cellOfMove(count);
    view.mark("last", cell === null ? [] : [cell]);
    view.keepInView(cell);
    setText(minesLeft, String(replay.mine_cells.length - countFlags(view.cells)));
    setText(progress, `Move ${count} of ${replay.moves.length}`);
  }
  playback.addEventListener("time", draw, { signal });
  draw();

  const counters = [counter("mine", "Mines left", minesLeft), counter("clock", "Time", clock)];
  const hud = h("div", { class: "hud" }, counters[0], progress, counters[1]);
  return { element: h("div", { class: "stage" }, hud, view.element), view };
}
