/** The navigation's link to Moderation. The role is remembered, so that the link shows at once. */

/** @import { Me } from "../api/types.js" */
import { call, currentSession, onPlayerChange } from "../api/session.js";
import { deviceStore } from "../storage.js";
import { byId } from "./dom.js";

function draw() {
  const id = currentSession()?.player.id;
  byId("moderation-link").hidden = !id || deviceStore.read("moderator") !== id;
}

/** @param {Pick<Me, "id" | "moderator">} me */
export function rememberRole({ id, moderator }) {
  if (id !== currentSession()?.player.id) return;
  deviceStore.write("moderator", moderator ? id : null);
  draw();
}

function checkRole() {
  draw();
  // A visitor is not made a guest for this, and no failure of it is worth telling.
  if (currentSession()) call("GET", "/v1/me", { maxAttempts: 1 }).then(rememberRole, () => {});
}

onPlayerChange(checkRole);
// After the first screen's own requests.
setTimeout(checkRole);
draw();
