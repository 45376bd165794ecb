/** Waiting for a stranger to duel. */

/** @import { MatchFeed } from "./feed.js" */
import { BACKGROUND, pause, whileBusy } from "../api/retry.js";
import { notify } from "../ui/notices.js";
import { ownSeat } from "./match.js";
import { actOnMatch, isOnScreen, matchAddress, quickMatch } from "./routes.js";

// The server keeps a place for three times as long.
const RENEW_MS = 10_000;
// Two who came at once may have missed each other, and at ten seconds any rating will do.
const ASK_AGAIN_AT_MS = [2000, 10_000];

/**
 * @param {string} difficulty
 * @param {AbortSignal} signal
 */
export async function findOpponent(difficulty, signal) {
  location.hash = matchAddress((await quickMatch(difficulty, { signal })).id);
}

/** @param {MatchFeed} feed */
export const isSearching = ({ match }) =>
  match.rated && match.status === "waiting" && Boolean(ownSeat(match));

/**
 * Keep the player's place for as long as they are on this match's screens, and then give it up, so
 * that no stranger is paired with someone who has gone.
 * @param {MatchFeed} feed
 * @param {AbortSignal} signal
 */
export async function keepPlace(feed, signal) {
  const { id, difficulty } = feed.match;
  /** @param {string} nextId */
  const goOn = (nextId) => location.replace(location.hash.replace(id, nextId));
  function followMove() {
    const { moved_to } = feed.match;
    if (moved_to && ownSeat(feed.match) && isOnScreen(id)) goOn(moved_to);
  }
  // Another tab can move the place, and a push can tell of our own move before its reply does.
  feed.addEventListener("change", followMove, { signal });
  followMove();

  // After a reload, the place may have less time left.
  const spareMs = Date.parse(feed.match.waits_until ?? "") - feed.now() - 2 * RENEW_MS;
  let waitMs = Math.min(untilRenewal(feed), spareMs);
  let renewedAt = performance.now();
  while (isSearching(feed)) {
    // Each timer is set on a reply. A chain of timers would be slowed to one a minute in a hidden tab.
    await pause(waitMs, signal).catch(() => {});
    if (signal.aborted || !isSearching(feed)) break;
    // Never aborted or retried: one that arrived after we had left would begin a new search.
    const renewed = await quickMatch(difficulty, { maxAttempts: 1 }).catch(() => null);
    if (renewed && renewed.id !== id) {
      // We were paired in another's place, or ours had lapsed.
      if (isOnScreen(renewed.id)) return;
      return signal.aborted && !isOnScreen(id) ? leaveQueue(renewed.id) : goOn(renewed.id);
    }
    if (renewed) {
      feed.accept(renewed);
      renewedAt = performance.now();
    }
    waitMs = renewed ? untilRenewal(feed) : untilRetry(performance.now() - renewedAt);
  }
  if (isSearching(feed) && !isOnScreen(id)) await leaveQueue(id);
}

/**
 * Soon while the place may still be ours. Once it has lapsed there is no hurry, and a site at its
 * daily limit refuses for hours.
 * @param {number} sinceRenewalMs
 */
const untilRetry = (sinceRenewalMs) =>
  sinceRenewalMs < 3 * RENEW_MS ? RENEW_MS / 5 : whileBusy(BACKGROUND, sinceRenewalMs).maxGapMs;

/** @param {MatchFeed} feed */
function untilRenewal(feed) {
  const waitedMs = feed.now() - Date.parse(feed.match.created_at);
  const early = ASK_AGAIN_AT_MS.find((atMs) => waitedMs < atMs);
  return early ? early - waitedMs : RENEW_MS;
}

/** @param {string} id */
async function leaveQueue(id) {
  // If this fails, the place lapses by itself.
  const left = await actOnMatch(id, "leave", { maxAttempts: 1 }).catch(() => null);
  if (left?.status !== "countdown") return notify("You are no longer looking for an opponent.");
  location.hash = matchAddress(id);
  notify("An opponent arrived just as you left, so the duel is on.");
}
