/** Formatting risks and kinds of move. */

/** @import { RatedMove } from "../api/types.js" */
import { percent } from "../ui/format.js";

/**
 * The kinds that a replay marks, and jumps between.
 * @type {Record<string, string>}
 */
export const RISKY_KINDS = {
  forced_guess: "Forced guess",
  needless_guess: "Needless guess",
  mistake: "Mistake",
};

/** @type {Record<string, string>} */
const OTHER_KINDS = {
  first: "the first click",
  safe: "certainly safe",
  flag: "a flag",
  wasted: "a wasted click",
  unknown: "too many possible layouts to count",
};

/**
 * Never 0% or 100% for what is not certain.
 * @param {number} value
 */
export function chance(value) {
  if (value > 0 && value < 0.01) return "under 1%";
  return value > 0.99 && value < 1 ? "over 99%" : percent(value);
}

/** @param {number} risk */
export function describeRisk(risk) {
  if (risk === 0) return "certainly safe";
  return risk === 1 ? "certainly a mine" : `${chance(risk)} risk`;
}

/** @param {RatedMove} move */
export function describeMove({ kind, risk, best_risk: best }) {
  if (!RISKY_KINDS[kind] || risk === null || best === null) return OTHER_KINDS[kind] ?? kind;
  const what = `a ${RISKY_KINDS[kind].toLowerCase()}, ${describeRisk(risk)}`;
  if (best === risk) return `${what}; nothing was safer`;
  return `${what}; ${best ? `the lowest was ${chance(best)}` : "another cell was safe"}`;
}
