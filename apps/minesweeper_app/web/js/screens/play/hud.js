/** The strip above the board: mines left, the face, the timer and the flag switch. */

/** @import { LiveGame } from "../../play/live-game.js" */
import { countFlags } from "../../board/cells.js";
import { byId, setText } from "../../ui/dom.js";
import { stopwatch } from "../../ui/format.js";

const TICK_MS = 100;
const face = byId("restart");
const flagSwitch = byId("flag-mode");
let tick = 0;

/** @param {boolean} pressing */
export const showPressing = (pressing) => face.classList.toggle("tense", pressing);

/** @param {LiveGame} live */
export const minesLeft = (live) => live.setup.mines - countFlags(live.cells);

/** @param {LiveGame} live */
export function drawHud(live) {
  setText(byId("mines-left"), String(minesLeft(live)));
  face.dataset.status = live.game?.status ?? "playing";
  flagSwitch.setAttribute("aria-pressed", String(live.flagMode));
  drawTimer(live);
}

/** @param {LiveGame} live */
function drawTimer(live) {
  clearTimeout(tick);
  const result = live.game?.result;
  const ms = result ? result.time_ms : live.clock.elapsedMs();
  setText(byId("timer"), stopwatch(ms, result ? 2 : 1));
  if (live.clock.running && !result) {
    tick = setTimeout(() => drawTimer(live), TICK_MS - (ms % TICK_MS));
  }
}
