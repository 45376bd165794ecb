/** Where the player was on each page of the tab's history, so that Back returns there. */

/** @import { FocusMark } from "./focus.js" */
import { randomToken } from "../api/random.js";
import { tabStore } from "../storage.js";

/**
 * @typedef {object} Position
 * @property {string} entry identifies the history entry
 * @property {number} scrollY
 * @property {FocusMark | null} focus
 * @property {Record<string, number>} lengths how many items each list showed
 */

// Browsers keep about as many history entries.
const KEPT = 50;

/** @returns {Position[]} */
const stored = () => tabStore.read("positions") ?? [];

/** @type {Position} */
let current = { entry: "", scrollY: 0, focus: null, lengths: {} };

export const currentPosition = () => current;

/** Load the position of the current history entry. */
export function loadPosition() {
  if (!history.state?.entry) history.replaceState({ entry: randomToken() }, "");
  const { entry } = history.state;
  const known = stored().find((position) => position.entry === entry);
  current = known ?? { entry, scrollY: 0, focus: null, lengths: {} };
  return { position: current, isKnown: Boolean(known) };
}

/** @param {FocusMark | null} focus */
export function savePosition(focus) {
  const others = stored().filter(({ entry }) => entry !== current.entry);
  tabStore.write("positions", [{ ...current, scrollY, focus }, ...others].slice(0, KEPT));
}

// A list is loaded after the browser would have scrolled it.
history.scrollRestoration = "manual";
