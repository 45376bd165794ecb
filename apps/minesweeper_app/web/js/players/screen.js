/** A player's public page. Without an id, it is the player's own. */

/** @import { Screen } from "../router.js" */
import { refusedWith } from "../api/http.js";
import { currentSession, freshSession } from "../api/session.js";
import { reportButton } from "../moderation/report.js";
import { h } from "../ui/dom.js";
import { followingLink } from "../ui/entries.js";
import { counted, isolatedName } from "../ui/format.js";
import { card, figures, playerLabel, problemCard, remark } from "../ui/widgets.js";
import { bestTimeCards, gamesCard, ratingsCard } from "./bests.js";
import { followButton } from "./following.js";
import { progressCard } from "./progress.js";
import { getPlayer } from "./routes.js";

/** @type {Screen} */
export async function playerPage({ id: asked, parameters, signal }) {
  const id = asked || (await freshSession()).player.id;
  const player = await getPlayer(id, signal).catch((error) => {
    if (refusedWith(error, 404)) return null;
    throw error;
  });
  signal.throwIfAborted();
  // Erasure leaves nothing by which to tell the two apart.
  if (!player) {
    return [card("No such player", remark("This player has been erased, or the link is wrong."))];
  }
  // So that the address can be shared.
  if (!asked) history.replaceState(history.state, "", `#/players/${id}`);
  document.title = `${isolatedName(player)} · Minesweeper`;

  const isOwn = id === currentSession()?.player.id;
  const joined = new Date(player.created_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const header = h(
    "header",
    {},
    h("h2", {}, playerLabel(player)),
    h(
      "p",
      {},
      `Joined ${joined}.`,
      isOwn && " This is your page. Anyone with its link can see it.",
    ),
  );
  const streaks = figures({
    "Daily streak": counted(player.streak, "day"),
    "Best streak": counted(player.best_streak, "day"),
  });
  const actions = h(
    "div",
    { class: "actions" },
    isOwn ? followingLink() : await followButton(player, signal).catch(problemCard),
    reportButton(player, null, signal),
  );
  return [
    h("section", { class: "card summary" }, header, streaks, actions),
    ...bestTimeCards(player),
    await progressCard(player, isOwn, parameters, signal).catch(problemCard),
    ratingsCard(player),
    gamesCard(player, isOwn),
  ];
}
