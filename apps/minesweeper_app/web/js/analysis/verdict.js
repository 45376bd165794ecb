/** The sentence in a result that says whether a loss was forced. Nothing waits for it. */

/** @import { BoardView } from "../board/view.js" */
import { byId, h, setText } from "../ui/dom.js";
import { safestCell } from "./annotations.js";
import { Explanation } from "./explanation.js";
import { getAnalysis } from "./routes.js";

/**
 * @param {string} id of a finished game
 * @param {BoardView} view which shows it
 * @param {AbortSignal} signal aborted when the result goes
 */
export function verdictLine(id, view, signal) {
  const element = h("p", { class: "verdict", "aria-busy": "true" }, "Analysing…");
  const verdict = new Explanation(view, element, { signal });
  getAnalysis(id, { signal, maxAttempts: 3 })
    .then(({ safest, explanation, steps }) => {
      signal.throwIfAborted();
      verdict.show(safestCell(safest), explanation, steps);
      byId("announcer").append(h("p", {}, element.textContent));
    })
    .catch(() => setText(element, "No analysis just now. The replay will have it."))
    .finally(() => element.removeAttribute("aria-busy"));
  return verdict.element;
}
