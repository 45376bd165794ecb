/** What is different on the play screen while it shows a daily challenge. */

/** @import { LiveGame } from "../play/live-game.js" */
import { currentGame, events, restart } from "../play/current.js";
import { confirmDialog } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { dailyName } from "./days.js";

/** @param {LiveGame} live */
export function drawDaily({ setup: { daily } }) {
  byId("play").classList.toggle("daily", Boolean(daily));
  byId("daily-bar").hidden = !daily;
  setText(byId("daily-name"), daily ? dailyName(daily) : "");
  const [label, title] = isAttempt()
    ? ["Leave the daily challenge", "Leave the daily challenge"]
    : ["Restart", "Restart (F2 or R)"];
  const face = byId("restart");
  if (face.title === title) return;
  face.title = title;
  face.ariaLabel = label;
  face.ariaKeyShortcuts = isAttempt() ? null : "F2 R";
}

/** Whether a daily challenge is on the board, with its clock running. */
export function isAttempt() {
  const { setup, game } = currentGame();
  return Boolean(setup.daily) && !game?.result;
}

/** A slip of the finger must cost no time, so it gets no dialog. */
export const refuseShortcut = () =>
  notify("The daily challenge cannot be restarted. The face leaves it for another game.");

export function askToLeave() {
  const asking = new AbortController();
  const { signal } = asking;
  addEventListener("hashchange", () => asking.abort(), { signal });
  events.addEventListener("change", () => isAttempt() || asking.abort(), { signal });
  const question = {
    title: "Leave the daily challenge?",
    text: "It cannot be restarted. You can come back to it under Daily, but its clock keeps running.",
    confirm: "Leave it",
    cancel: "Keep playing",
    act: restart,
  };
  confirmDialog(question, signal);
}
