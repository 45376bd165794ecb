/** When a request is sent again. Every request that we make is safe to repeat. */

/**
 * @typedef {object} RetryPolicy
 * @property {number} slowMs how long the first attempt may go unanswered before a second joins it
 * @property {number} maxGapMs the longest wait between later ones, unless the server asks for more
 * @property {boolean} [untilApiAnswers] retry every refusal that is not the API's own
 */

/** @type {RetryPolicy} */
export const BACKGROUND = { slowMs: 8000, maxGapMs: 4000 };

/**
 * For requests that a game waits on, while its clock may be running.
 * @type {RetryPolicy}
 */
export const INTERACTIVE = { slowMs: 1500, maxGapMs: 1200, untilApiAnswers: true };

const MAX_BUSY_GAP_MS = 30_000;
const MIN_SLOW_MS = 600;
const SLOW_ROUND_TRIPS = 3;
const SAMPLES = 9;

/** @type {number[]} */
const roundTrips = [];

/** @param {number} ms */
export function recordRoundTrip(ms) {
  roundTrips.push(ms);
  if (roundTrips.length > SAMPLES) roundTrips.shift();
}

/**
 * Moves go by the median round trip, since one slow request says little of the next.
 * @returns {RetryPolicy}
 */
export function policyForMoves() {
  const median = roundTrips.toSorted((a, b) => a - b)[Math.floor(roundTrips.length / 2)];
  const slowMs = Math.max(MIN_SLOW_MS, SLOW_ROUND_TRIPS * (median ?? Infinity));
  return { ...INTERACTIVE, slowMs: Math.min(slowMs, INTERACTIVE.slowMs) };
}

/**
 * A burst of 429s passes in a moment, but a site at its daily limit sends them for hours.
 * @param {RetryPolicy} policy
 * @param {number} waitedMs since the request was first sent
 * @returns {RetryPolicy}
 */
export const whileBusy = (policy, waitedMs) => ({
  ...policy,
  maxGapMs: Math.min(Math.max(policy.maxGapMs, waitedMs / 2), MAX_BUSY_GAP_MS),
});

/**
 * The first retry goes at once, since the player's clock may be running.
 * @param {number} failures
 * @param {RetryPolicy} policy
 */
export const backoffMs = (failures, { maxGapMs }) =>
  failures && Math.min(100 * 2 ** failures, maxGapMs) * (1 - Math.random() / 2);

/**
 * Wait, but no longer than until the network comes back.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 */
export async function pause(ms, signal) {
  const over = new AbortController();
  const elapsed = new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { signal: over.signal });
  });
  await abortable(elapsed, signal).finally(() => over.abort());
}

/**
 * Stop waiting for work that others share, and that therefore goes on.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function abortable(work, signal) {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
