/** The card that signs a player out, here or everywhere else. */

/** @import { StoredSession } from "../../api/session.js" */
import { currentSession } from "../../api/session.js";
import {
  extraSession,
  signOutAccount,
  signOutElsewhere,
  signOutGuest,
} from "../../api/sign-out.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { button, card, copyField, remark } from "../../ui/widgets.js";

const WAITING = "Waiting for the server…";

function playing() {
  const session = currentSession();
  if (!session) throw new Error("Nobody is signed in here any more.");
  return session;
}

/**
 * A request that has gone out cannot be called back, so one who stops waiting is told.
 * @param {(session: StoredSession) => Promise<void>} signOut
 * @param {AbortSignal} signal
 */
async function revokeCodes(signOut, signal) {
  const before = playing();
  try {
    await signOut(before);
  } catch (error) {
    const now = currentSession();
    const replaced =
      now?.player.id === before.player.id && now.refresh_token !== before.refresh_token;
    if (signal.aborted && replaced) {
      notify("You play on with a new recovery code. Save it, since the old one may have ended.");
    }
    throw error;
  }
}

/** @param {StoredSession} session */
async function leaveAccount(session) {
  notify(
    (await signOutAccount(session))
      ? "You are signed out."
      : "You are signed out here, but the server did not answer: your recovery code may still work.",
  );
}

/**
 * @param {StoredSession} session
 * @param {AbortSignal} screenSignal
 */
async function confirmGuestSignOut(session, screenSignal) {
  const spare = await extraSession(session, screenSignal);
  const saved = h("input", { type: "checkbox" });
  confirmDialog(
    {
      title: "Save your new code first",
      text: "It is your way back to your games. Your old code stops working, also on other devices that use it.",
      fields: [
        copyField("Your new recovery code", spare.refresh_token, "Copy").row,
        h("label", { class: "choice" }, h("span", {}, "I have saved this code"), saved),
      ],
      confirm: "Sign out",
      async act(signal, say) {
        if (!saved.checked) throw new Error("Save the code, then tick the box.");
        say(WAITING, "Stop waiting");
        await revokeCodes(() => signOutGuest(session, spare, signal), signal);
        notify("You are signed out, and play as a new guest.");
      },
    },
    screenSignal,
  );
}

/** @param {AbortSignal} screenSignal */
function confirmSignOutElsewhere(screenSignal) {
  confirmDialog(
    {
      title: "Sign out everywhere else?",
      text: "You get a new recovery code, and every earlier one stops working. Other devices can at most finish a game.",
      confirm: "Sign them out",
      async act(signal, say) {
        say(WAITING, "Stop waiting");
        await revokeCodes((session) => signOutElsewhere(session, signal), signal);
        notify("Every other device is signed out. Save your new recovery code.");
      },
    },
    screenSignal,
  );
}

/**
 * @param {StoredSession} session
 * @param {AbortSignal} signal
 */
export function signOutCard({ signedIn }, signal) {
  const signOut = signedIn
    ? button("Sign out", () => leaveAccount(playing()))
    : button("Sign out…", () => confirmGuestSignOut(playing(), signal));
  const elsewhere = button("Sign out everywhere else…", () => confirmSignOutElsewhere(signal));
  return card(
    "Signing out",
    remark(
      "Signing out ends this recovery code, on every device that uses it. If a device is lost or a code has leaked, sign out everywhere else.",
    ),
    h("div", { class: "actions" }, signOut, elsewhere),
  );
}
