/** Who plays on this device: a guest made on first need, shared by all tabs. */

/** @import { Options } from "./http.js" */
/** @import { Player, Session } from "./types.js" */
import { deviceStore, watchOtherTabs } from "../storage.js";
import { reportProblem } from "./connection.js";
import { refusedWith, send } from "./http.js";
import { BACKGROUND, INTERACTIVE, abortable, backoffMs, pause } from "./retry.js";

/**
 * `refused` marks a former player who was erased or signed out elsewhere, or whom this server never knew.
 * @typedef {Session & {expiresAt: number, signedIn: boolean, refused?: boolean}} StoredSession
 */

// Renewing this early keeps a round trip for a token out of the middle of a game.
const RENEW_AHEAD_MS = 15 * 60_000;
const REPORT_AFTER_REFUSALS = 3;

const NOTICES = {
  refused:
    "The server no longer knows your player, or you were signed out. You play as a new guest.",
  changed: "The player was changed in another tab.",
  unsaved:
    "This browser cannot store your player. To keep your games, save the code under Settings.",
};
const NO_ROOM =
  "This browser’s storage is full, so your present player would be lost. Save their code and forget them first.";

const events = new EventTarget();
let playerId = currentSession()?.player.id;
let refreshToken = currentSession()?.refresh_token;
/** @type {Map<string | undefined, Promise<StoredSession>>} those under way, by refresh token */
const renewals = new Map();

/** @returns {StoredSession | null} */
export function currentSession() {
  const session = deviceStore.read("session");
  return session?.refresh_token && session.player ? session : null;
}

/**
 * The players who were displaced, or whom the server refused. Their codes exist nowhere else.
 * @returns {StoredSession[]}
 */
export const formerSessions = () => deviceStore.read("former") ?? [];

/** @param {string | undefined} id */
const othersThan = (id) => formerSessions().filter(({ player }) => player.id !== id);

/** @param {() => void} listener called when the player is erased or swapped, in any tab */
export function onPlayerChange(listener) {
  events.addEventListener("change", listener);
}

/** @param {(text: string) => void} listener given a notice when something happens to the player unasked */
export function onPlayerNotice(listener) {
  events.addEventListener("notice", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {string} text */
const emitNotice = (text) => events.dispatchEvent(new CustomEvent("notice", { detail: text }));

/**
 * @param {() => void} listener called when the same player gets a new recovery code, in any tab
 * @param {AbortSignal} signal
 */
export function onCodeChange(listener, signal) {
  events.addEventListener("code", listener, { signal });
}

function checkPlayer() {
  const [before, tokenBefore] = [playerId, refreshToken];
  playerId = currentSession()?.player.id;
  refreshToken = currentSession()?.refresh_token;
  if (before && before !== playerId) events.dispatchEvent(new Event("change"));
  else if (before && tokenBefore !== refreshToken) events.dispatchEvent(new Event("code"));
}

/**
 * @param {Session} session
 * @param {boolean} signedIn
 */
function store(session, signedIn) {
  const stored = { ...session, signedIn, expiresAt: Date.now() + session.expires_in * 1000 };
  deviceStore.write("session", stored);
  checkPlayer();
  return stored;
}

/**
 * @param {Session} session
 * @param {boolean} signedIn
 */
export function switchTo(session, signedIn) {
  const [current, former] = [currentSession(), formerSessions()];
  const known = [current ?? [], former].flat();
  const { id } = session.player;
  deviceStore.write(
    "former",
    known.filter(({ player }) => player.id !== id),
  );
  const displacesGuest = current && !current.signedIn && current.player.id !== id;
  if (displacesGuest && deviceStore.isSaved("session") && !deviceStore.isSaved("former")) {
    deviceStore.write("former", former);
    throw new Error(NO_ROOM);
  }
  store(session, signedIn || known.some((one) => one.player.id === id && one.signedIn));
}

/**
 * Remove every trace of a player's code from this device: after erasure, or on a borrowed one.
 * @param {string} [id] a former player's, or by default the current one's
 */
export function forgetPlayer(id = currentSession()?.player.id) {
  deviceStore.write("former", othersThan(id));
  if (currentSession()?.player.id === id) deviceStore.write("session", null);
  checkPlayer();
}

/** @param {Player} player */
export function rememberName({ id, name }) {
  const session = currentSession();
  if (session?.player.id === id) deviceStore.write("session", { ...session, player: { id, name } });
}

/**
 * @param {string} code
 * @param {Options} [options]
 * @returns {Promise<Session>}
 */
export const redeem = (code, options) =>
  send("POST", "/v1/tokens", { ...options, body: { refresh_token: code } });

async function createGuest() {
  // Two tabs that open together must share one guest. Plain HTTP on a LAN has no locks, and even
  // under one the other tab's write may show late, so look again after asking.
  const create = async () => {
    const guest = currentSession() ?? (await send("POST", "/v1/players"));
    const session = currentSession() ?? store(guest, false);
    if (!deviceStore.isSaved("session")) emitNotice(NOTICES.unsaved);
    return session;
  };
  return navigator.locks ? navigator.locks.request("minesweeper.guest", create) : create();
}

/** @param {StoredSession} session */
async function refresh(session) {
  const stillPlaying = () => currentSession()?.refresh_token === session.refresh_token;
  try {
    const fresh = await redeem(session.refresh_token, { retry: INTERACTIVE });
    return stillPlaying() ? store(fresh, session.signedIn) : { ...session, ...fresh };
  } catch (error) {
    if (isUnauthorized(error) && stillPlaying()) markRefused(session);
    throw error;
  }
}

/**
 * The API's own 401. One without a code comes from a gateway or a proxy.
 * @param {unknown} error
 */
const isUnauthorized = (error) => refusedWith(error, 401) && error.code === "unauthorized";

/** @param {StoredSession} session kept, since the same address may serve its data again tomorrow */
function markRefused(session) {
  deviceStore.write("former", [{ ...session, refused: true }, ...othersThan(session.player.id)]);
  deviceStore.write("session", null);
  checkPlayer();
  emitNotice(NOTICES.refused);
}

/** @param {StoredSession | null} session */
function renew(session) {
  const key = session?.refresh_token;
  const renewal =
    renewals.get(key) ??
    (session ? refresh(session) : createGuest()).finally(() => renewals.delete(key));
  renewals.set(key, renewal);
  return renewal;
}

export async function freshSession() {
  const session = currentSession();
  if (!session || !(session.expiresAt > Date.now())) return renew(session);
  // A failure here is met again, and reported, when the token runs out.
  if (session.expiresAt - Date.now() < RENEW_AHEAD_MS) renew(session).catch(() => {});
  return session;
}

/**
 * Send a request as the player. After a change of signing key, even a renewed token may be refused
 * for some minutes, so this gives up only when the refresh token is.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
export async function call(method, path, options = {}) {
  const request = {};
  /** @type {StoredSession | undefined} */
  let session;
  try {
    for (let refusals = 0; ; refusals++) {
      let renewing = true;
      try {
        session = await abortable(session ? renew(session) : freshSession(), options.signal);
        renewing = false;
        const headers = { ...options.headers, Authorization: `Bearer ${session.access_token}` };
        return await send(method, path, { ...options, headers });
      } catch (error) {
        if (!refusedWith(error, 401) || (renewing && isUnauthorized(error))) throw error;
      }
      if (refusals >= REPORT_AFTER_REFUSALS) reportProblem(request, { kind: "trouble" });
      await pause(backoffMs(refusals, options.retry ?? BACKGROUND), options.signal);
    }
  } finally {
    reportProblem(request, null);
  }
}

watchOtherTabs("session", () => {
  const before = playerId;
  checkPlayer();
  if (before && before !== playerId) emitNotice(NOTICES.changed);
});
