/** The board and the panel that lessons and puzzles share. */

/** @import { Annotation } from "../analysis/annotations.js" */
/** @import { Action, Shape, ProofStep } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { Explanation } from "../analysis/explanation.js";
import { countFlags } from "../board/cells.js";
import { attachKeyboard } from "../board/keyboard.js";
import { attachMouse } from "../board/mouse.js";
import { attachTouch } from "../board/touch.js";
import { BoardView } from "../board/view.js";
import { controlsFor } from "../play/actions.js";
import { counter } from "../replay/stage.js";
import { fill, h, icon, setText } from "../ui/dom.js";
import { hasModifier, isTyping, keyOf } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/**
 * @typedef {object} Task
 * @property {string} name of its board, for a screen reader
 * @property {Shape & {mines: number}} size
 * @property {Child[]} text
 * @property {(action: Action, index: number) => void} play
 */

/**
 * @typedef {object} State
 * @property {string[]} cells
 * @property {boolean} playable
 * @property {string} goal
 * @property {Annotation[]} notes
 * @property {{tone: string, text: string, steps?: ProofStep[]}} [feedback]
 */

const KEYS = "Arrow keys move. Space opens a cell or chords. F flags. N goes on, once it is done.";

// One board serves every task, since its controls listen to the window for good.
export const view = new BoardView(
  h("div", { id: "learn-board", class: "board", role: "grid", "aria-describedby": "learn-keys" }),
);
/** @type {Task} */
let task;
const game = {
  /** @type {string[]} */
  cells: [],
  playable: false,
  flagMode: false,
  clock: { running: true },
  /** @type {Task["play"]} */
  play(action, index) {
    if (game.playable) task.play(action, index);
  },
};
const controls = controlsFor(view, () => game);
for (const attach of [attachMouse, attachTouch, attachKeyboard]) attach(view, controls);

const minesLeft = h("span");
const goal = h("b", { class: "goal" });
const flagSwitch = button(icon("flag"), () => setFlagMode(!game.flagMode), {
  class: "square",
  "aria-label": "Flag mode",
  title: "Flag mode",
});
const text = h("div", { class: "trainer-text", tabindex: 0 });
const sentence = h("p");
const explanation = new Explanation(view, sentence);
const actions = h("div", { class: "actions" });

export const trainer = h(
  "div",
  { class: "trainer" },
  h(
    "div",
    { class: "stage" },
    h("div", { class: "hud" }, counter("mine", "Mines left", minesLeft), goal, flagSwitch),
    view.element,
    h("p", { id: "learn-keys", hidden: true }, KEYS),
  ),
  h("section", { class: "card trainer-panel" }, text, explanation.element, actions),
);

/** @param {boolean} on */
function setFlagMode(on) {
  game.flagMode = on;
  flagSwitch.ariaPressed = String(on);
}

/**
 * Call `draw` next.
 * @param {Task} next
 * @param {...HTMLElement} buttons a key presses the one that names it in `aria-keyshortcuts`
 */
export function begin(next, ...buttons) {
  task = next;
  if (actions.contains(document.activeElement)) view.focus();
  setFlagMode(false);
  explanation.show([], "");
  view.grid.ariaLabel = task.name;
  fill(text, ...task.text);
  text.scrollTo(0, 0);
  fill(actions, ...buttons);
}

/** @param {State} state */
export function draw({ cells, playable, goal: words, notes, feedback }) {
  Object.assign(game, { cells, playable });
  view.draw(task.size, controls.shownCells());
  setText(minesLeft, String(task.size.mines - countFlags(cells)));
  setText(goal, words);
  explanation.element.dataset.tone = feedback?.tone ?? "";
  explanation.show(notes, feedback?.text ?? "", feedback?.steps);
}

/** @param {string} before what a screen reader hears before the feedback and the goal */
export const speak = (before = "") =>
  announce(`${before} ${sentence.textContent} ${goal.textContent}.`.trim());

addEventListener("keydown", (event) => {
  if (!trainer.isConnected || !trainer.offsetParent || event.defaultPrevented) return;
  if (event.repeat || hasModifier(event) || isTyping(event)) return;
  const key = keyOf(event);
  const named = [...actions.querySelectorAll("button")].find(
    (one) => !one.hidden && one.getAttribute("aria-keyshortcuts")?.toLowerCase() === key,
  );
  const scrollsText = event.target instanceof Element && event.target.closest(".trainer-text, p");
  if (named) named.click();
  else if (key.startsWith("arrow") && !scrollsText) view.focus();
  else return;
  event.preventDefault();
});
