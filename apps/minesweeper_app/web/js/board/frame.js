/** The scrolling area around a board. It marks each edge that has more cells beyond it. */

import { h, icon } from "../ui/dom.js";

const EDGES = ["top", "right", "bottom", "left"];
// The width of an edge's mark, as in css/stage.css.
const EDGE_PX = 12;

export class BoardFrame {
  #edges = EDGES.map((edge) => h("div", { class: `edge ${edge}`, hidden: true }, icon("next")));
  #scroller = h("div", { class: "scroller" });
  element = h("div", { class: "board-frame" }, this.#scroller, ...this.#edges);
  /** Whether some of the board is out of view. */
  scrolls = false;

  /** @param {HTMLElement} grid the frame takes its place on the page, if it has one */
  constructor(grid) {
    grid.replaceWith(this.element);
    this.#scroller.append(grid);
    this.#scroller.addEventListener("scroll", () => this.markEdges(), { passive: true });
  }

  /** The most that the style sheets would give a board here, found by asking for too much. */
  room() {
    this.element.classList.add("measuring");
    const { width, height } = this.element.getBoundingClientRect();
    this.element.classList.remove("measuring");
    return { width, height };
  }

  /**
   * @param {HTMLElement} corner the top left cell
   * @returns {(place: number[]) => boolean} whether the cell in this row and column can be seen
   */
  cellsInView(corner) {
    const [first, area] = [corner, this.#scroller].map((one) => one.getBoundingClientRect());
    const [top, bottom] = [area.top, area.bottom].map((y) => (y - first.top) / first.height);
    const [left, right] = [area.left, area.right].map((x) => (x - first.left) / first.width);
    return ([row, col]) => row + 1 > top && row < bottom && col + 1 > left && col < right;
  }

  markEdges() {
    const { scrollTop, scrollLeft, scrollWidth, scrollHeight, clientWidth, clientHeight } =
      this.#scroller;
    const right = scrollWidth - clientWidth - scrollLeft;
    const bottom = scrollHeight - clientHeight - scrollTop;
    const hidden = [scrollTop, right, bottom, scrollLeft].map((beyond) => beyond < 2);
    this.#edges.forEach((edge, side) => (edge.hidden = hidden[side]));
    this.scrolls = hidden.includes(false);
  }

  /**
   * Centre cells that are out of view. Unlike `scrollIntoView`, this never scrolls the page.
   * @param {HTMLElement[]} cells
   * @param {boolean} evenIfPartly also if only a part of one is out of view
   * @param {boolean} always also if they are in view
   */
  reveal(cells, evenIfPartly, always) {
    const [area, ...boxes] = [this.#scroller, ...cells].map((one) => one.getBoundingClientRect());
    const size = boxes[0].width;
    /** @type {(side: "left" | "top", length: number) => number} */
    const shift = (side, length) => {
      const offsets = boxes.map((box) => box[side] - area[side]);
      const [start, end] = [Math.min(...offsets), Math.max(...offsets) + size];
      const slack = evenIfPartly ? -EDGE_PX : size - 1;
      const visible = start >= -slack && end <= length + slack;
      return visible && !always ? 0 : (start + end - length) / 2;
    };
    this.#scroller.scrollBy(
      shift("left", this.#scroller.clientWidth),
      shift("top", this.#scroller.clientHeight),
    );
  }
}
