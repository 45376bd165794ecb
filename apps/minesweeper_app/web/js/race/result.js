/** The end of a match, and what its players and spectators can do next. */

/** @import { Match } from "../api/types.js" */
/** @import { Panel } from "./panel.js" */
import { reportOpponentButton } from "../moderation/report.js";
import { followRacersButton } from "../players/following.js";
import { reload } from "../router.js";
import { button } from "../ui/widgets.js";
import { outcomeOf, ratingText } from "./format.js";
import { hasEnded, opponentsOf, ownSeat, rematchOffered } from "./match.js";
import { linkButton } from "./panel.js";
import { actOnMatch, matchAddress } from "./routes.js";
import { findOpponent } from "./search.js";

/**
 * @param {Match} match
 * @param {AbortSignal} signal
 */
async function rematch({ id }, signal) {
  try {
    location.hash = matchAddress((await actOnMatch(id, "rematch", { signal })).id);
  } catch (error) {
    const next = /** @type {{body?: {match?: Match}}} */ (error).body?.match;
    if (!next?.starts_at || next.id === id) throw error;
    // This result was out of date.
    reload();
    throw new Error(`The rematch ${hasEnded(next) ? "was played" : "has begun"} without you.`, {
      cause: error,
    });
  }
}

/**
 * @param {Panel} panel
 * @param {Match} match a finished one
 * @param {AbortSignal} signal
 * @param {number} [uncounted] the player's moves that came after the end
 */
export function drawResult(panel, match, signal, uncounted = 0) {
  const { title, text, won } = outcomeOf(match);
  const { id, next_id, next_started, rated, difficulty } = match;
  const seated = Boolean(ownSeat(match));
  const primary = { class: "primary" };
  const label = next_id ? "Join the rematch" : rated ? "Unrated rematch" : "Rematch";
  const late =
    uncounted > 0 &&
    `Your last ${uncounted > 1 ? `${uncounted} clicks` : "click"} did not reach the server in time, and did not count.`;
  const sequel = rematchOffered(match) ? "A rematch is offered." : next_id && "A rematch followed.";
  const watch = next_started ? "See the rematch" : "Watch the rematch";
  const mayAsk = seated && !next_started;
  panel.draw({
    title,
    text: [text, late, ratingText(match), sequel].filter(Boolean).join(" "),
    won,
    actions: [
      seated && rated && button("New opponent", () => findOpponent(difficulty, signal), primary),
      mayAsk && button(label, () => rematch(match, signal), rated ? {} : primary),
      !mayAsk && next_id && linkButton(watch, matchAddress(next_id), seated ? "" : "primary"),
      linkButton("Replays", matchAddress(id, { view: "replays" })),
      followRacersButton(opponentsOf(match), signal),
      seated && reportOpponentButton(opponentsOf(match), id, signal),
    ],
  });
}
