/** Turning what the player does into moves, on any board. */

/** @import { Action } from "../api/types.js" */
/** @import { Controls } from "../board/controls.js" */
/** @import { BoardView } from "../board/view.js" */
import { FLAG, HIDDEN, QUESTION, isOpen, neighbours } from "../board/cells.js";
import { preferences } from "../preferences.js";
import { announce } from "../ui/notices.js";
import { setMark, withMarks } from "./question-marks.js";

/**
 * @typedef {object} Playable
 * @property {string[]} cells
 * @property {string[]} [names] what its question marks are kept under
 * @property {boolean} [ended]
 * @property {boolean} playable
 * @property {boolean} flagMode
 * @property {{running: boolean}} clock
 * @property {(action: Action, index: number, at: number) => void} play
 */

/**
 * @param {BoardView} view
 * @param {() => Playable} game
 * @param {(pressing: boolean) => void} [onPress]
 * @returns {Controls & {shownCells: () => string[]}} `shownCells` adds question marks, and the flags
 *   under held fingers
 */
export function controlsFor(view, game, onPress) {
  /** @type {number[]} */
  let held = [];

  /** @param {number} index */
  const tapChords = (index) => isOpen(game().cells[index]) && preferences().clickChords;

  const takesMarks = () => preferences().questionMarks && Boolean(game().names);
  const markedCells = () => (takesMarks() ? withMarks(game()) : game().cells);

  /** @param {string} symbol */
  function toggled(symbol) {
    if (symbol === HIDDEN) return FLAG;
    if (symbol === FLAG) return takesMarks() ? QUESTION : HIDDEN;
    return symbol === QUESTION ? HIDDEN : symbol;
  }

  /** @type {ReturnType<typeof controlsFor>} */
  const controls = {
    tap(index, at) {
      if (tapChords(index)) controls.chord(index, at);
      else if (game().flagMode) controls.toggleFlag(index, at);
      // Even where it will do nothing: a wasted click counts against efficiency.
      else game().play("reveal", index, at);
    },

    toggleFlag(index, at) {
      const symbol = markedCells()[index];
      const marking = takesMarks() && game().playable;
      if (marking) setMark(game(), index, symbol === FLAG);
      if (symbol === HIDDEN) game().play("flag", index, at);
      if (symbol === FLAG) game().play("unflag", index, at);
      if (marking && symbol === FLAG) announce("Question mark.");
      if (marking && symbol === QUESTION) {
        view.draw(view.shape, controls.shownCells());
        announce("Question mark removed.");
      }
    },

    // Sent even for a cell that looks hidden, since a reply on its way may have opened it.
    chord(index, at) {
      if (game().clock.running) game().play("chord", index, at);
    },

    press(index, wide = false) {
      const pressing = index !== null && game().playable;
      const around = pressing && (wide || tapChords(index)) ? neighbours(view.shape, index) : [];
      view.mark("pressed", pressing ? [index, ...around] : []);
      onPress?.(pressing);
    },

    previewFlags(indexes) {
      held = indexes;
      view.draw(view.shape, controls.shownCells());
    },

    shownCells() {
      const cells = markedCells();
      if (!game().playable || !held.length) return cells;
      return cells.map((symbol, index) => (held.includes(index) ? toggled(symbol) : symbol));
    },
  };
  return controls;
}
