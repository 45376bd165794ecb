/** The rules of the daily challenge, and the button that starts its clock. */

import { refusedWith } from "../api/http.js";
import { begin, warm } from "../play/current.js";
import { reload } from "../router.js";
import { h, setText } from "../ui/dom.js";
import { extendDoubleClick } from "../ui/double-click.js";
import { messageOf, notify, wasAborted } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { startDaily } from "./routes.js";

const RULES = [
  ["One attempt.", "There is no restart and no hint, and a mine ends it."],
  ["The clock starts with Start,", "which opens the centre. It does not pause if you leave."],
  ["Intermediate, no guessing.", "Your mines are your own, at the same 3BV as everyone’s today."],
];

/** @type {AbortController | null} */
let starting = null;

/** The screen must not be redrawn meanwhile, which would drop the reply of a running game. */
export const isStarting = () => starting !== null;

/**
 * @param {string} date
 * @param {AbortSignal} signal
 */
export function startPanel(date, signal) {
  const status = h("p", { role: "status" });
  const cancel = button("Cancel", stop, { hidden: true });

  function stop() {
    if (!starting) return;
    starting.abort();
    // The request may have arrived all the same.
    reload();
  }

  async function start() {
    starting = new AbortController();
    setText(status, "Dealing your board…");
    cancel.hidden = false;
    try {
      const game = await startDaily(date, AbortSignal.any([signal, starting.signal]));
      if (game.result) return alreadyPlayed();
      // An Undo that is still on offer would take the board away.
      notify("");
      extendDoubleClick();
      begin(game);
      location.hash = "#/";
    } catch (error) {
      if (refusedWith(error, 409) && error.code === "already_played") return alreadyPlayed();
      setText(status, wasAborted(error) ? "" : messageOf(error));
    } finally {
      starting = null;
      if (!signal.aborted) cancel.hidden = true;
    }
  }

  // A start that waits for the network must not begin the clock while nobody is looking.
  document.addEventListener("visibilitychange", () => document.hidden && stop(), { signal });

  const rules = RULES.map(([rule, detail]) => h("li", {}, h("b", {}, rule), ` ${detail}`));
  const actions = h(
    "div",
    { class: "actions" },
    button("Start", start, { class: "primary" }),
    cancel,
  );
  // The first move must not wait for a cold function.
  warm();
  for (const type of ["pointerover", "focusin"]) actions.addEventListener(type, warm);
  return [h("ul", { class: "daily-rules" }, ...rules), actions, status];
}

function alreadyPlayed() {
  notify("You have already had today’s attempt.");
  reload();
}
