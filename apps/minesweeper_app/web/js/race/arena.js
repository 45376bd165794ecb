/** The screen of someone who races: their board, its counters, the standings and a panel. */

/** @import { Shape } from "../api/types.js" */
/** @import { Playable } from "../play/actions.js" */
import { countFlags, indexOf, isOpen, positionOf } from "../board/cells.js";
import { attachKeyboard } from "../board/keyboard.js";
import { attachMouse } from "../board/mouse.js";
import { attachTouch } from "../board/touch.js";
import { BoardView, describe } from "../board/view.js";
import { controlsFor } from "../play/actions.js";
import { counter } from "../replay/stage.js";
import { byId, h, icon, setText } from "../ui/dom.js";
import { counted, duration, stopwatch } from "../ui/format.js";
import { hasModifier, isTyping, keyOf } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { Panel } from "./panel.js";
import { Standings } from "./standings.js";

/**
 * @typedef {Playable & {lastCell?: number, fatalCell?: number, setFlagMode: (on: boolean) => void}} Racer
 * @typedef {"ready" | "countdown" | "playing" | "out" | "over"} Phase
 */

const KEYS =
  "Arrow keys move. Space opens a cell or chords. F flags. S says the standings, the mines left and the time.";

// One board serves every race, since its controls listen to the window for good.
const view = new BoardView(
  h("div", { id: "race-board", class: "board", role: "grid", "aria-describedby": "race-keys" }),
);
/** @type {Racer} */
let racer;
const controls = controlsFor(view, () => racer);
for (const attach of [attachMouse, attachTouch, attachKeyboard]) attach(view, controls);

/**
 * The middle of the smallest box around the open cells, if there are any.
 * @param {Shape} shape
 * @param {string[]} cells
 */
function middleOfOpen(shape, cells) {
  const open = cells.flatMap((symbol, index) => (isOpen(symbol) ? [positionOf(shape, index)] : []));
  const [row, col] = [0, 1].map((axis) => {
    const places = open.map((position) => position[axis]);
    return (Math.min(...places) + Math.max(...places)) >> 1;
  });
  return open.length ? indexOf(shape, row, col) : undefined;
}

export class Arena {
  standings = new Standings();
  panel = new Panel();
  #minesLeft = h("span");
  #timer = h("span", { role: "timer", "aria-label": "Time" });
  #count = h("div", { class: "count", hidden: true });
  #flagSwitch = button(icon("flag"), () => racer.setFlagMode(!racer.flagMode), {
    class: "square",
    "aria-label": "Flag mode",
    title: "Flag mode",
  });
  #elapsedMs = 0;
  #board;

  /**
   * @param {Shape & {mines: number}} board
   * @param {number} start the cell that is opened for the player
   * @param {Racer} player
   * @param {AbortSignal} signal
   */
  constructor(board, start, player, signal) {
    racer = player;
    this.#board = board;
    this.start = start;
    const hud = h(
      "div",
      { class: "hud" },
      counter("mine", "Mines left", this.#minesLeft),
      this.#flagSwitch,
      h("div", { class: "counter" }, icon("clock"), this.#timer),
    );
    view.element.querySelector(".count")?.remove();
    view.element.append(this.#count);
    const keys = h("p", { id: "race-keys", hidden: true }, KEYS);
    const stage = h("div", { class: "stage" }, hud, view.element, keys);
    this.element = h("div", { class: "arena" }, this.standings.element, stage, this.panel.element);
    view.grid.setAttribute("aria-label", `Your board, ${counted(board.mines, "mine")}`);
    view.draw(board, racer.cells);
    view.setCursor(racer.lastCell ?? start);
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    // By the next frame it is on the page, and the router has placed the focus.
    requestAnimationFrame(() => {
      view.fit();
      if (!signal.aborted && this.#racing) this.#focusBoard();
    });
  }

  get #racing() {
    return ["countdown", "playing"].includes(this.element.dataset.phase ?? "");
  }

  /** @param {Phase} phase */
  drawBoard(phase) {
    const wasRacing = this.#racing;
    const before = this.element.dataset.phase;
    if (phase !== before) this.element.dataset.phase = phase;
    view.draw(this.#board, controls.shownCells());
    const { lastCell = this.start } = racer;
    if (lastCell === this.start)
      view.keepInView(middleOfOpen(this.#board, racer.cells) ?? lastCell, true);
    else view.keepInView(lastCell);
    view.mark("start", phase === "ready" || phase === "countdown" ? [this.start] : []);
    view.mark("last", racer.fatalCell === undefined || phase !== "out" ? [] : [racer.fatalCell]);
    setText(this.#minesLeft, String(this.#board.mines - countFlags(racer.cells)));
    this.#flagSwitch.setAttribute("aria-pressed", String(racer.flagMode));
    if (before === "countdown" && phase === "playing") announce("Go!");
    if (before && !wasRacing && this.#racing) this.#focusBoard();
  }

  /**
   * @param {number} ms since the start, so negative in the countdown
   * @param {boolean} [stopped]
   */
  drawTime(ms, stopped = false) {
    this.#elapsedMs = Math.max(0, ms);
    setText(this.#timer, stopwatch(this.#elapsedMs, stopped ? 2 : 1));
    this.#count.hidden = this.element.dataset.phase !== "countdown";
    // The board may take a moment longer than the countdown.
    const count = ms < 0 ? String(Math.ceil(-ms / 1000)) : "…";
    if (this.#count.hidden || count === this.#count.textContent) return;
    setText(this.#count, count);
    if (ms < 0 && ms >= -3000) announce(count);
  }

  /** @param {number[][]} opened by the last move, each as row, column and number */
  announceAnswer(opened) {
    if (!racer.playable) return;
    if (opened.length === 1) announce(`Opened: ${describe(String(opened[0][2]))}.`);
    else if (opened.length) announce(`Opened ${opened.length} cells.`);
    else announce(this.#describeMines());
  }

  #describeMines() {
    return `${counted(Number(this.#minesLeft.textContent), "mine")} left.`;
  }

  /** The cursor is shown only to someone who came by keyboard. */
  #focusBoard() {
    if (document.querySelector("dialog[open]")) return;
    if (document.activeElement?.matches(":focus-visible")) view.focus();
    else view.grid.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented || event.repeat || hasModifier(event) || isTyping(event)) return;
    if (document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    const idle = [document.body, byId("page-title"), view.grid].some((one) => one === event.target);
    if (key === "s") {
      const time = `Time ${duration(this.#elapsedMs)}.`;
      announce(`${this.standings.describe()} ${this.#describeMines()} ${time}`);
    } else if (key.startsWith("arrow") || (idle && [" ", "f"].includes(key))) view.focus();
    else return;
    event.preventDefault();
  }
}

/**
 * Call `draw` ten times a second, for the timer.
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export function everyTick(draw, signal) {
  const timer = setInterval(draw, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
}
