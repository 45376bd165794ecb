/** A finished game's figures, by their labels. */

/** @import { Result } from "../api/types.js" */
import { counted, duration, percent, rate } from "../ui/format.js";

/** @type {(result: Result) => Record<string, string>} */
export const figuresOf = (result) => ({
  Time: duration(result.time_ms),
  // The speed and the efficiency count only the part that the player solved.
  ...(result.bbbv_solved === result.bbbv
    ? { "3BV": String(result.bbbv) }
    : { "3BV solved": `${result.bbbv_solved} of ${result.bbbv}` }),
  "3BV/s": rate(result.bbbv_per_s),
  Efficiency: percent(result.efficiency),
  ...estimateOf(result),
});

/**
 * @param {Pick<Result, "estimated_ms">} result
 * @returns {Record<string, string>}
 */
export const estimateOf = ({ estimated_ms }) =>
  estimated_ms === null ? {} : { "Est. time": duration(estimated_ms) };

/** @param {Pick<Result, "clicks">} result */
export function describeClicks({ clicks: { reveals, flags, chords, wasted } }) {
  const kinds = [counted(reveals, "reveal"), counted(flags, "flag"), counted(chords, "chord")];
  // A line must not break between a number and its word.
  return `Clicks: ${kinds.join(", ")}; ${wasted} wasted.`.replace(/(\d) /g, "$1\u00a0");
}
