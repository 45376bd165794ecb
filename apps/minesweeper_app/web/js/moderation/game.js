/** One game, outside the queue. */

import { reload } from "../router.js";
import { h } from "../ui/dom.js";
import { actionBar } from "./action-bar.js";
import { evidence, gameHeading } from "./evidence.js";
import { getGameDetails } from "./routes.js";
import { submitRuling, rulingOn } from "./ruling.js";
import { noteField } from "./widgets.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function gamePage(id, signal) {
  const details = await getGameDetails(id, signal);
  const refresh = () => location.hash.includes(id) && reload();
  const [bar, note] = [actionBar(signal), noteField()];
  /** @param {"approve" | "remove"} action */
  const rule = (action) => () =>
    submitRuling(rulingOn(action, details.game, note.input.value), refresh).finally(refresh);
  const won = details.game.status === "won";
  if (won) {
    bar.offer([
      { label: "Approve", key: "a", style: "primary", run: rule("approve") },
      { label: "Remove", key: "r", style: "danger", run: rule("remove") },
    ]);
  }
  return [
    h(
      "section",
      { class: "card ruling-bar", "aria-label": "Item" },
      h("header", {}, ...gameHeading(details)),
      won && h("div", { class: "field-row" }, note.label, bar.element),
    ),
    evidence(details, signal),
  ];
}
