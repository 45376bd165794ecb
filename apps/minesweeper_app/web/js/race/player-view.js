/** A match as one of its players sees it, from the countdown to the result. */

/** @import { Phase } from "./arena.js" */
/** @import { MatchFeed } from "./feed.js" */
import { confirmDialog } from "../ui/dialog.js";
import { button } from "../ui/widgets.js";
import { Arena, everyTick } from "./arena.js";
import { matchName, timeLimit } from "./format.js";
import { centreOf, ownSeat, standingsOf } from "./match.js";
import { linkButton } from "./panel.js";
import { drawResult } from "./result.js";
import { matchAddress } from "./routes.js";
import { Seat } from "./seat.js";

/**
 * @param {MatchFeed} feed
 * @param {AbortSignal} signal
 */
export function playerView(feed, signal) {
  const seat = new Seat(feed, signal);
  const arena = new Arena(feed.match, centreOf(feed.match), seat, signal);
  // The question must not outlast the race.
  const stillIn = new AbortController();
  const resign = button("Resign…", () => {
    const question = {
      title: "Resign?",
      text: `You cannot come back into this race${feed.match.rated ? ", and it counts as a loss" : ""}.`,
      confirm: "Resign",
      cancel: "Keep racing",
      /** @param {AbortSignal} open */
      act: (open) => feed.act("resign", open),
    };
    confirmDialog(question, AbortSignal.any([signal, stillIn.signal]));
  });

  /** @returns {Phase} */
  function phase() {
    if (feed.match.result) return "over";
    if (ownSeat(feed.match)?.state !== "playing") return "out";
    return seat.dealt ? "playing" : "countdown";
  }

  function drawTime() {
    const ownMs = ownSeat(feed.match)?.time_ms ?? null;
    arena.drawTime(ownMs ?? feed.elapsedMs, ownMs !== null || phase() === "over" || feed.timeIsUp);
    if (phase() === "playing") drawPanel();
  }

  function drawPanel() {
    const { match } = feed;
    if (match.result) return drawResult(arena.panel, match, signal, seat.uncounted);
    if (phase() === "out") {
      const boards = matchAddress(match.id, { view: "boards" });
      return arena.panel.draw({
        title: ownSeat(match)?.state === "resigned" ? "You resigned" : "You hit a mine",
        text: "The others race on.",
        actions: [match.show_boards && linkButton("Watch them", boards)],
      });
    }
    if (feed.timeIsUp) {
      const text =
        "Time is up, and only clicks that reached the server count. Waiting for the result.";
      return arena.panel.draw({ title: matchName(match), text });
    }
    const { text, urgent } = timeLimit(match, feed.now());
    const quiet = phase() === "playing" && !urgent;
    arena.panel.draw({ title: matchName(match), text, quiet, actions: [resign] });
  }

  function draw() {
    arena.drawBoard(phase());
    arena.standings.draw(standingsOf(feed.match));
    drawPanel();
    drawTime();
    if (phase() === "out" || phase() === "over") stillIn.abort();
  }

  feed.addEventListener("change", draw, { signal });
  seat.addEventListener("change", () => arena.drawBoard(phase()), { signal });
  seat.addEventListener("answered", () => arena.announceAnswer(seat.opened), { signal });
  everyTick(drawTime, signal);
  if (feed.match.status === "countdown") feed.warm();
  draw();
  return arena.element;
}
