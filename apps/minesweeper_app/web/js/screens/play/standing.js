/** The part of a result that gives its ranks, or why it has none. It follows the stored game. */

/** @import { Game, Result } from "../../api/types.js" */
import { describeDailyRank } from "../../daily/place.js";
import { followGame } from "../../play/follow.js";
import { describeRanks, whyUnranked } from "../../play/ranking.js";
import { byId, fill, h } from "../../ui/dom.js";
import { notifyError } from "../../ui/notices.js";
import { checkProfile, isBanned } from "../../ui/profile.js";

/**
 * @param {Game} game
 * @param {Result} result
 * @param {AbortSignal} signal
 */
export function standingOf(game, result, signal) {
  const element = h("div", { class: "standing" });
  const couldRank = game.status === "won" && !game.practice && game.difficulty !== "custom";
  let shown = result;
  let ranking = new AbortController();

  /** @param {string} words */
  const speak = (words) => byId("announcer").append(h("p", {}, words));

  function draw() {
    ranking.abort();
    ranking = new AbortController();
    fill(element, h("p", {}, shown.ranked ? "Finding your rank…" : whyUnranked(shown)));
    if (couldRank && shown.unranked_reasons.includes("removed") !== isBanned()) checkProfile();
    if (!shown.ranked) return;
    const ranks = game.daily
      ? describeDailyRank(game.daily, ranking.signal)
      : describeRanks(game, shown.time_ms, ranking.signal);
    ranks.then(({ words, list }) => {
      fill(element, h("p", {}, words), list);
      speak(words);
    }, notifyError);
  }

  /** @param {Game} stored */
  function update({ result: now }) {
    if (!now || String(now.unranked_reasons) === String(shown.unranked_reasons)) return;
    shown = now;
    draw();
    if (!now.ranked) speak(whyUnranked(now));
  }

  signal.addEventListener("abort", () => ranking.abort());
  draw();
  if (couldRank) followGame(game.id, () => !byId("play").hidden, update, signal);
  return element;
}
