/** Telling a player on any other screen that their race has begun or ended, or has a rematch. */

/** @import { Match } from "../api/types.js" */
/** @import { News } from "./tracked.js" */
import { byId, fill, h } from "../ui/dom.js";
import { ignoreEarlyClicks } from "../ui/double-click.js";
import { keepingFocus } from "../ui/focus.js";
import { notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { matchName } from "./format.js";
import { ownSeat, wasRemoved } from "./match.js";
import { matchAddress } from "./routes.js";
import { dismiss, markSeen } from "./tracked.js";
import { watchTracked } from "./watcher.js";

const element = byId("race-alert");
let shown = "";

/** @type {(match: Match, news: News) => [text: string, action: string, id: string]} */
function wording(match, { kind }) {
  const name = matchName(match);
  if (kind === "rematch") return ["A rematch is offered.", "See it", match.next_id ?? ""];
  if (kind === "ended") return [`Your ${name} has ended.`, "Result", match.id];
  return [`Your ${name} has begun.`, "Go to it", match.id];
}

/** @param {{match: Match, news: News}[]} all */
function show(all) {
  const here = location.hash.split("?")[0];
  const others = all.filter(({ news }) => here !== matchAddress(news.key));
  const first = others.find(({ news }) => news.kind === "begun") ?? others.at(0);
  const key = first ? `${first.match.id} ${first.news.key}` : "";
  if (key === shown) return;
  shown = key;
  element.dataset.kind = first?.news.kind ?? "";
  if (!first) return keepingFocus(element, () => fill(element));

  const { match, news } = first;
  const [text, action, id] = wording(match, news);
  const putAway = () => {
    dismiss(match, news);
    refresh();
  };
  const go = h("a", { class: "button primary", href: matchAddress(id) }, action);
  const close = button("✕", putAway, { class: "square", "aria-label": "Dismiss" });
  fill(element, h("span", {}, text), ignoreEarlyClicks(go), ignoreEarlyClicks(close));
}

/** @param {Match} match */
function onForgotten(match) {
  const name = matchName(match);
  if (wasRemoved(match)) notify(`The host has removed you from the ${name}.`);
  // A search is cancelled by leaving it.
  else if (match.status === "cancelled" && ownSeat(match) && !match.rated) {
    notify(`Your ${name} was cancelled.`);
  }
}

const refresh = watchTracked(show, onForgotten);

/**
 * Keep track of a match that the player is shown, if they have a seat in it.
 * @param {Match} match
 */
export function track(match) {
  markSeen(match);
  refresh();
}
