/** The play screen: wires the board, its controls and its panels to the current game. */

/** @import { LiveGame } from "../play/live-game.js" */
import { HintButton } from "../analysis/hint.js";
import { isOpen } from "../board/cells.js";
import { attachKeyboard } from "../board/keyboard.js";
import { attachMouse } from "../board/mouse.js";
import { attachTouch } from "../board/touch.js";
import { BoardView, describe } from "../board/view.js";
import { dailyName } from "../daily/days.js";
import { askToLeave, drawDaily, isAttempt, refuseShortcut } from "../daily/play-controls.js";
import { controlsFor } from "../play/actions.js";
import { currentGame, events, restart, setFlagMode } from "../play/current.js";
import { whyCannotRank } from "../play/ranking.js";
import { PRESETS } from "../play/setup.js";
import { byId, setText } from "../ui/dom.js";
import { boardName, counted, duration } from "../ui/format.js";
import { hasModifier, isTyping, keyOf } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { checkProfile, isBanned, profileEvents } from "../ui/profile.js";
import { drawHud, minesLeft, showPressing } from "./play/hud.js";
import { offerLessons } from "./play/lesson-offer.js";
import { drawPicker, pickPreset } from "./play/picker.js";
import { drawResult } from "./play/result.js";

const screen = byId("play");
const view = new BoardView(byId("board"));
const controls = controlsFor(view, currentGame, showPressing);
const hints = new HintButton(view);
/** @type {LiveGame | undefined} */
let drawn;

export function showPlay() {
  offerLessons();
  draw();
  view.fit();
}

function draw() {
  if (screen.hidden) return;
  const live = currentGame();
  const { setup } = live;
  // The panel's buttons are about to go, and the focus must not go with them.
  const focused = byId("result").contains(document.activeElement) ? document.activeElement : null;
  const byKeyboard = focused?.matches(":focus-visible");
  drawDaily(live);
  view.draw(setup, controls.shownCells());
  view.keepInView(live.lastCell ?? setup.start ?? firstNumber(live.cells));
  drawStart(live);
  drawUnranked(live);
  view.grid.setAttribute("aria-busy", String(live.loading));
  drawHud(live);
  hints.draw(live);
  drawResult(live, view);
  if (live === drawn) return;
  const kind = setup.daily ? dailyName(setup.daily) : boardName(setup);
  const name = `${setup.practice ? "Practice" : kind} board, ${counted(setup.mines, "mine")}`;
  view.grid.setAttribute("aria-label", name);
  if (drawn) announce(`${live.loading ? "Resumed" : "New"} game: ${name}.`);
  // The ban may have been lifted.
  if (drawn && isBanned()) checkProfile();
  drawn = live;
  drawPicker();
  if (setup.start !== undefined) view.setCursor(setup.start);
  if (byKeyboard) view.focus();
  else if (focused) view.grid.focus({ preventScroll: true });
}

/**
 * A game whose last move is not known must not look blank where the board scrolls.
 * @param {string[]} cells
 */
function firstNumber(cells) {
  const index = cells.findIndex((symbol) => symbol !== "0" && isOpen(symbol));
  return index < 0 ? undefined : index;
}

/**
 * The dot on a practice board, and what is said of its first click.
 * @param {LiveGame} live
 */
function drawStart({ setup: { start, practice }, loading, clock, game }) {
  const blank = !loading && !clock.running && !game?.started_at;
  view.mark("start", blank && start !== undefined ? [start] : []);
  byId("start-note").toggleAttribute("hidden", !blank || start === undefined);
  byId("no-start-note").toggleAttribute("hidden", !blank || !practice || start !== undefined);
}

/** @param {LiveGame} live */
function drawUnranked(live) {
  const why = whyCannotRank(live, isBanned());
  byId("practice-note").toggleAttribute("hidden", !why);
  setText(byId("unranked-why"), why);
}

function announceAnswer() {
  const live = currentGame();
  if (live.game?.result) return;
  const { opened } = live;
  if (opened.length === 1) announce(`Opened: ${describe(String(opened[0][2]))}.`);
  else if (opened.length) announce(`Opened ${opened.length} cells.`);
  else announce(`${counted(minesLeft(live), "mine")} left.`);
}

function announceProgress() {
  const live = currentGame();
  const ms = live.game?.result?.time_ms ?? live.clock.elapsedMs();
  announce(`${counted(minesLeft(live), "mine")} left. Time ${duration(ms)}.`);
}

/**
 * A playing key that is pressed away from the board brings the cursor into view, and no more.
 * @param {KeyboardEvent} event
 */
function wantsBoard(event) {
  const key = keyOf(event);
  const idle = [document.body, byId("play-title"), view.grid].some((one) => one === event.target);
  return !event.defaultPrevented && (key.startsWith("arrow") || (idle && [" ", "f"].includes(key)));
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const typing = isTyping(event);
  if (screen.hidden || event.repeat || hasModifier(event)) return;
  if (document.querySelector("dialog[open]")) return;
  const key = keyOf(event);
  const difficulty = Object.keys(PRESETS)[Number(key) - 1];
  const restarts = key === "f2" || (key === "r" && !typing);
  if ((restarts || (difficulty && !typing)) && isAttempt()) refuseShortcut();
  else if (restarts) restart();
  else if (difficulty && !typing) pickPreset(difficulty);
  else if (key === "h" && !typing) hints.ask();
  else if (key === "s" && !typing) announceProgress();
  else if (wantsBoard(event) && !typing) view.focus();
  else return;
  event.preventDefault();
}

for (const attach of [attachMouse, attachTouch, attachKeyboard]) attach(view, controls);
for (const source of [events, profileEvents]) source.addEventListener("change", draw);
events.addEventListener("answered", announceAnswer);
byId("restart").addEventListener("click", () => (isAttempt() ? askToLeave() : restart()));
byId("flag-mode").addEventListener("click", () => setFlagMode(!currentGame().flagMode));
addEventListener("keydown", onShortcut);
// After a long pause, these signs of life come shortly before the next move.
for (const type of ["pointermove", "focusin"]) {
  screen.addEventListener(type, () => currentGame().warm());
}
