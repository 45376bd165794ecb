/** A sentence about a board with its marks, and a way to step through its proof. */

/** @import { ProofStep } from "../api/types.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Annotation } from "./annotations.js" */
/** @import { StepViewer } from "./steps.js" */
import { indexOf } from "../board/cells.js";
import { h } from "../ui/dom.js";
import { loadStyles } from "../ui/styles.js";
import { button } from "../ui/widgets.js";
import { Annotations } from "./annotations.js";

async function loadViewer() {
  const [module] = await Promise.all([import("./steps.js"), loadStyles(["css/steps.css"])]).catch(
    (cause) => {
      throw new Error("The steps could not be loaded. Check your connection.", { cause });
    },
  );
  return module.StepViewer;
}

export class Explanation {
  #why = button("Why?", () => this.explain(), { hidden: true });
  /** @type {{notes: Annotation[], text: string, steps: ProofStep[]}} */
  #shown = { notes: [], text: "", steps: [] };
  /** @type {StepViewer | undefined} */
  #viewer;
  #view;
  #sentence;
  #annotations;
  #prepare;

  /**
   * @param {BoardView} view
   * @param {HTMLElement} sentence `element` takes its place on the page, if it has one
   * @param {{signal?: AbortSignal, prepare?: () => void}} [options] `prepare` brings the board to
   *   the position that the steps are about
   */
  constructor(view, sentence, { signal, prepare } = {}) {
    this.#view = view;
    this.#sentence = sentence;
    this.#prepare = prepare;
    this.#annotations = new Annotations(view, signal);
    this.element = h("div", { class: "explanation" });
    sentence.replaceWith(this.element);
    this.element.append(sentence, this.#why);
    signal?.addEventListener("abort", () => this.show([], this.#shown.text));
  }

  /**
   * The same `steps` again leave the viewer at its step.
   * @param {Annotation[]} notes
   * @param {string} text
   * @param {ProofStep[]} [steps]
   */
  show(notes, text, steps = []) {
    if (steps !== this.#shown.steps) this.#removeViewer();
    this.#shown = { notes, text, steps };
    this.#draw();
  }

  async explain() {
    const Viewer = await loadViewer();
    this.#prepare?.();
    if (!this.#shown.steps.length) return;
    this.#removeViewer();
    this.#viewer = new Viewer(this.#view, this.#annotations, this.#shown.steps, () => {
      this.#removeViewer();
      this.#draw();
      this.#view.pointOut(this.#shown.notes.map(({ at }) => indexOf(this.#view.shape, ...at)));
      this.#why.focus();
    });
    this.element.append(this.#viewer.element);
    this.#viewer.start();
  }

  #removeViewer() {
    if (this.#viewer?.element.contains(document.activeElement)) this.#view.focus();
    this.#viewer?.element.remove();
    this.#viewer = undefined;
  }

  #draw() {
    const { notes, text, steps } = this.#shown;
    this.#why.hidden = !steps.length;
    if (this.#viewer) this.#viewer.draw();
    else this.#annotations.show(notes, { element: this.#sentence, text });
  }
}
