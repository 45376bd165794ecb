/** One game or match, outside the queue. */

/** @import { GameSummary, MatchSummary } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { reload } from "../router.js";
import { h } from "../ui/dom.js";
import { actionBar } from "./action-bar.js";
import { gameEvidence, gameHeading } from "./evidence.js";
import { matchEvidence, matchHeading, winnerToRuleOn } from "./match-evidence.js";
import { getGameDetails, getMatchDetails } from "./routes.js";
import { submitRuling, rulingOn } from "./ruling.js";
import { noteField } from "./widgets.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function gamePage(id, signal) {
  const details = await getGameDetails(id, signal);
  const win = details.game.status === "won" ? details.game : null;
  return [rulingBar(gameHeading(details), win, signal), gameEvidence(details, signal)];
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function matchPage(id, signal) {
  const details = await getMatchDetails(id, signal);
  const winnerId = details.match.result?.winner_id ?? undefined;
  const duel = winnerToRuleOn(details.summary) ? details.summary : null;
  return [
    rulingBar(matchHeading(details, winnerId), duel, signal),
    matchEvidence(details, winnerId, signal),
  ];
}

/**
 * @param {Child[]} heading
 * @param {GameSummary | MatchSummary | null} target null if it cannot be ruled on
 * @param {AbortSignal} signal
 */
function rulingBar(heading, target, signal) {
  const [bar, note] = [actionBar(signal), noteField()];
  if (target) {
    const refresh = () => location.hash.includes(target.id) && reload();
    /** @param {"approve" | "remove"} action */
    const rule = (action) => () =>
      submitRuling({ ...rulingOn(action, target), note: note.input.value }, refresh).finally(
        refresh,
      );
    bar.offer([
      { label: "Approve", key: "a", style: "primary", run: rule("approve") },
      { label: "Remove", key: "r", style: "danger", run: rule("remove") },
    ]);
  }
  return h(
    "section",
    { class: "card ruling-bar", "aria-label": "Item" },
    h("header", {}, ...heading),
    target && h("div", { class: "field-row" }, note.label, bar.element),
  );
}
