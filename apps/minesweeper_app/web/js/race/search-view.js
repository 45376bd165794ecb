/** What a player sees while waiting for a stranger. */

/** @import { MatchFeed } from "./feed.js" */
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { computerOffer } from "./computer.js";
import { matchName } from "./format.js";
import { Panel } from "./panel.js";
import { replayOffer } from "./replay-offer.js";
import { homeAddress } from "./routes.js";

/**
 * @param {MatchFeed} feed
 * @param {AbortSignal} signal
 */
export function searchView({ match }, signal) {
  const panel = new Panel();
  // Leaving the screen gives up the place.
  const stop = button("Stop looking", () => location.replace(homeAddress(match.difficulty)));
  panel.draw({
    title: "Looking for an opponent",
    text: `Your ${matchName(match)} starts as soon as someone near your rating is waiting, or after ten seconds anyone.`,
    actions: [stop],
  });
  panel.element.classList.add("searching");
  const offers = [computerOffer, replayOffer].map((make) =>
    make(match.difficulty, signal, match.id),
  );
  return h("div", { class: "lobby" }, panel.element, h("div", { class: "ways" }, ...offers));
}
