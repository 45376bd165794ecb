/** Following players: the buttons, and the screen that lists them. */

/** @import { Player } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { confirmDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { isolatedName } from "../ui/format.js";
import { announce, messageOf, notifyError, wasAborted } from "../ui/notices.js";
import { button, card, playerLabel, playerName, remark } from "../ui/widgets.js";
import { follow, getFollowed, unfollow } from "./routes.js";

/**
 * @param {Player} player
 * @param {Player[]} followed as just read
 * @param {(error: unknown) => void} [report]
 */
function toggle(player, followed, report = notifyError) {
  let follows = followed.some(({ id }) => id === player.id);
  const element = button("", () => change().catch(report));

  function draw() {
    const word = follows ? "Unfollow" : "Follow";
    setText(element, word);
    element.setAttribute("aria-label", `${word} ${isolatedName(player)}`);
  }

  async function change() {
    await (follows ? unfollow : follow)(player.id);
    follows = !follows;
    draw();
    announce(`You ${follows ? "now" : "no longer"} follow ${isolatedName(player)}.`);
  }

  draw();
  return element;
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export const followButton = async (player, signal) => toggle(player, await getFollowed(signal));

/**
 * A row stays when its player is unfollowed, so that a slip can be undone.
 * @type {(players: Player[], row: (player: Player) => HTMLElement[]) => HTMLElement}
 */
const list = (players, row) =>
  h("ul", { class: "follow-list" }, ...players.map((player) => h("li", {}, ...row(player))));

/**
 * Null if there is nobody to follow.
 * @param {Player[]} racers
 * @param {AbortSignal} signal
 */
export function followRacersButton(racers, signal) {
  if (!racers.length) return null;
  return button("Follow", async () => {
    const followed = await getFollowed(signal);
    // A notice would lie behind the dialog.
    const problem = h("p", { class: "problem", role: "alert" });
    /** @param {unknown} error */
    const report = (error) => wasAborted(error) || setText(problem, messageOf(error));
    const rows = list(racers, (player) => [playerLabel(player), toggle(player, followed, report)]);
    rows.addEventListener("click", () => setText(problem, ""));
    const text = "Any leaderboard can show just you and those whom you follow.";
    confirmDialog({ title: "Follow", text, fields: [rows, problem], cancel: "Close" }, signal);
  });
}

/** @type {Screen} */
export async function following({ signal }) {
  const followed = await getFollowed(signal);
  const byName = followed.toSorted((a, b) => a.name.localeCompare(b.name));
  return [
    card(
      "Players you follow",
      remark(
        "Follow up to 100 players, from their pages or a race’s result. Only you can see this list.",
      ),
      followed.length
        ? list(byName, (player) => [playerName(player), toggle(player, followed)])
        : remark("You follow nobody yet."),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button", href: "#/leaderboards?among=following" }, "Their leaderboards"),
      ),
    ),
  ];
}
