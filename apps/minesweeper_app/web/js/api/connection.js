/** The connection's status, as a message for the player. */

import { deviceStore } from "../storage.js";

/**
 * @typedef {object} ConnectionProblem
 * @property {"unreachable" | "trouble" | "busy" | "blocked" | "limited"} kind
 * @property {number} [until] when a rate limit ends, by `performance.now()`
 */

const MESSAGES = {
  unreachable: "No answer from the server. Trying again…",
  trouble: "The server is having trouble. Trying again…",
  busy: "The site is busy. Trying again…",
  blocked: "Something between you and the server is blocking requests. Trying again…",
  limited: "Too many requests. Trying again…",
};
// A screen reader reads each change, so the wait does not count down by the second.
const STEP_SECONDS = 5;

const events = new EventTarget();
/** @type {Map<object, ConnectionProblem>} */
const waiting = new Map();
let countdown = 0;

function changed() {
  clearTimeout(countdown);
  if (waiting.size) countdown = setTimeout(changed, 1000);
  events.dispatchEvent(new Event("change"));
}

/**
 * @param {object} request
 * @param {ConnectionProblem | null} problem null once the request is over
 */
export function reportProblem(request, problem) {
  if (problem) waiting.set(request, problem);
  else if (!waiting.delete(request)) return;
  changed();
}

function message() {
  if (!navigator.onLine) {
    return deviceStore.persistent
      ? "You are offline. Your moves are kept."
      : "You are offline. Your moves are kept while this tab stays open.";
  }
  const [problem] = waiting.values();
  if (!problem) return "";
  const seconds = ((problem.until ?? 0) - performance.now()) / 1000;
  if (seconds <= 0) return MESSAGES[problem.kind];
  const wait =
    seconds > 60
      ? `${Math.ceil(seconds / 60)} minutes`
      : `${Math.ceil(seconds / STEP_SECONDS) * STEP_SECONDS} seconds`;
  return `Too many requests. The limit ends within ${wait}.`;
}

/** @param {(message: string) => void} listener given "" when all is well */
export function watchConnection(listener) {
  const emit = () => listener(message());
  events.addEventListener("change", emit);
  emit();
}

addEventListener("online", changed);
addEventListener("offline", changed);
