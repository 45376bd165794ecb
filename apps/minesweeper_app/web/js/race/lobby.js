/** A private match before it starts: its invitation, its seats, and joining, starting or leaving. */

/** @import { Match, Player } from "../api/types.js" */
/** @import { MatchFeed } from "./feed.js" */
import { confirmDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { keepingFocus } from "../ui/focus.js";
import { counted } from "../ui/format.js";
import { button, card, copyField, remark } from "../ui/widgets.js";
import { everyTick } from "./arena.js";
import { matchName, nameInText, nameLabel } from "./format.js";
import { isAwaited, ownSeat, wasRemoved } from "./match.js";
import { Panel, linkButton } from "./panel.js";
import { matchAddress } from "./routes.js";

const NAMES = new Intl.ListFormat("en-GB");

/**
 * @param {Match} match
 * @param {(player: Player) => void} askToRemove
 */
function seatRows(match, askToRemove) {
  const own = ownSeat(match);
  /** @type {(player: Player | null, role: string) => HTMLElement} */
  const row = (player, role) =>
    h(
      "li",
      {},
      h("span", {}, nameLabel(player), " ", h("small", {}, role)),
      own === match.players[0] &&
        player &&
        player !== own.player &&
        button("Remove…", () => askToRemove(player), {
          id: `remove-${player.id}`,
          "aria-label": `Remove ${nameInText(player)}…`,
        }),
    );
  const taken = match.players.map((seat, index) =>
    row(seat.player, [index === 0 && "host", seat === own && "you"].filter(Boolean).join(", ")),
  );
  const awaited = match.awaited.map((player) => row(player, "not back yet"));
  const free = match.seats - taken.length - awaited.length;
  const rest = free > 0 ? [h("li", { class: "remark" }, counted(free, "free seat"))] : [];
  return [...taken, ...awaited, ...rest];
}

/** @param {Match} match */
const waitingFor = ({ awaited }) =>
  awaited.length ? `Waiting for ${NAMES.format(awaited.map(nameInText))}.` : "";

/** @param {Match} match */
function invitation({ id, previous_id }) {
  const url = new URL(matchAddress(id), location.href).href;
  const { row } = copyField("Invitation link", url, "Copy link");
  // It rejects when the player closes the sheet, which is no failure.
  const share = () => navigator.share({ title: "Race me at Minesweeper", url }).catch(() => {});
  if ("share" in navigator) row.append(button("Share…", share));
  const text = previous_id
    ? "Anyone who has the link can watch, or after a minute take a seat that is still empty."
    : "Anyone who has the link can take a free seat, or watch.";
  return card("Invite", row, remark(text));
}

/**
 * @param {MatchFeed} feed
 * @param {AbortSignal} signal
 */
export function lobbyView(feed, signal) {
  const panel = new Panel();
  const seats = h("ul", { class: "players" });
  // Apart from the panel's text, each change of which is announced.
  const countdown = h("p", { class: "remark", role: "timer" });
  panel.element.append(countdown);

  /** @param {string | null} instant */
  const secondsUntil = (instant) =>
    instant ? Math.max(0, Math.ceil((Date.parse(instant) - feed.now()) / 1000)) : 0;

  /** @param {Player} player */
  function askToRemove(player) {
    const title = `Remove ${nameInText(player)}?`;
    const text = "They lose their seat, and cannot join this race again.";
    const act = (/** @type {AbortSignal} */ open) => feed.remove(player.id, open);
    confirmDialog({ title, text, confirm: "Remove", act }, signal);
  }

  function askToCallOff() {
    const text = "Its link stops working, and anyone who has joined loses their seat.";
    const question = { title: "Cancel this race?", text, confirm: "Cancel it", cancel: "Keep it" };
    confirmDialog({ ...question, act: (open) => feed.act("leave", open) }, signal);
  }

  /** @param {Match} match */
  function offerToVisitor(match) {
    const host = nameInText(match.players[0].player);
    if (wasRemoved(match)) {
      return { text: "The host has removed you from this race. You can stay and watch." };
    }
    const join = button(
      match.previous_id ? "Join the rematch" : "Join the race",
      () => feed.act("join"),
      { class: "primary" },
    );
    if (isAwaited(match)) return { text: `${host} offers you a rematch.`, actions: [join] };
    const allKept = match.players.length + match.awaited.length >= match.seats;
    if (allKept && secondsUntil(match.seats_kept_until)) {
      return {
        text: `${waitingFor(match)} You are watching: the seats are kept for those who played.`,
      };
    }
    const text = match.awaited.length
      ? `${waitingFor(match)} You can take an empty seat, or stay and watch.`
      : `${host} invites you. Join with no sign-up, or stay and watch.`;
    return { text, actions: [join] };
  }

  /** @param {Match} match */
  function offerToPlayer(match) {
    const hosting = ownSeat(match) === match.players[0];
    const mayStart = match.anyone_starts_at && (hosting || !secondsUntil(match.anyone_starts_at));
    const taken = `${match.players.length} of ${match.seats} seats are taken.`;
    const starts = `It starts as soon as all are${mayStart ? ", or when you say so" : ""}.`;
    return {
      text: `${waitingFor(match)} ${hosting ? "" : "You have a seat. "}${taken} ${starts}`.trim(),
      actions: [
        mayStart && button("Start now", () => feed.act("start"), { class: "primary" }),
        hosting
          ? button("Cancel the race…", askToCallOff)
          : button("Leave", () => feed.act("leave")),
      ],
    };
  }

  function draw() {
    const { match } = feed;
    const own = ownSeat(match);
    const { text, actions = [] } = own ? offerToPlayer(match) : offerToVisitor(match);
    const back = match.previous_id && linkButton("Last result", matchAddress(match.previous_id));
    panel.draw({ title: matchName(match), text, actions: [...actions, back] });
    const wait = own && secondsUntil(match.anyone_starts_at);
    const who = own === match.players[0] ? "Any player" : "If the host does not, you";
    setText(countdown, wait ? `${who} can start it in ${wait} s.` : "");
  }

  function drawSeats() {
    const rows = seatRows(feed.match, askToRemove);
    if (rows.map((row) => row.textContent).join("") === seats.textContent) return;
    keepingFocus(seats, () => fill(seats, ...rows));
  }

  for (const part of [draw, drawSeats]) {
    feed.addEventListener("change", part, { signal });
    part();
  }
  everyTick(draw, signal);
  const boards = feed.match.show_boards
    ? "Anyone who watches sees every board."
    : "Until the end, others see only your progress.";
  const rules = `All race on the same board, which needs no guess. ${boards}`;
  const players = card("Players", seats, remark(rules));
  return h("div", { class: "lobby" }, panel.element, invitation(feed.match), players);
}
