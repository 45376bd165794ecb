/** What moderators have made of the player: their role, a ban, a replaced name. */

/** @import { Me } from "../api/types.js" */
import { call, currentSession, onPlayerChange, rememberName } from "../api/session.js";
import { deviceStore } from "../storage.js";
import { byId } from "./dom.js";
import { notify } from "./notices.js";

const SANCTIONS = /** @type {const} */ ([
  ["banned", "A moderator has banned you. You can play, but nothing of yours ranks."],
  ["name_locked", "A moderator has replaced your name, and you cannot change it."],
]);

/** Events: `change`, when a ban begins or ends. */
export const profileEvents = new EventTarget();

/**
 * It is kept on the device, so that the link to Moderation shows at once.
 * @param {string} flag
 */
function isMarked(flag) {
  const id = currentSession()?.player.id;
  return Boolean(id) && deviceStore.read(flag) === id;
}

export const isBanned = () => isMarked("banned");

/** @param {Me} me */
export const sanctionsOn = (me) => SANCTIONS.flatMap(([flag, words]) => (me[flag] ? [words] : []));

const drawLink = () => (byId("moderation-link").hidden = !isMarked("moderator"));

/**
 * A sanction that is new to this device gets a notice.
 * @param {Me} me
 */
export function rememberProfile(me) {
  if (me.id !== currentSession()?.player.id) return;
  const news = SANCTIONS.filter(([flag]) => me[flag] && !isMarked(flag));
  const banChanged = me.banned !== isBanned();
  for (const flag of /** @type {const} */ (["moderator", "banned", "name_locked"])) {
    deviceStore.write(flag, me[flag] ? me.id : null);
  }
  if (me.name_locked) rememberName(me);
  drawLink();
  if (news.length) notify(news.map(([, words]) => words).join(" "));
  if (banChanged) profileEvents.dispatchEvent(new Event("change"));
}

export function checkProfile() {
  drawLink();
  // A visitor is not made a guest for this, and no failure of it is worth telling.
  if (currentSession()) call("GET", "/v1/me", { maxAttempts: 1 }).then(rememberProfile, () => {});
}

onPlayerChange(checkProfile);
// After the first screen's own requests.
setTimeout(checkProfile);
drawLink();
