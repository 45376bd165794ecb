/** The screens under `#/race`. A match's screen changes as the match does. */

/** @import { Replay } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { refusedWith } from "../api/http.js";
import { fill, h } from "../ui/dom.js";
import { keepingFocus } from "../ui/focus.js";
import { notify, notifyError } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { track } from "./alerts.js";
import { challengeScreen } from "./challenge.js";
import { computerScreen } from "./computer.js";
import { MatchFeed } from "./feed.js";
import { raceHome } from "./home.js";
import { lobbyView } from "./lobby.js";
import { ownSeat } from "./match.js";
import { Panel, linkButton } from "./panel.js";
import { playerView } from "./player-view.js";
import { loadWin, winRaceView, winScreen } from "./replay-win.js";
import { replaysView } from "./replays.js";
import { getMatch, homeAddress, isOnScreen, matchAddress } from "./routes.js";
import { findOpponent, isSearching, keepPlace } from "./search.js";
import { searchView } from "./search-view.js";
import { spectatorView } from "./spectator-view.js";

/** @typedef {(feed: MatchFeed, signal: AbortSignal) => HTMLElement} View */

/** @type {View} */
function cancelledView({ match }, signal) {
  const panel = new Panel();
  const { rated, difficulty, previous_id } = match;
  const again = () => findOpponent(difficulty, signal);
  panel.draw({
    title: rated
      ? "This search has ended"
      : `This ${previous_id ? "rematch" : "race"} was cancelled`,
    text: rated
      ? "It was stopped, or its page was closed, asleep, offline or refused by a busy site for half a minute."
      : "Its host cancelled it, or nobody started it within an hour.",
    actions: [
      rated && button("Find an opponent", again, { class: "primary" }),
      previous_id && linkButton("Back to the result", matchAddress(previous_id), "primary"),
      linkButton("Back to Race", homeAddress(difficulty)),
    ],
  });
  return panel.element;
}

/** @type {View} */
function unpairedView() {
  const panel = new Panel();
  const text = "It takes no invitation. You can watch it here once it begins.";
  panel.draw({ title: "This rated duel is waiting for a stranger", text });
  return panel.element;
}

/**
 * @param {MatchFeed} feed
 * @param {Replay | null} replay to race while waiting for an opponent
 * @param {boolean} asSpectator asked for by a player who is out
 * @param {AbortSignal} signal
 */
function follow(feed, replay, asSpectator, signal) {
  const root = h("div", { class: "race" });
  /** @type {View | null} */
  const practiceView =
    replay && ((_, until) => winRaceView(replay, until, matchAddress(feed.match.id)));
  /** @type {View | undefined} */
  let shown;
  let visit = new AbortController();

  /** @returns {View} */
  function viewNow() {
    const { status, rated } = feed.match;
    const own = ownSeat(feed.match);
    if (status === "cancelled") return cancelledView;
    if (isSearching(feed)) return practiceView ?? searchView;
    if (status === "waiting") return rated ? unpairedView : lobbyView;
    return own && (own.state === "playing" || !asSpectator) ? playerView : spectatorView;
  }

  function draw() {
    // In a hidden tab, the title is all that can tell of the start.
    const { status } = feed.match;
    const prefix =
      status === "countdown" ? "Starting! " : status === "playing" ? "Under way: " : "";
    document.title = `${prefix}Race · Minesweeper`;
    track(feed.match);
    const view = viewNow();
    if (view === shown) return;
    shown = view;
    // The old view goes first, since the new one may take its board.
    keepingFocus(root, () => {
      visit.abort();
      visit = new AbortController();
      fill(root, view(feed, AbortSignal.any([signal, visit.signal])));
    });
  }

  function remind() {
    const { match } = feed;
    if (isOnScreen(match.id) || match.status !== "waiting" || match.rated || !ownSeat(match))
      return;
    notify("You keep your seat, and will be told here when the race begins.");
  }

  feed.addEventListener("change", draw, { signal });
  signal.addEventListener("abort", remind);
  draw();
  return root;
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function explain(error) {
  if (!refusedWith(error, 404)) throw error;
  throw new Error("There is no such race. The link may be cut short, or over 90 days old.");
}

/** The races against a recording, by the parameter that asks for each. */
const RECORDINGS = { replay: winScreen, computer: computerScreen, challenge: challengeScreen };

/** @type {Screen} */
export async function race({ id, parameters, signal }) {
  signal.throwIfAborted();
  if (!id) {
    const load = Object.entries(RECORDINGS).find(([name]) => parameters.has(name))?.[1];
    return load ? [await load(parameters, signal)] : raceHome(parameters, signal);
  }

  const replayId = parameters.get("replay");
  // Without its replay, the search still goes on.
  const replay = replayId ? await loadWin(replayId, signal).catch(notifyError) : null;
  const askedAt = performance.now();
  const match = await getMatch(id, signal).catch(explain);
  signal.throwIfAborted();
  const view = parameters.get("view");
  if (view === "replays" && match.result) return [await replaysView(match, signal)];
  const feed = new MatchFeed(match, askedAt, signal);
  void keepPlace(feed, signal);
  return [follow(feed, replay ?? null, view === "boards", signal)];
}
