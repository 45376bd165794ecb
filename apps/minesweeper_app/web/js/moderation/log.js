/** The log of rulings. */

/** @import { LogEntry } from "../api/types.js" */
import { reload } from "../router.js";
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { paged } from "../ui/lists.js";
import { notify } from "../ui/notices.js";
import { button, card, playerName } from "../ui/widgets.js";
import { getLog, undo } from "./routes.js";
import { RULINGS, rulingName } from "./ruling.js";
import { address, gameLink, matchLink, playerLink } from "./widgets.js";

/** @param {LogEntry} entry */
function author({ moderator, operator }) {
  if (operator) return h("span", {}, "operator ", h("bdi", {}, operator));
  return moderator ? playerName(moderator) : "an erased moderator";
}

/** @param {LogEntry} entry */
function undoButton({ id, action, undone_by }) {
  if (undone_by) return h("span", { class: "chip" }, "Undone");
  if (action === "undo" || action.endsWith("_moderator")) return null;
  async function run() {
    await undo(id);
    notify("Undone.");
    if (location.hash.startsWith(address(""))) reload();
  }
  // Without an id the focus would pass to the next Undo, and a second Enter would press that.
  return button("Undo", run, { id: `undo-${id}` });
}

/** @param {LogEntry} entry */
function logItem(entry) {
  const { game_id, match_id, old_name, new_name, grounds, note } = entry;
  const what = rulingName(entry);
  // An undo's grounds are the action and the id of its ruling.
  const why = entry.undoes ? RULINGS[grounds.split(" ")[0]] : grounds.replaceAll("_", " ");
  return h(
    "li",
    { class: "with-tool" },
    h(
      "div",
      {},
      h(
        "p",
        {},
        h("b", {}, game_id ? gameLink(game_id, what) : match_id ? matchLink(match_id, what) : what),
        ": ",
        playerLink(entry.player),
      ),
      new_name && h("p", {}, "From ", h("bdi", {}, old_name), " to ", h("bdi", {}, new_name)),
      note && h("p", { class: "note", dir: "auto" }, note),
      h("small", {}, "By ", author(entry), ` · ${dateAndTime(entry.ruled_at)}`, why && ` · ${why}`),
    ),
    undoButton(entry),
  );
}

/**
 * @param {string | null} playerId
 * @param {AbortSignal} signal
 */
export async function logCard(playerId, signal) {
  const entries = await paged(
    async (cursor) => {
      const page = await getLog(playerId, cursor, signal);
      return { items: page.entries, cursor: page.cursor };
    },
    (shown) => h("ul", { class: "entries", "aria-label": "Rulings" }, ...shown.map(logItem)),
    "No ruling has been logged.",
  );
  return card("Rulings", entries);
}
