/** Marks on a board's cells, each with words for a screen reader. */

/** @import { BoardView } from "../board/view.js" */
/** @import { Position } from "../api/types.js" */
import { indexOf } from "../board/cells.js";
import { setText } from "../ui/dom.js";

/**
 * @typedef {object} Annotation
 * @property {Position} at
 * @property {string} words
 * @property {string} style the cell's `data-note`
 * @property {string} [text] drawn on the cell
 * @property {number} [risk] shades the cell
 */

const SEPARATOR = "; ";

/** One set of annotations on a board. It outlasts the board's being turned. */
export class Annotations {
  /** @type {Annotation[]} */
  #notes = [];
  /** @type {HTMLElement[]} */
  #drawn = [];
  /** @type {{element: HTMLElement, text: string} | undefined} */
  #caption;
  #view;

  /**
   * @param {BoardView} view
   * @param {AbortSignal} [signal] removes them for good
   */
  constructor(view, signal) {
    this.#view = view;
    view.grid.addEventListener("rebuild", () => this.#draw(), { signal });
    signal?.addEventListener("abort", () => this.show([]));
  }

  /**
   * @param {Annotation[]} notes in place of the earlier ones
   * @param {{element: HTMLElement, text: string}} [caption] a sentence of the server's about them
   */
  show(notes, caption) {
    [this.#notes, this.#caption] = [notes, caption];
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    for (const cell of this.#drawn) {
      delete cell.dataset.note;
      delete cell.dataset.text;
      cell.style.removeProperty("--risk");
      cell.setAttribute("aria-label", labelOf(cell));
    }
    this.#drawn = this.#notes.flatMap(({ at, words, style, text = "", risk }) => {
      const cell = view.cellElement(indexOf(view.shape, ...at));
      if (!cell) return [];
      Object.assign(cell.dataset, { note: style, text });
      if (risk !== undefined) cell.style.setProperty("--risk", risk.toFixed(2));
      cell.setAttribute("aria-label", labelOf(cell) + SEPARATOR + words);
      return [cell];
    });
    if (this.#caption) setText(this.#caption.element, asDrawn(view, this.#caption.text));
  }
}

/** @param {HTMLElement} cell */
const labelOf = (cell) => (cell.getAttribute("aria-label") ?? "").split(SEPARATOR)[0];

/**
 * A board that is turned to fit has its rows as columns, and so must a sentence about it.
 * @param {BoardView} view
 * @param {string} sentence
 */
export const asDrawn = (view, sentence) =>
  view.turned ? sentence.replace(/(ow )(\d+)(, column )(\d+)/g, "$1$4$3$2") : sentence;

/** @type {(at: Position | null) => Annotation[]} */
export const safestCell = (at) => (at ? [{ at, words: "a safest cell", style: "safest" }] : []);
