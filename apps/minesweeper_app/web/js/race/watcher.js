/** Following the tracked matches that are not on the screen. A hidden tab follows none. */

/** @import { Match } from "../api/types.js" */
/** @import { News } from "./tracked.js" */
import { refusedWith } from "../api/http.js";
import { pause } from "../api/retry.js";
import { onPlayerChange } from "../api/session.js";
import { watchOtherTabs } from "../storage.js";
import { MatchFeed } from "./feed.js";
import { getMatch, isOnScreen } from "./routes.js";
import { PREFIX, forget, newsOf, trackedIds } from "./tracked.js";

// Each takes a socket.
const MOST_AT_ONCE = 3;
const AFTER_FAILURE_MS = 30_000;

/**
 * @param {(news: {match: Match, news: News}[]) => void} show called with all the news there is
 * @param {(match: Match) => void} onForgotten
 * @returns {() => void} call it after changing what is tracked
 */
export function watchTracked(show, onForgotten) {
  /** @type {Map<string, {stop: AbortController, feed?: MatchFeed}>} */
  const watched = new Map();

  /** @param {string} id */
  async function watch(id) {
    /** @type {{stop: AbortController, feed?: MatchFeed}} */
    const entry = { stop: new AbortController() };
    const { signal } = entry.stop;
    watched.set(id, entry);
    try {
      const askedAt = performance.now();
      const match = await getMatch(id, signal);
      signal.throwIfAborted();
      entry.feed = new MatchFeed(match, askedAt, signal);
      entry.feed.addEventListener("change", refresh, { signal });
    } catch (error) {
      if (refusedWith(error, 404)) forget(id);
      else await pause(AFTER_FAILURE_MS, signal).catch(() => {});
      if (!signal.aborted) watched.delete(id);
    }
    refresh();
  }

  const isWanted = (/** @type {string} */ id) => !document.hidden && !isOnScreen(id);

  function refresh() {
    const all = trackedIds().flatMap((id) => {
      const match = watched.get(id)?.feed?.match;
      if (!match || !isWanted(id)) return [];
      const news = newsOf(match);
      if (!trackedIds().includes(id)) onForgotten(match);
      return news ? [{ match, news }] : [];
    });
    const wanted = trackedIds().filter(isWanted).slice(0, MOST_AT_ONCE);
    for (const [id, { stop }] of watched) {
      if (wanted.includes(id)) continue;
      watched.delete(id);
      stop.abort();
    }
    for (const id of wanted) if (!watched.has(id)) void watch(id);
    show(all);
  }

  addEventListener("hashchange", refresh);
  document.addEventListener("visibilitychange", refresh);
  watchOtherTabs(PREFIX, refresh);
  onPlayerChange(refresh);
  refresh();
  return refresh;
}
