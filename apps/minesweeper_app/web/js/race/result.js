/** The end of a match, and what its players and spectators can do next. */

/** @import { Match } from "../api/types.js" */
/** @import { Panel } from "./panel.js" */
import { reportOpponentButton } from "../moderation/report.js";
import { button } from "../ui/widgets.js";
import { outcomeOf, ratingText } from "./format.js";
import { opponentsOf, ownSeat } from "./match.js";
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
    // It began without us, and can be watched.
    const next = /** @type {{body?: {match?: Match}}} */ (error).body?.match;
    if (next && next.id !== id) location.hash = matchAddress(next.id);
    throw error;
  }
}

/**
 * @param {Panel} panel
 * @param {Match} match a finished one
 * @param {AbortSignal} signal
 */
export function drawResult(panel, match, signal) {
  const { title, text, won } = outcomeOf(match);
  const { id, next_id, rated, difficulty } = match;
  const seated = Boolean(ownSeat(match));
  const primary = { class: "primary" };
  const label = next_id ? "Join the rematch" : rated ? "Unrated rematch" : "Rematch";
  panel.draw({
    title,
    text: [text, ratingText(match), next_id && "A rematch was offered."].filter(Boolean).join(" "),
    won,
    actions: [
      seated && rated && button("New opponent", () => findOpponent(difficulty, signal), primary),
      seated && button(label, () => rematch(match, signal), rated ? {} : primary),
      !seated && next_id && linkButton("Watch the rematch", matchAddress(next_id), "primary"),
      linkButton("Replays", matchAddress(id, { view: "replays" })),
      seated && reportOpponentButton(opponentsOf(match), id, signal),
    ],
  });
}
