/** The cards that rename, sign in and erase a player. */

/** @import { Player, Provider } from "../../api/types.js" */
import { eraseMe, getMe, rename } from "../../api/routes.js";
import { currentSession, forgetPlayer, onPlayerChange, rememberName } from "../../api/session.js";
import { beginSignIn } from "../../api/sign-in.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { button, card, lineForm, playerTag, remark } from "../../ui/widgets.js";

// Leaving the screen does not cancel a new name, but a newer one does, and so does another player.
let renaming = new AbortController();
onPlayerChange(() => renaming.abort());

/**
 * @param {Player} player as this device knows them
 * @param {Promise<Player>} latest as the server does
 * @param {() => void} onRenamed
 */
export function nameCard(player, latest, onRenamed) {
  const input = h("input", {
    value: player.name,
    dir: "auto",
    required: true,
    autocomplete: "nickname",
  });
  // The default shows only until the player types.
  latest.then(
    ({ name }) => (input.defaultValue = name),
    () => {},
  );
  const save = async () => {
    renaming.abort();
    renaming = new AbortController();
    const renamed = await rename(input.value, renaming.signal);
    rememberName(renamed);
    input.value = renamed.name;
    onRenamed();
    notify("Your name is saved.");
  };
  return card(
    "Player",
    lineForm("Name on the leaderboards", input, "Save name", save),
    remark(`Your tag, ${playerTag(player)}, tells you apart from players of the same name.`),
  );
}

/**
 * @param {Provider} provider
 * @param {AbortSignal} signal
 */
export function signInCard(provider, signal) {
  return card(
    "Account",
    remark(
      "Sign in to reach your games from any device. A new account takes over what you have played here.",
    ),
    button("Sign in", () => beginSignIn(provider, signal), { class: "primary" }),
  );
}

export const signedInCard = () => card("Account", remark("You are signed in."));

/**
 * @param {AbortSignal} signal
 * @param {(status: string, cancel?: string) => void} say
 */
async function erase(signal, say) {
  const id = currentSession()?.player.id;
  // A request that has gone out cannot be called back, so none goes into a silent network.
  say("Waiting for the server. Nothing is erased yet.");
  await getMe(signal);
  say("Erasing… This can no longer be called back.", "Stop waiting");
  try {
    await eraseMe(signal);
  } catch (error) {
    if (signal.aborted) notify("The request was already sent, so your player may be erased.");
    throw error;
  }
  history.replaceState(null, "", "#/");
  forgetPlayer(id);
  notify("Your player is erased. You now play as a new guest.");
}

/** @param {AbortSignal} signal */
export function eraseCard(signal) {
  const question = {
    title: "Erase your player?",
    text: "Your name, games, replays and times go for good, on every device.",
    cancel: "Keep it",
    confirm: "Erase for good",
    act: erase,
  };
  return card(
    "Erase",
    remark("Remove your player and all that you have played."),
    button("Erase my player…", () => confirmDialog(question, signal), { class: "danger" }),
  );
}
