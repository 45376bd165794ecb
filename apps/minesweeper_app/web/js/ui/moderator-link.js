/** The navigation's link to Moderation. The role is remembered, to save a request on every visit. */

/** @import { Me } from "../api/types.js" */
import { currentSession, onPlayerChange } from "../api/session.js";
import { deviceStore } from "../storage.js";
import { byId } from "./dom.js";

function draw() {
  const id = currentSession()?.player.id;
  byId("moderation-link").hidden = !id || deviceStore.read("moderator") !== id;
}

/** @param {Pick<Me, "id" | "moderator">} me */
export function rememberRole({ id, moderator }) {
  deviceStore.write("moderator", moderator ? id : null);
  draw();
}

onPlayerChange(draw);
draw();
