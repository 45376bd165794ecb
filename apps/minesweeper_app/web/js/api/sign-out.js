/**
 * Ending refresh tokens. A guest's token is all that they are, so this device stores a new one
 * before any that it holds is revoked.
 */

/** @import { Options } from "./http.js" */
/** @import { StoredSession } from "./session.js" */
/** @import { Session } from "./types.js" */
import { deviceStore } from "../storage.js";
import { refusedWith, send } from "./http.js";
import { currentSession, forgetPlayer, redeem, switchTo } from "./session.js";

const SIGN_OUT_ATTEMPTS = 3;

/** @type {(session: Session, others: boolean, options: Options) => Promise<null>} */
const revoke = ({ refresh_token }, others, options) =>
  send("POST", "/v1/tokens/revoke", { ...options, body: { refresh_token, others } });

/**
 * The same player with a second, new refresh token.
 * @type {(session: Session, signal: AbortSignal) => Promise<Session>}
 */
export const extraSession = ({ refresh_token }, signal) =>
  send("POST", "/v1/tokens", { signal, body: { refresh_token, fresh: true } });

/**
 * @param {StoredSession} old
 * @param {Session} fresh
 */
function replaceSession(old, fresh) {
  if (currentSession()?.refresh_token !== old.refresh_token) {
    throw new Error("Your sign-in has just changed in another tab. Please try again.");
  }
  switchTo(fresh, old.signedIn);
}

/**
 * The device forgets at once, so that this works on a borrowed one that is offline.
 * @param {StoredSession} session
 * @returns {Promise<boolean>} whether the server has confirmed that the token is revoked
 */
export function signOutAccount(session) {
  const revoked = revoke(session, false, { maxAttempts: SIGN_OUT_ATTEMPTS });
  forgetPlayer(session.player.id);
  return revoked.then(
    () => true,
    () => false,
  );
}

/**
 * If this is cancelled half way, the guest plays on with `spare`.
 * @param {StoredSession} session
 * @param {Session} spare the one that the guest has been told to keep
 * @param {AbortSignal} signal
 */
export async function signOutGuest(session, spare, signal) {
  if (currentSession()?.refresh_token !== spare.refresh_token) replaceSession(session, spare);
  await revoke(session, false, { signal });
  forgetPlayer(session.player.id);
}

/**
 * @param {StoredSession} session
 * @param {AbortSignal} signal
 */
export async function signOutElsewhere(session, signal) {
  const fresh = await extraSession(session, signal).catch(async (error) => {
    if (!refusedWith(error, 403)) throw error;
    // Someone has used up the player's tokens, so theirs go first.
    await revoke(session, true, { signal });
    return extraSession(session, signal);
  });
  replaceSession(session, fresh);
  if (!deviceStore.isSaved("session") && !session.signedIn) {
    switchTo(session, false);
    throw new Error("This browser cannot store a new code, so nobody was signed out.");
  }
  try {
    await revoke(fresh, true, { signal });
  } catch (error) {
    if (!refusedWith(error, 401)) throw error;
    // An earlier try that arrived late may have kept the token before this one, and ended this one.
    replaceSession({ ...session, ...fresh }, await redeem(session.refresh_token));
    throw new Error("Another sign-out got there first. Please try again.");
  }
  // This token is now the only one, whatever another tab has stored meanwhile.
  if (currentSession()?.player.id === fresh.player.id) switchTo(fresh, session.signedIn);
}
