/** Offering a ranked win to race against. */

import { getLeaders, query } from "../api/routes.js";
import { fill, h } from "../ui/dom.js";
import { isOwn } from "../ui/entries.js";
import { DIFFICULTIES, boardName, duration } from "../ui/format.js";
import { messageOf } from "../ui/notices.js";
import { card, playerLabel, remark } from "../ui/widgets.js";
import { linkButton } from "./panel.js";
import { matchAddress } from "./routes.js";

/**
 * The win just above the player's own on the leaderboard's first page, or else the last there.
 * No-guess boards come first, as a race is played on one.
 * @param {string} difficulty
 * @param {AbortSignal} signal
 */
async function pickWin(difficulty, signal) {
  for (const mode of ["no_guess", "classic"]) {
    const { entries } = await getLeaders(difficulty, { mode, period: "all", cursor: null }, signal);
    const own = entries.findIndex(isOwn);
    const entry = entries.at(own < 0 ? -1 : Math.max(0, own - 1));
    if (entry) return { ...entry, mode };
  }
  return null;
}

/**
 * @param {string} difficulty
 * @param {AbortSignal} signal
 * @param {string} [matchId] of a search that goes on meanwhile
 */
export function replayOffer(difficulty, signal, matchId) {
  const offer = h("div", { class: "offer" }, remark("Looking for a replay…"));

  /** @param {Awaited<ReturnType<typeof pickWin>>} win */
  function show(win) {
    if (!win) {
      const text = `Nobody has a ranked ${DIFFICULTIES[difficulty]} win yet, so there is no replay to race.`;
      return fill(offer, remark(text));
    }
    const replay = win.game_id;
    const href = matchId ? matchAddress(matchId, { replay }) : `#/race${query({ replay })}`;
    const what = `${duration(win.time_ms)} (${boardName({ difficulty, mode: win.mode })})`;
    const meanwhile = matchId
      ? " You keep your place, and the duel takes over when it begins."
      : "";
    fill(
      offer,
      h("p", {}, playerLabel(win.player), ` won in ${what}.`),
      remark(`Play that board against the recording, for practice.${meanwhile}`),
      linkButton("Race this replay", href, matchId ? "primary" : ""),
    );
  }

  pickWin(difficulty, signal).then(show, (error) => fill(offer, remark(messageOf(error))));
  return card(matchId ? "While you wait" : "Race a replay", offer);
}
