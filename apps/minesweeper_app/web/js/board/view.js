/** The board as an ARIA grid. Drawing touches only the cells that changed, those in view first. */

/** @import { Shape } from "../api/types.js" */
/** @import { Purpose } from "./fit.js" */
import { onPreferences } from "../preferences.js";
import { h } from "../ui/dom.js";
import {
  EXPLODED,
  FLAG,
  HIDDEN,
  MINE,
  OPENING,
  QUESTION,
  WRONG_FLAG,
  indexOf,
  positionOf,
} from "./cells.js";
import { fitBoard } from "./fit.js";
import { BoardFrame } from "./frame.js";
import { attachCursorKeys } from "./keyboard.js";

/** @type {Record<string, string>} */
const WORDS = {
  [HIDDEN]: "hidden",
  [FLAG]: "flagged",
  [QUESTION]: "question mark",
  [OPENING]: "opening",
  [MINE]: "mine",
  [EXPLODED]: "exploded mine",
  [WRONG_FLAG]: "wrong flag",
  0: "empty",
  1: "1 mine nearby",
};

// About as many cells as a browser can restyle and paint in one frame.
const CELLS_A_FRAME = 800;
const LARGE_BOARD_CELLS = 2500;
// A smaller cell cannot hold a digit of 10 px.
const LEGIBLE_CELL = 9;

/** @param {string} symbol */
export const describe = (symbol) => WORDS[symbol] ?? `${symbol} mines nearby`;

/** @param {string} symbol */
const isDigit = (symbol) => symbol >= "1" && symbol <= "8";

/** @type {Set<BoardView>} */
const mounted = new Set();
onPreferences(() => mounted.forEach((view) => view.fit()));
addEventListener("resize", () => mounted.forEach((view) => view.fit()));

/**
 * A board to look at, not to play on. Put its `element` on the page, and call `draw`.
 * @param {string} label
 * @param {AbortSignal} signal aborted when the board leaves the page
 * @param {Purpose} [purpose]
 */
export function readOnlyBoard(label, signal, purpose = "overview") {
  const attributes = { class: "board", role: "grid", "aria-readonly": "true", "aria-label": label };
  const view = new BoardView(h("div", attributes), { purpose, signal });
  attachCursorKeys(view);
  return view;
}

export class BoardView {
  /** @type {Shape} */
  shape = { rows: 0, cols: 0 };
  /** @type {string[]} what each cell shows */
  cells = [];
  /** The one cell that Tab stops at. */
  cursor = 0;
  /** On a narrow screen a wide board is drawn with its rows as columns. */
  #turned = false;
  /** @type {number | null | undefined} the cell to keep in view */
  #followed;
  #centred = false;
  /** @type {number[]} shown instead, until another cell is to be followed */
  #pointedOut = [];
  #frame;
  #purpose;
  /** @type {HTMLElement[]} */
  #elements = [];
  /** @type {string[]} what each element shows, which out of view may be a few frames behind */
  #painted = [];
  #nextFrame = 0;
  /** @type {Map<EventTarget | null, number>} */
  #indexes = new Map();
  /** @type {Map<string, number[]>} */
  #marks = new Map();

  /**
   * The board fits itself to the width of its parent, and to its height where CSS limits that.
   * @param {HTMLElement} grid
   * @param {{purpose?: Purpose, signal?: AbortSignal}} [options] `signal` is aborted when the board
   *   leaves the page for good
   */
  constructor(grid, { purpose = "play", signal } = {}) {
    this.grid = grid;
    this.#purpose = purpose;
    grid.classList.toggle("overview", purpose === "overview");
    this.#frame = new BoardFrame(grid);
    this.element = this.#frame.element;
    if (signal?.aborted) return;
    // Fitting may resize the frame, which an observer must not do in its own callback.
    const observer = new ResizeObserver(() => {
      this.#showFollowed(true);
      requestAnimationFrame(() => this.fit());
    });
    observer.observe(this.element);
    mounted.add(this);
    signal?.addEventListener("abort", () => {
      observer.disconnect();
      mounted.delete(this);
    });
  }

  /**
   * @param {Shape} shape
   * @param {string[]} cells
   */
  draw({ rows, cols }, cells) {
    this.cells = cells;
    if (rows !== this.shape.rows || cols !== this.shape.cols) {
      this.shape = { rows, cols };
      this.cursor = 0;
      this.#marks.clear();
      this.#elements = [];
      [this.#followed, this.#pointedOut] = [undefined, []];
      this.fit();
      if (!this.#elements.length) this.#build();
      return;
    }
    this.#paintChanges(0);
  }

  /** Whether the rows are drawn as columns. */
  get turned() {
    return this.#turned;
  }

  fit() {
    if (!this.cells.length || !this.grid.offsetParent) return;
    const { cell, turned } = fitBoard(this.shape, this.#frame.room(), this.#purpose);
    this.grid.classList.toggle("tiny", cell < LEGIBLE_CELL);
    this.grid.style.setProperty("--cell", `${cell}px`);
    if (turned !== this.#turned || !this.#elements.length) {
      this.#turned = turned;
      this.#build();
    }
    this.#showFollowed(true);
  }

  /**
   * Scroll to this cell if it is out of view, and again whenever the board is resized or turned.
   * An exploded mine takes precedence.
   * @param {number | null | undefined} index
   * @param {boolean} [centred] in the middle, so that what lies around it is in view too
   */
  keepInView(index, centred = false) {
    if (index === this.#followed && centred === this.#centred) return;
    [this.#followed, this.#centred, this.#pointedOut] = [index, centred, []];
    // A cell that was tapped at the very edge must not slide from under the finger.
    if (this.#frame.scrolls) requestAnimationFrame(() => this.#showFollowed(false));
  }

  /**
   * Keep these cells in view until the next move, or the first if they are too far apart.
   * @param {number[]} indexes
   */
  pointOut(indexes) {
    this.#pointedOut = indexes;
    this.#showFollowed(true);
  }

  /**
   * The element of a cell, to draw on. The grid fires `rebuild` when it replaces them all.
   * @param {number} index
   */
  cellElement(index) {
    // Later, that would undo what the caller draws.
    this.#paint(index);
    return this.#elements[index];
  }

  /**
   * Give a class to these cells and to no others.
   * @param {string} name such as "pressed", "start" or "last"
   * @param {number[]} indexes
   */
  mark(name, indexes) {
    for (const index of this.#marks.get(name) ?? []) this.#elements[index]?.classList.remove(name);
    for (const index of indexes) this.#elements[index]?.classList.add(name);
    this.#marks.set(name, indexes);
  }

  /** @param {EventTarget | null} target */
  indexAt(target) {
    return this.#indexes.get(target) ?? null;
  }

  /**
   * Make a cell the one that Tab stops at.
   * @param {number} index
   */
  setCursor(index) {
    const [old, next] = [this.#elements[this.cursor], this.#elements[index]];
    this.cursor = index;
    next.tabIndex = 0;
    if (old === next) return;
    if (old === document.activeElement) next.focus();
    old.removeAttribute("tabindex");
  }

  focus() {
    this.#elements[this.cursor]?.focus();
  }

  /**
   * Move the cursor by rows and columns as they are drawn, stopping at the edges.
   * @param {number} down
   * @param {number} right
   */
  moveCursor(down, right) {
    const [row, col] = positionOf(this.shape, this.cursor);
    const [byRows, byCols] = this.#turned ? [right, down] : [down, right];
    /** @type {(value: number, count: number) => number} */
    const within = (value, count) => Math.max(0, Math.min(value, count - 1));
    const { rows, cols } = this.shape;
    this.setCursor(indexOf(this.shape, within(row + byRows, rows), within(col + byCols, cols)));
  }

  /** @param {boolean} evenIfPartly */
  #showFollowed(evenIfPartly) {
    const exploded = this.cells.indexOf(EXPLODED);
    const followed = exploded >= 0 ? exploded : (this.#followed ?? -1);
    const wanted = this.#pointedOut.length ? this.#pointedOut : [followed];
    const cells = wanted.flatMap((index) => this.#elements[index] ?? []);
    if (cells.length) this.#frame.reveal(cells, evenIfPartly, this.#centred);
    if (cells.length > 1) this.#frame.reveal([cells[0]], true, false);
    this.#frame.markEdges();
  }

  #build() {
    const hadFocus = this.indexAt(document.activeElement) !== null;
    const { rows, cols } = this.shape;
    const lines = Array.from({ length: this.#turned ? cols : rows }, () =>
      h("div", { role: "row" }),
    );
    this.#indexes.clear();
    this.#elements = this.cells.map((_, index) => {
      const element = h("div", { role: "gridcell" });
      lines[this.#drawnAt(index)[0]].append(element);
      this.#indexes.set(element, index);
      return element;
    });
    this.#painted = Array(this.cells.length).fill("");
    this.cells.forEach((_, index) => this.#paint(index));
    for (const [name, indexes] of this.#marks) {
      for (const index of indexes) this.#elements[index].classList.add(name);
    }
    this.setCursor(this.cursor);
    this.grid.style.setProperty("--across", String(this.#turned ? rows : cols));
    const large = this.#purpose !== "overview" && this.cells.length > LARGE_BOARD_CELLS;
    this.grid.classList.toggle("large", large);
    this.grid.replaceChildren(...lines);
    if (hadFocus) this.focus();
    this.grid.dispatchEvent(new Event("rebuild"));
  }

  /** @param {number} index */
  #drawnAt(index) {
    const position = positionOf(this.shape, index);
    return this.#turned ? position.reverse() : position;
  }

  /**
   * A restart or a wide opening of a large board would hold up the page for many frames. So the
   * cells in view are drawn at once, and the rest over the next frames.
   * @param {number} outOfView how many of the rest to draw now
   */
  #paintChanges(outOfView) {
    const [cells, painted] = [this.cells, this.#painted];
    const changed = [];
    for (let index = 0; index < cells.length; index++) {
      if (cells[index] !== painted[index]) changed.push(index);
    }
    if (changed.length <= CELLS_A_FRAME) return changed.forEach((index) => this.#paint(index));
    const isInView = this.#frame.cellsInView(this.#elements[0]);
    let left = outOfView;
    for (const index of changed) {
      if (isInView(this.#drawnAt(index)) || left-- > 0) this.#paint(index);
    }
    cancelAnimationFrame(this.#nextFrame);
    this.#nextFrame = requestAnimationFrame(() => this.#paintChanges(CELLS_A_FRAME));
  }

  /** @param {number} index */
  #paint(index) {
    const [element, symbol, before] = [
      this.#elements[index],
      this.cells[index],
      this.#painted[index],
    ];
    if (!element || symbol === before) return;
    this.#painted[index] = symbol;
    const [row, col] = this.#drawnAt(index);
    element.setAttribute("data-shows", symbol);
    if (isDigit(symbol) || isDigit(before)) element.textContent = isDigit(symbol) ? symbol : "";
    element.setAttribute("aria-label", `Row ${row + 1}, column ${col + 1}, ${describe(symbol)}`);
  }
}
