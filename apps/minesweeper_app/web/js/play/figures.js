/** A finished game's figures, by their labels. */

/** @import { Result } from "../api/types.js" */
import { duration, percent, rate } from "../ui/format.js";

/** @type {(result: Result) => Record<string, string>} */
export const figuresOf = (result) => ({
  Time: duration(result.time_ms),
  // The speed and the efficiency count only the part that the player solved.
  ...(result.bbbv_solved === result.bbbv
    ? { "3BV": String(result.bbbv) }
    : { "3BV solved": `${result.bbbv_solved} of ${result.bbbv}` }),
  "3BV/s": rate(result.bbbv_per_s),
  Efficiency: percent(result.efficiency),
});
