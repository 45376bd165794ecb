/** Which game is on the board: dealing the next, leaving the last, following other tabs. */

/** @import { Game } from "../api/types.js" */
/** @import { Bookmark } from "./saved-games.js" */
/** @import { Setup } from "./setup.js" */
import { ApiError } from "../api/http.js";
import { onPlayerChange } from "../api/session.js";
import { messageOf, notify, notifyWhile, recheckNotice } from "../ui/notices.js";
import { isAbandoned, markAbandoned, unmarkAbandoned, watchAbandoned } from "./abandoned.js";
import { nextGameBookmark, gameToShow, lastBookmark, saveBookmarks } from "./bookmarks.js";
import { cleanUpAfterClosedTabs } from "./cleanup.js";
import { notifyLeft } from "./leaving.js";
import { LiveGame } from "./live-game.js";
import { chosenSetup, isSameSetup, rememberSetup, setupOf } from "./setup.js";

// A restart abandons a false start. A game of this many moves is kept.
const LONG_GAME_MOVES = 20;

/** Events: `change` and `answered`, as the current game has them. */
export const events = new EventTarget();
/** Every answered move is posted here, as `{game}`. */
export const GAMES_CHANNEL = "minesweeper.games";
const otherTabs = new BroadcastChannel(GAMES_CHANNEL);

/** @type {LiveGame | null} */
let current = null;
/** @type {LiveGame | null} dealt as soon as a game ends, so that the next has no wait */
let next = null;

export function currentGame() {
  if (current) return current;
  const { bookmark, own } = gameToShow();
  const following = nextGameBookmark();
  const live = open(bookmark, own);
  if (following.id) next = open(following);
  return show(live);
}

/** Another game of the kind that the player chose last. */
export const restart = () => replace(chosenSetup(), true);

/** @param {Setup} setup */
export const deal = (setup) => replace(setup, isSameSetup(shownGame()?.setup ?? setup, setup));

/**
 * @param {Game} game
 * @param {number} [lastCell] to bring into view
 */
export const resume = (game, lastCell) => returnTo({ setup: setupOf(game), id: game.id, lastCell });

/**
 * Play a game whose clock is running, without waiting to load it again.
 * @param {Game} game as the server has just sent it
 */
export function begin(game) {
  resume(game);
  const live = currentGame();
  // As if it had been asked for just now, so that no move's `t_ms` is ahead of the server's clock.
  live.accept(game, performance.now());
  live.warm();
}

/** Wake the function that takes moves, for a game that is about to begin. */
export function warm() {
  currentGame().warm();
  next?.warm();
}

/**
 * Abandon a game from a list, with a notice that offers to undo it.
 * @param {Game} game
 * @param {() => void} onUndo
 */
export function abandon(game, onUndo) {
  const live = lastBookmark()?.id === game.id || current?.id === game.id ? currentGame() : null;
  const bookmark = live?.bookmark;
  markAbandoned(game.id, Math.max(game.moves_count, live?.movesSeen ?? 0));
  if (live) void switchTo(open({ setup: chosenSetup() }));
  const undo = () => {
    unmarkAbandoned(game.id);
    if (bookmark && !current?.movesSeen) returnTo(bookmark);
    onUndo();
  };
  notifyWhile(() => isAbandoned(game.id), "Game abandoned.", undo);
}

/** @param {string} text about the position on the board */
export function notifyUntilMove(text) {
  const live = currentGame();
  const { movesSeen } = live;
  notifyWhile(() => live === current && live.movesSeen === movesSeen, text);
}

/** @param {boolean} on */
export function setFlagMode(on) {
  currentGame().flagMode = on;
  changed();
}

/** The game that the play screen shows or would show, unless that would have to be dealt. */
const shownGame = () => (current || lastBookmark()?.id ? currentGame() : null);

/**
 * @param {Setup} setup
 * @param {boolean} isRestart
 */
function replace(setup, isRestart) {
  const left = shownGame();
  if (left && isSameSetup(left.setup, setup) && left.rewind()) return;
  if (isRestart && left?.id && isFalseStart(left)) markAbandoned(left.id, left.movesSeen);
  const ready = next?.owned && !next.movesSeen && isSameSetup(next.setup, setup) ? next : null;
  leaveFor(ready ?? open({ setup }));
}

/** @param {LiveGame} live never a daily challenge, which has no second attempt */
const isFalseStart = ({ owned, playable, game, movesSeen }) =>
  owned && playable && !game?.daily && movesSeen > 0 && movesSeen < LONG_GAME_MOVES;

/** @param {Bookmark} bookmark */
function returnTo(bookmark) {
  if (bookmark.id) unmarkAbandoned(bookmark.id);
  const shown = shownGame();
  if (shown?.id && shown.id === bookmark.id) shown.warm(true);
  else leaveFor(open(bookmark));
}

/**
 * Switch games, and say what became of the last one.
 * @param {LiveGame} live
 */
function leaveFor(live) {
  const left = current;
  const answered = switchTo(live);
  if (!left || left.game?.result) return;
  // A slip on Undo must not take a daily challenge off the board.
  const undo = live.setup.daily ? undefined : () => returnTo(left.bookmark);
  void notifyLeft(left, answered, () => left.id !== current?.id, undo);
}

/**
 * @param {LiveGame} live
 * @returns {Promise<void>} once the server has answered the moves of the game that is left
 */
async function switchTo(live) {
  const [left, unused] = [current, next === live ? null : next];
  next = null;
  show(live);
  if (unused) void discard(unused);
  if (left) await discard(left);
}

/** @param {LiveGame} live deleted if nobody has made a move in it */
async function discard(live) {
  const owned = await live.leave();
  if (owned && live.game && !live.game.daily && !live.movesSeen) markAbandoned(live.game.id, 0);
}

/** @param {LiveGame} live */
function show(live) {
  current = live;
  if (!live.setup.practice && !live.setup.daily) rememberSetup(live.setup);
  changed();
  return live;
}

function changed() {
  saveBookmarks(current?.bookmark ?? null, next?.bookmark ?? null);
  recheckNotice();
  events.dispatchEvent(new Event("change"));
}

/**
 * @param {Bookmark} bookmark
 * @param {boolean} [own]
 */
function open(bookmark, own) {
  const live = new LiveGame(bookmark, own);
  let finished = false;
  live.addEventListener("change", () => {
    if (live === current && live.game?.result && !finished) {
      finished = true;
      next ??= open({ setup: chosenSetup() });
    }
    if (live === current || live === next) changed();
  });
  live.addEventListener("answered", () => {
    otherTabs.postMessage({ game: live.game });
    if (live === current) events.dispatchEvent(new Event("answered"));
  });
  live.addEventListener("taken", () => {
    // Later, since the loss may come to light in the middle of a move or of a switch of games.
    queueMicrotask(() => onTakenOver(live));
  });
  live.addEventListener("failed", (event) => {
    if (live === next) dropNext();
    if (live === current) recover(live, /** @type {CustomEvent} */ (event).detail);
  });
  return live;
}

function dropNext() {
  next?.suspend();
  next = null;
  changed();
}

/** @param {LiveGame} live which another tab has taken over */
function onTakenOver(live) {
  if (live === next) dropNext();
  if (live !== current || live.owned) return;
  if (live.movesSeen || live.loading) {
    return notifyWhile(
      () => live === current && !live.owned,
      "This game is now being played in another tab. A move here brings it back.",
    );
  }
  if (live.lastCell !== undefined) notify("Your game went on in another tab. Here is a new one.");
  dealInstead(live);
}

/** @param {LiveGame} live */
function dealInstead(live) {
  live.suspend();
  show(open({ setup: chosenSetup() }));
}

/**
 * @param {LiveGame} live
 * @param {unknown} error
 */
function recover(live, error) {
  const code = error instanceof ApiError ? error.code : undefined;
  if (code === "not_found") {
    notify("That game has expired or was abandoned. Here is a new one.");
    dealInstead(live);
  } else if (code === "deal_failed") {
    notifyUntilMove("No board without guesses was found for that first click. Try another cell.");
  } else if (code === "move_limit") {
    notifyUntilMove("This game has had all the moves that a game may hold. Start a new one.");
  } else {
    notify(messageOf(error));
    if (code === "invalid_request" && !live.game && live.setup.difficulty === "custom") {
      rememberSetup(null);
      dealInstead(live);
    }
  }
}

otherTabs.addEventListener("message", ({ data: { game } }) => {
  if (!game || !current || game.id !== current.id) return;
  const finished = game.result && !current.game?.result;
  current.accept(game, performance.now());
  if (finished) notifyUntilMove("This game was finished in another tab.");
});

watchAbandoned(() => {
  recheckNotice();
  const left = current;
  if (!left || !isAbandoned(left.id)) return;
  void switchTo(open({ setup: chosenSetup() }));
  if (!left.movesSeen) return;
  notifyWhile(
    () => isAbandoned(left.id),
    "That game was abandoned in another tab. Here is a new one.",
    () => returnTo(left.bookmark),
  );
});

// The game may have moved on elsewhere while this tab was out of sight.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) current?.warm(true);
});

onPlayerChange(() => {
  [current, next] = [null, null];
  saveBookmarks(null, null);
  cleanUpAfterClosedTabs();
});

// After the first screen has claimed its own game.
setTimeout(cleanUpAfterClosedTabs);
