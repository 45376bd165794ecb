/** Each hidden cell's risk in a paused replay, from the server. */

/** @import { Analysis } from "../api/types.js" */
/** @import { Annotation } from "./annotations.js" */
/** @import { Analyse } from "./routes.js" */
import { pause } from "../api/retry.js";
import { describeRisk } from "./format.js";

// Scrubbing passes many positions, and only the one that it rests on is worth a request.
const REST_MS = 120;
const KEPT_POSITIONS = 50;

/** @typedef {(number | null)[][]} Risks */

export class Probabilities {
  /** @type {Map<number, Risks | null>} */
  #known = new Map();
  #analyse;
  #moves;

  /**
   * @param {Analyse} analyse
   * @param {Analysis} analysis
   */
  constructor(analyse, { moves }) {
    this.#analyse = analyse;
    this.#moves = moves;
  }

  /**
   * @param {number} move counted from 0
   * @param {AbortSignal} signal
   * @returns {Promise<Risks | null>} null where there are too many layouts to count
   */
  async before(move, signal) {
    let before = move;
    // Flags are no evidence, so the risks stay as they are until a cell opens.
    while (["flag", "wasted"].includes(this.#moves[before].kind)) before++;
    if (!this.#known.has(before)) {
      await pause(REST_MS, signal);
      const { risks } = await this.#analyse({ before, signal, maxAttempts: 4 });
      if (this.#known.size === KEPT_POSITIONS) this.#known.clear();
      this.#known.set(before, risks ?? null);
    }
    signal.throwIfAborted();
    return this.#known.get(before) ?? null;
  }
}

/**
 * @param {Risks} risks
 * @returns {Annotation[]}
 */
export function annotateRisks(risks) {
  const lowest = risks.flat().reduce((/** @type {number} */ a, b) => Math.min(a, b ?? 1), 1);
  return risks.flatMap((line, row) =>
    line.flatMap((risk, col) => {
      if (risk === null) return [];
      const safest = risk === lowest && risk > 0;
      const words = describeRisk(risk) + (safest ? ", the lowest" : "");
      const style = safest ? "lowest-risk" : "risk";
      return [{ at: [row, col], words, style, text: figure(risk), risk }];
    }),
  );
}

/** @param {number} risk */
function figure(risk) {
  if (risk === 0) return "✓";
  return risk === 1 ? "✕" : String(Math.min(99, Math.max(1, Math.round(risk * 100))));
}
