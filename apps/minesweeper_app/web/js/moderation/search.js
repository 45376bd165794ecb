/** Finding a player. */

/** @import { PlayerSummary } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { paged, table } from "../ui/lists.js";
import { card, lineForm, problemCard } from "../ui/widgets.js";
import { findPlayers } from "./routes.js";
import { address, playerFlags, playerLink } from "./widgets.js";

/** @type {Column<PlayerSummary>[]} */
const COLUMNS = [
  {
    title: "Player",
    style: "name",
    show: (player) => h("span", {}, playerLink(player), " ", playerFlags(player)),
  },
  { title: "Joined", style: "number", show: ({ created_at }) => dateAndTime(created_at) },
];

/**
 * @param {string} q
 * @param {AbortSignal} signal
 */
export async function search(q, signal) {
  const input = h("input", { id: "player-search", type: "search", dir: "auto", value: q });
  const form = lineForm("The start of a name, or an id", input, "Find", async () => {
    location.hash = address("players", { q: input.value.trim() || null });
  });
  const found =
    q &&
    (await paged(
      async (cursor) => {
        const page = await findPlayers(q, cursor, signal);
        return { items: page.players, cursor: page.cursor };
      },
      (players) => table("Players", COLUMNS, players),
      "No player has such a name or id.",
    ).catch(problemCard));
  return [card("Find a player", form, found)];
}
