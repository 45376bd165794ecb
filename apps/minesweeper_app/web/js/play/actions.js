/** Turning what the player does into moves, on any board. */

/** @import { Action } from "../api/types.js" */
/** @import { Controls } from "../board/controls.js" */
/** @import { BoardView } from "../board/view.js" */
import { FLAG, HIDDEN, isOpen, neighbours } from "../board/cells.js";
import { preferences } from "../preferences.js";

/**
 * @typedef {object} Playable
 * @property {string[]} cells
 * @property {boolean} playable
 * @property {boolean} flagMode
 * @property {{running: boolean}} clock
 * @property {(action: Action, index: number, at: number) => void} play
 */

/** @type {Record<string, string>} */
const TOGGLED = { [HIDDEN]: FLAG, [FLAG]: HIDDEN };

/**
 * @param {BoardView} view
 * @param {() => Playable} game
 * @param {(pressing: boolean) => void} [onPress]
 * @returns {Controls & {shownCells: () => string[]}} `shownCells` adds the flags under held fingers
 */
export function controlsFor(view, game, onPress) {
  /** @type {number[]} */
  let held = [];

  /** @param {number} index */
  const tapChords = (index) => isOpen(game().cells[index]) && preferences().clickChords;

  /** @type {ReturnType<typeof controlsFor>} */
  const controls = {
    tap(index, at) {
      if (tapChords(index)) controls.chord(index, at);
      else if (game().flagMode) controls.toggleFlag(index, at);
      // Even where it will do nothing: a wasted click counts against efficiency.
      else game().play("reveal", index, at);
    },

    toggleFlag(index, at) {
      const symbol = game().cells[index];
      if (symbol === HIDDEN) game().play("flag", index, at);
      if (symbol === FLAG) game().play("unflag", index, at);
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
      const { cells, playable } = game();
      if (!playable || !held.length) return cells;
      return cells.map((symbol, index) => (held.includes(index) && TOGGLED[symbol]) || symbol);
    },
  };
  return controls;
}
