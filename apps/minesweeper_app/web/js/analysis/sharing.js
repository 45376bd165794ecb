/** A replay's link, and its owner's choice of whether that link works for others. */

/** @import { Replay } from "../api/types.js" */
import { getGame } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { fill, h } from "../ui/dom.js";
import { announce, notifyError } from "../ui/notices.js";
import { button, copyField, remark } from "../ui/widgets.js";
import { setShared } from "./routes.js";

const replayLink = () => ({
  url: location.href,
  label: "Link to share",
  offer: "Share by link",
  whilePrivate: "Only you and the moderators can watch this game.",
  whilePublic: "Anyone with the link can watch this game and see your name.",
});

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @param {ReturnType<typeof replayLink>} [words] for another link to the same game
 */
export function sharing({ id, player, ranked }, signal, words = replayLink()) {
  const link = copyField(words.label, words.url, "Copy link").row;
  if (currentSession()?.player.id !== player.id) return link;
  const state = remark("");
  const element = h("div", { class: "sharing" });
  let shared = false;
  // One button for both ways, so that it keeps the focus.
  const toggle = button("", async () => {
    fill(state, "Waiting for the server…");
    const game = await setShared(id, !shared).catch((error) => {
      notifyError(error);
      // It may be only the reply that was lost.
      return getGame(id, signal);
    });
    draw(game);
    announce(state.textContent);
  });

  /** @param {{shared: boolean}} game */
  function draw(game) {
    ({ shared } = game);
    link.hidden = !shared;
    fill(toggle, shared ? "Make private" : words.offer);
    fill(state, shared ? words.whilePublic : words.whilePrivate);
  }

  if (ranked) return h("div", { class: "sharing" }, link, remark("A ranked win is always public."));
  getGame(id, signal).then((game) => {
    draw(game);
    fill(element, state, toggle, link);
  }, notifyError);
  return element;
}
