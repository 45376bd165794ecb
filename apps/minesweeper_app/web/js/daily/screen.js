/** The Daily screen. It draws itself afresh at midnight, and when the attempt changes elsewhere. */

/** @import { Daily, Game } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { refusedWith } from "../api/http.js";
import { getGame, listGames } from "../api/routes.js";
import { isAbandoned } from "../play/abandoned.js";
import { GAMES_CHANNEL } from "../play/current.js";
import { reload } from "../router.js";
import { h } from "../ui/dom.js";
import { notifyError } from "../ui/notices.js";
import { card, problemCard, remark } from "../ui/widgets.js";
import { abandoned, earlierAttempt, outcome, underWay } from "./attempt.js";
import { countdown, timeLeft } from "./countdown.js";
import { dayName, daySpan } from "./days.js";
import { leaderboardCard } from "./leaderboard.js";
import { awaitPlace } from "./place.js";
import { getDaily, getOwnDailyPlace } from "./routes.js";
import { isStarting, startPanel } from "./start.js";
import { streakCard } from "./streak.js";

function refresh() {
  if (!isStarting()) reload();
}

/**
 * @param {Daily} today
 * @param {AbortSignal} signal
 * @returns {Promise<Game | null>} null before the attempt, and once it is abandoned
 */
async function attemptOf({ game_id: id }, signal) {
  if (!id) return null;
  return getGame(id, signal).catch((error) => {
    if (refusedWith(error, 404)) return null;
    throw error;
  });
}

/**
 * @param {Daily} today
 * @param {AbortSignal} signal
 */
function watchForChanges(today, signal) {
  const answers = new BroadcastChannel(GAMES_CHANNEL);
  answers.addEventListener("message", ({ data: { game } }) => {
    if (game?.daily && (game.result || (game.daily === today.date && !today.played))) refresh();
  });
  signal.addEventListener("abort", () => answers.close());
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
}

/** @type {Screen} */
export async function daily({ parameters, signal }) {
  const today = await getDaily(signal);
  signal.throwIfAborted();
  const left = timeLeft(today);
  watchForChanges(today, signal);
  const ownToday = getOwnDailyPlace(today.date, 2, signal);
  const [game, own, playing, leaderboard] = await Promise.all([
    attemptOf(today, signal),
    ownToday,
    listGames("playing", null, signal),
    leaderboardCard(today.date, parameters, ownToday, signal).catch(problemCard),
  ]);
  signal.throwIfAborted();
  if (game?.result?.ranked && !own.me) {
    awaitPlace(today.date, signal).then((place) => place && refresh(), notifyError);
  }

  // The server hears of an abandoned game only once that can no longer be undone.
  const marked = isAbandoned(game?.id);
  const onTick = () => (left() <= 0 || marked !== isAbandoned(game?.id)) && refresh();

  function attempt() {
    if (!today.played) return startPanel(today.date, signal);
    if (game?.result) return outcome(today, game, game.result, own);
    return game && !marked ? underWay(game) : abandoned();
  }

  const earlier = playing.games.map(
    (one) =>
      one.daily && one.daily < today.date && !isAbandoned(one.id) && earlierAttempt(one, one.daily),
  );
  const when = remark(`${dayName(today.date)} in UTC. ${daySpan(today.date)}`);
  return [
    ...earlier,
    h(
      "div",
      { class: "daily-today" },
      card("Today’s challenge", ...attempt(), when, countdown(left, onTick, signal)),
      streakCard(today),
    ),
    leaderboard,
  ];
}
