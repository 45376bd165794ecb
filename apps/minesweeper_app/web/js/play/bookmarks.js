/** Which game to show after a reload, in a duplicated tab and on the next visit. */

/** @import { Bookmark } from "./saved-games.js" */
import { deviceStore, tabStore } from "../storage.js";
import { isAbandoned } from "./abandoned.js";
import { hasUnanswered, recordName, readSaved } from "./saved-games.js";
import { chosenSetup } from "./setup.js";

/**
 * A reload keeps the result of a finished game, where a new visit begins with the next.
 * @param {Bookmark | null} current
 * @param {Bookmark | null} next
 */
export function saveBookmarks(current, next) {
  tabStore.write("game", current);
  tabStore.write("next", next);
  deviceStore.write("game", next ?? current);
}

/** @returns {Bookmark | null} */
export function lastBookmark() {
  const bookmark = tabStore.read("game") ?? deviceStore.read("game");
  return bookmark?.setup?.rows > 0 && !isAbandoned(bookmark.id) ? bookmark : null;
}

/** @returns {{bookmark: Bookmark, own: boolean}} */
export function gameToShow() {
  const bookmark = lastBookmark() ?? { setup: chosenSetup() };
  const saved = readSaved(recordName(bookmark));
  const fresh = { bookmark: { setup: bookmark.setup }, own: true };
  if (!saved) return bookmark.id || hasUnanswered(bookmark) ? { bookmark, own: true } : fresh;
  // Unanswered moves are taken over even from an open tab, which may in truth have been killed.
  const own = !saved.open || hasUnanswered(saved);
  // A blank board is never shared: each tab deals its own.
  if (!own && (saved.untouched || !saved.id)) return fresh;
  return { bookmark: { ...bookmark, untouched: saved.untouched }, own };
}

/** @returns {Bookmark} the game that was dealt in advance before a reload, or else a new one */
export function nextGameBookmark() {
  const next = tabStore.read("next");
  const saved = next && readSaved(recordName(next));
  const free = !saved || (!saved.open && saved.untouched && !hasUnanswered(saved));
  return next?.id && next.untouched && free ? next : { setup: chosenSetup() };
}
