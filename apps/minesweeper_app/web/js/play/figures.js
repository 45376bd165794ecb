/** A finished game's figures, by their labels. */

/** @import { Result } from "../api/types.js" */
import { duration, percent, rate } from "../ui/format.js";

/** @type {(won: boolean, result: Result) => Record<string, string>} */
export const figuresOf = (won, result) => ({
  Time: duration(result.time_ms),
  // The speed and the efficiency of a lost game count only the part that was solved.
  ...(won
    ? { "3BV": String(result.bbbv) }
    : { "3BV solved": `${result.bbbv_solved} of ${result.bbbv}` }),
  "3BV/s": rate(result.bbbv_per_s),
  Efficiency: percent(result.efficiency),
});
