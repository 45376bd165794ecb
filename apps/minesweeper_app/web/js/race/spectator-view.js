/** A match as a spectator sees it: the standings, and the boards where they are public. */

/** @import { MatchFeed } from "./feed.js" */
import { readOnlyBoard } from "../board/view.js";
import { fill, h, icon, setText } from "../ui/dom.js";
import { stopwatch } from "../ui/format.js";
import { everyTick } from "./arena.js";
import { matchName, nameInText, nameLabel } from "./format.js";
import { cellsOf, standingsOf } from "./match.js";
import { Panel } from "./panel.js";
import { drawResult } from "./result.js";
import { Standings } from "./standings.js";

/**
 * @param {MatchFeed} feed
 * @param {AbortSignal} signal
 */
export function spectatorView(feed, signal) {
  const [standings, panel] = [new Standings(), new Panel()];
  const timer = h("span", { role: "timer", "aria-label": "Time" });
  const gallery = h("div", { class: "gallery", "data-difficulty": feed.match.difficulty });
  /** @type {ReturnType<typeof readOnlyBoard>[]} */
  let boards = [];

  function drawTime() {
    const [{ ended_at }, ms] = [feed.match, feed.elapsedMs];
    const counting = ms < 0 && !ended_at;
    const time = stopwatch(Math.max(0, ms), ended_at ? 2 : 1);
    setText(timer, counting ? `Starts in ${Math.ceil(-ms / 1000)}` : time);
  }

  function drawBoards() {
    const { match } = feed;
    if (!match.show_boards && !match.result) return;
    if (!boards.length) {
      const { players } = match;
      boards = players.map(({ player }) => readOnlyBoard(`Board of ${nameInText(player)}`, signal));
      const tiles = players.map(({ player }, index) =>
        h("figure", {}, h("figcaption", {}, nameLabel(player)), boards[index].element),
      );
      fill(gallery, ...tiles);
    }
    match.players.forEach((seat, index) => boards[index].draw(match, cellsOf(match, seat)));
  }

  function draw() {
    const { match } = feed;
    standings.draw(standingsOf(match));
    drawBoards();
    drawTime();
    if (match.result) return drawResult(panel, match, signal);
    const hidden = match.show_boards ? "" : " The boards are shown when it ends.";
    panel.draw({ title: matchName(match), text: `You are watching.${hidden}` });
  }

  feed.addEventListener("change", draw, { signal });
  everyTick(drawTime, signal);
  draw();
  const clock = h("div", { class: "counter" }, icon("clock"), timer);
  panel.element.prepend(clock);
  const progress = h("div", { class: "card" }, standings.element);
  return h("div", { class: "spectating" }, panel.element, progress, gallery);
}
