/** Watching, sharing and saving a finished game. */

/** @import { Replay } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { getAnalysis } from "../analysis/routes.js";
import { sharing } from "../analysis/sharing.js";
import { analysisCard } from "../analysis/summary.js";
import { refusedWith } from "../api/http.js";
import { getReplay } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { dailyName } from "../daily/days.js";
import { reportButton } from "../moderation/report.js";
import { deal } from "../play/current.js";
import { describeClicks, estimateOf } from "../play/figures.js";
import { sameBoard } from "../play/setup.js";
import { describeKind } from "../replay/kind.js";
import { seatAnalysis } from "../race/seat-analysis.js";
import { replayPlayer } from "../replay/player.js";
import { firstOpened } from "../replay/timeline.js";
import { h } from "../ui/dom.js";
import { boardName, dateAndTime, duration, practiceName } from "../ui/format.js";
import { button, figures, playerName, remark } from "../ui/widgets.js";

/** @param {Replay} replay */
function playBoard(replay) {
  deal(sameBoard(replay, replay.mine_cells, firstOpened(replay)));
  location.hash = "#/";
}

/** @param {Replay} replay */
function gameName(replay) {
  if (replay.practice) return `${practiceName(replay)} ${replay.rows}×${replay.cols}`;
  return replay.daily ? dailyName(replay.daily) : boardName(replay);
}

/** @param {Replay} replay */
function challengeLink({ id, player, copied_moves }) {
  if (player.id !== currentSession()?.player.id || copied_moves) return null;
  return h("a", { class: "button", href: `#/race?challenge=${id}` }, "Challenge a friend");
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
function downloadLink(replay, signal) {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(replay)], { type: "application/json" }),
  );
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return h("a", { class: "button", href, download: `minesweeper-${replay.id}.json` }, "Download");
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function explain(error) {
  if (refusedWith(error, 409))
    throw new Error("This game is not finished, so it has no replay yet.");
  if (!refusedWith(error, 404)) throw error;
  throw new Error(
    "There is no such replay. Other players’ games can be watched only if they are shared or are ranked wins.",
  );
}

/** @type {Screen} */
export async function watchReplay({ id, parameters, signal }) {
  if (parameters.has("seat")) return seatAnalysis({ id, parameters, signal });
  const recorded = await getReplay(id, signal).catch(explain);
  signal.throwIfAborted();
  const player = replayPlayer(recorded, signal);
  const kind = describeKind(recorded);
  const details = h(
    "section",
    { class: "card summary" },
    h(
      "header",
      {},
      h("h2", {}, playerName(recorded.player)),
      h("p", {}, `${gameName(recorded)} · ${dateAndTime(recorded.finished_at)}`),
    ),
    figures({
      Result: recorded.status === "won" ? "Won" : "Lost",
      Time: duration(recorded.time_ms),
      ...estimateOf(recorded),
    }),
    remark(describeClicks(recorded)),
    kind && h("p", {}, kind),
    sharing(recorded, signal),
    h(
      "div",
      { class: "actions" },
      button("Play this board", () => playBoard(recorded)),
      challengeLink(recorded),
      downloadLink(recorded, signal),
      reportButton(recorded.player, recorded.status === "won" ? recorded.id : null, signal),
    ),
    remark("To check this replay, download it and run “minesweeper verify” on the file."),
  );
  return [
    h(
      "div",
      { class: "replay-layout" },
      player.element,
      h(
        "div",
        { class: "sidebar" },
        details,
        analysisCard(player, (options) => getAnalysis(id, options), signal),
      ),
    ),
  ];
}
