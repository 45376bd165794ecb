/** The panel beside a finished game. It takes no focus and does not move the board. */

/** @import { Game, Result } from "../../api/types.js" */
/** @import { BoardView } from "../../board/view.js" */
/** @import { LiveGame } from "../../play/live-game.js" */
import { verdictLine } from "../../analysis/verdict.js";
import { dailyAddress, dailyName } from "../../daily/days.js";
import { deal, restart } from "../../play/current.js";
import { describeClicks, figuresOf } from "../../play/figures.js";
import { whyUnranked } from "../../play/ranking.js";
import { sameBoard } from "../../play/setup.js";
import { byId, fill, h } from "../../ui/dom.js";
import { ignoreEarlyClicks } from "../../ui/double-click.js";
import { boardName, practiceName } from "../../ui/format.js";
import { announce } from "../../ui/notices.js";
import { button, figures, remark } from "../../ui/widgets.js";
import { standingOf } from "./standing.js";

const panel = byId("result");
/** @type {string | undefined} */
let shownId;
let shown = new AbortController();

/**
 * @param {LiveGame} live
 * @param {BoardView} view
 */
export function drawResult({ game, setup, firstCell }, view) {
  const id = game?.result ? game.id : undefined;
  if (id === shownId) return;
  shownId = id;
  shown.abort();
  shown = new AbortController();
  panel.hidden = !id;
  if (game?.result) describe(game, game.result, setup.start ?? firstCell, view, shown.signal);
  else fill(panel);
}

/**
 * @param {Game} game
 * @param {Result} result
 * @param {number | undefined} start
 * @param {BoardView} view
 * @param {AbortSignal} signal
 */
function describe(game, result, start, view, signal) {
  const won = game.status === "won";
  const title = won ? "You won" : "You hit a mine";
  const values = figuresOf(result);
  const kind = game.daily
    ? dailyName(game.daily)
    : game.practice
      ? practiceName(game)
      : boardName(game);
  panel.dataset.status = game.status;
  fill(
    panel,
    h(
      "div",
      { class: "result-text" },
      h("header", {}, h("h2", {}, title), h("p", {}, kind)),
      verdictLine(game.id, view, signal),
      standingOf(game, result, signal),
      figures(values),
      remark(describeClicks(result)),
    ),
    ignoreEarlyClicks(
      h(
        "div",
        { class: "actions" },
        ...nextSteps(game, () => deal(sameBoard(game, result.mine_cells, start))),
        !won && game.moves_count > 1 && button("Try from here", () => retry(game.id, signal)),
        won &&
          !game.copied_moves &&
          h("a", { class: "button", href: `#/race?challenge=${game.id}` }, "Challenge a friend"),
        h("a", { class: "button", href: `#/replay/${game.id}` }, "Watch replay"),
      ),
    ),
  );

  const spoken = Object.entries(values).map(([name, value]) => `${name} ${value}`);
  const summary = `${title}. ${spoken.join(", ")}.`;
  announce(result.ranked ? summary : `${summary} ${whyUnranked(result)}`);
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
const retry = async (id, signal) =>
  (await import("../../analysis/practice.js")).tryBeforeTheEnd(id, signal);

/**
 * The first is the usual next step.
 * @param {Game} game
 * @param {() => void} playAgain
 */
function nextSteps({ daily, finished_at }, playAgain) {
  if (!daily) {
    return [
      button("New game", restart, { class: "primary" }),
      button("Play this board again", playAgain),
    ];
  }
  // After midnight, Daily would show the next day's leaderboard.
  const href = finished_at?.startsWith(daily) ? "#/daily" : dailyAddress(daily);
  return [h("a", { class: "button primary", href }, "Back to Daily"), button("New game", restart)];
}
