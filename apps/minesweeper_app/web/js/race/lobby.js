/** A private match before it starts: its invitation, its seats, and joining, starting or leaving. */

/** @import { Match } from "../api/types.js" */
/** @import { MatchFeed } from "./feed.js" */
import { confirmDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { button, card, copyField, remark } from "../ui/widgets.js";
import { matchName, nameInText, nameLabel } from "./format.js";
import { ownSeat } from "./match.js";
import { Panel } from "./panel.js";
import { matchAddress } from "./routes.js";

/** @param {Match} match */
function seatRows(match) {
  const taken = match.players.map((seat, index) => {
    const roles = [index === 0 && "host", seat === ownSeat(match) && "you"].filter(Boolean);
    return h(
      "li",
      {},
      h("span", {}, nameLabel(seat.player)),
      " ",
      h("small", {}, roles.join(", ")),
    );
  });
  const free = match.seats - taken.length;
  return [...taken, h("li", { class: "remark" }, counted(free, "free seat"))];
}

/** @param {Match} match */
function invitation({ id }) {
  const url = new URL(matchAddress(id), location.href).href;
  const { row } = copyField("Invitation link", url, "Copy link");
  // It rejects when the player closes the sheet, which is no failure.
  const share = () => navigator.share({ title: "Race me at Minesweeper", url }).catch(() => {});
  if ("share" in navigator) row.append(button("Share…", share));
  return card("Invite", row, remark("Anyone who has the link can take a free seat, or watch."));
}

/**
 * @param {MatchFeed} feed
 * @param {AbortSignal} signal
 */
export function lobbyView(feed, signal) {
  const panel = new Panel();
  const seats = h("ul", { class: "players" });

  function askToCallOff() {
    const text = "Its link stops working, and anyone who has joined loses their seat.";
    const question = { title: "Cancel this race?", text, confirm: "Cancel it", cancel: "Keep it" };
    confirmDialog({ ...question, act: (open) => feed.act("leave", open) }, signal);
  }

  /** @param {Match} match */
  function offer(match) {
    const own = ownSeat(match);
    const primary = { class: "primary" };
    if (!own) {
      return {
        text: `${nameInText(match.players[0].player)} invites you. Join with no sign-up, or stay and watch.`,
        actions: [button("Join the race", () => feed.act("join"), primary)],
      };
    }
    if (own !== match.players[0]) {
      return {
        text: "You have a seat. It starts when all are taken, or when the host says so.",
        actions: [button("Leave", () => feed.act("leave"))],
      };
    }
    return {
      text: `${match.players.length} of ${match.seats} seats are taken. It starts as soon as all are.`,
      actions: [
        match.players.length > 1 && button("Start now", () => feed.act("start"), primary),
        button("Cancel the race…", askToCallOff),
      ],
    };
  }

  function draw() {
    const { match } = feed;
    panel.draw({ title: matchName(match), ...offer(match) });
    const rows = seatRows(match);
    if (rows.map((row) => row.textContent).join("") !== seats.textContent) fill(seats, ...rows);
  }

  feed.addEventListener("change", draw, { signal });
  draw();
  const boards = feed.match.show_boards
    ? "Anyone who watches sees every board."
    : "Until the end, others see only your progress.";
  const rules = `All race on the same board, which needs no guess. ${boards}`;
  const players = card("Players", seats, remark(rules));
  return h("div", { class: "lobby" }, panel.element, invitation(feed.match), players);
}
