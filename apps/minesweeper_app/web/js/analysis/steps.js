/** Stepping through a proof, with each step's numbers and cells marked on the board. */

/** @import { Position, ProofStep } from "../api/types.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Annotation, Annotations } from "./annotations.js" */
import { indexOf } from "../board/cells.js";
import { fill, h, icon } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { asDrawn } from "./annotations.js";

/** @type {(cells: Position[], style: string, words: string, text?: string) => Annotation[]} */
const notesOn = (cells, style, words, text) => cells.map((at) => ({ at, style, words, text }));

/**
 * What earlier steps have settled stays marked, since this one rests on it.
 * @param {ProofStep[]} steps
 * @param {number} index
 */
function notesOf(steps, index) {
  const { numbers, mines, safe } = steps[index];
  return [
    ...steps
      .slice(0, index)
      .flatMap((step) => [
        ...notesOn(step.mines, "settled", "a mine, by an earlier step", "✕"),
        ...notesOn(step.safe, "settled", "safe, by an earlier step", "✓"),
      ]),
    ...notesOn(numbers, "step-number", "used in this step"),
    ...notesOn(mines, "step-mine", "a mine, by this step", "✕"),
    ...notesOn(safe, "step-safe", "safe, by this step", "✓"),
  ];
}

const MAX_SPOKEN_CELLS = 8;

/**
 * "This 1" means nothing to someone who cannot see the marks.
 * @param {ProofStep} step
 */
function placesOf({ numbers, mines, safe }) {
  return Object.entries({ Numbers: numbers, Mines: mines, Safe: safe })
    .filter(([, cells]) => cells.length)
    .map(([name, cells]) => {
      const places = cells.map(([row, col]) => `row ${row + 1}, column ${col + 1}`);
      const more = places.splice(MAX_SPOKEN_CELLS).length;
      return `${name}: ${places.join("; ")}${more ? `; and ${more} more` : ""}.`;
    })
    .join(" ");
}

export class StepViewer {
  #index = 0;
  #count = h("b");
  #text = h("span");
  #previous = button(icon("previous"), () => this.#go(this.#index - 1), { class: "square" });
  #next = button("", () => this.#go(this.#index + 1), { class: "square" });
  element = h(
    "div",
    { class: "steps", role: "group", "aria-label": "Proof" },
    h("p", { tabindex: 0 }, this.#count, " ", this.#text),
    h("div", {}, this.#previous, this.#next),
  );
  #view;
  #annotations;
  #steps;
  #close;

  /**
   * @param {BoardView} view
   * @param {Annotations} annotations
   * @param {ProofStep[]} steps
   * @param {() => void} close called on Escape, and on going past either end
   */
  constructor(view, annotations, steps, close) {
    this.#view = view;
    this.#annotations = annotations;
    this.#steps = steps;
    this.#close = close;
    this.element.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: this.#index - 1, ArrowRight: this.#index + 1, Escape: -1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.#go(to);
    });
  }

  /** Call it once `element` is on the page. */
  start() {
    this.#go(0);
    this.#next.focus();
  }

  draw() {
    const [index, steps] = [this.#index, this.#steps];
    const last = index === steps.length - 1;
    fill(this.#count, steps.length > 1 && `Step ${index + 1} of ${steps.length}.`);
    fill(this.#next, last ? "OK" : icon("next"));
    this.#next.ariaLabel = last ? "OK, close the proof" : "Next step";
    this.#previous.ariaLabel = index ? "Previous step" : "Back";
    this.#annotations.show(notesOf(steps, index), { element: this.#text, text: steps[index].text });
  }

  /** @param {number} index */
  #go(index) {
    const [view, step] = [this.#view, this.#steps[index]];
    if (!step) return this.#close();
    this.#index = index;
    this.draw();
    this.#text.parentElement?.scrollTo(0, 0);
    this.element.scrollIntoView({ block: "nearest" });
    const cells = [...step.numbers, ...step.mines, ...step.safe];
    view.pointOut(cells.map((at) => indexOf(view.shape, ...at)));
    announce(`${this.#count.textContent} ${asDrawn(view, `${step.text} ${placesOf(step)}`)}`);
  }
}
