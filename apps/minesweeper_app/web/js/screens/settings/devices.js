/** The cards that carry a player to another device, and that list the players on this one. */

/** @import { StoredSession } from "../../api/session.js" */
import { refusedWith } from "../../api/http.js";
import {
  currentSession,
  forgetPlayer,
  formerSessions,
  redeem,
  switchTo,
} from "../../api/session.js";
import { reload } from "../../router.js";
import { confirmDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { keepingFocus } from "../../ui/focus.js";
import { isolatedName } from "../../ui/format.js";
import { notify } from "../../ui/notices.js";
import {
  button,
  card,
  copyField,
  lineForm,
  playerLabel,
  playerName,
  remark,
} from "../../ui/widgets.js";

/**
 * @param {string} typed
 * @param {AbortSignal} signal leaving the screen cancels the switch
 */
async function useCode(typed, signal) {
  // Mail and notes wrap long lines and add quotes, none of which a code holds.
  const code = typed.replace(/[\s"'`“”‘’\u200b]/g, "");
  try {
    const session = await redeem(code, { signal });
    switchTo(session, false);
    notify(`You now play as ${isolatedName(session.player)}.`);
  } catch (error) {
    if (!refusedWith(error, 401) && !refusedWith(error, 422)) throw error;
    throw new Error(
      "No player has that code. It may be incomplete, ended by signing out, or its player erased.",
    );
  }
}

/**
 * @param {StoredSession} session
 * @param {AbortSignal} signal
 */
export function recoveryCard(session, signal) {
  const { input: shown, row } = copyField("Your recovery code", session.refresh_token, "Copy");
  shown.classList.add("masked");
  const reveal = button("Show", () => {
    reveal.textContent = shown.classList.toggle("masked") ? "Show" : "Hide";
  });
  row.append(reveal);
  const typed = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  return card(
    "Play on another device",
    remark(
      "This code carries your games and times to another browser. Keep it secret: whoever has it can play as you.",
    ),
    row,
    lineForm("A code from another device", typed, "Use code", () => useCode(typed.value, signal)),
  );
}

/**
 * @param {StoredSession} session
 * @param {AbortSignal} signal
 */
function forgetButton({ player, signedIn }, signal) {
  const way = signedIn ? "signing in or a recovery code" : "a copy of their recovery code";
  const question = {
    title: "Forget this player here?",
    text: h(
      "span",
      {},
      `This erases nothing, but only ${way} can bring back `,
      playerLabel(player),
    ),
    confirm: "Forget",
    act() {
      forgetPlayer(player.id);
      reload();
      notify(`This device has forgotten ${isolatedName(player)}.`);
    },
  };
  return button("Forget…", () => confirmDialog(question, signal), {
    "aria-label": `Forget ${player.name}`,
  });
}

/**
 * @param {StoredSession} session
 * @param {AbortSignal} signal
 */
function formerPlayer(session, signal) {
  const item = h("li");
  const forget = forgetButton(session, signal);
  const switchBack = button("Switch back", () => useCode(session.refresh_token, signal), {
    "aria-label": `Switch back to ${session.player.name}`,
  });
  /** @param {boolean} known */
  function draw(known) {
    const note =
      !known && h("small", { class: "below" }, "Erased, signed out, or unknown to this server");
    const name = h("span", {}, playerName(session.player), note);
    keepingFocus(item, () => fill(item, name, known && switchBack, forget));
  }
  draw(!session.refused);
  // The player may have been erased elsewhere since, or the server may have its data back.
  redeem(session.refresh_token, { signal }).then(
    () => session.refused && draw(true),
    (error) => refusedWith(error, 401) && draw(false),
  );
  return item;
}

/** @param {AbortSignal} signal */
export function playersCard(signal) {
  const current = currentSession();
  const own =
    current &&
    h(
      "li",
      {},
      h("span", {}, playerName(current.player), h("small", { class: "below" }, "Playing now")),
      forgetButton(current, signal),
    );
  return card(
    "Players on this device",
    remark("On a borrowed device, forget your player before you hand it back."),
    h("ul", { class: "players" }, own, ...formerSessions().map((one) => formerPlayer(one, signal))),
  );
}
