/** Offering the lessons on a device's first visit, in the panel that is there anyway. */

import { currentSession } from "../../api/session.js";
import { deviceStore } from "../../storage.js";
import { byId } from "../../ui/dom.js";

const OFFERED = "lessons-offered";
const isNew = !currentSession();

/** Call it when the play screen is shown. The offer lasts until the player leaves that screen. */
export function offerLessons() {
  const first = isNew && !deviceStore.read(OFFERED);
  byId("lesson-offer").hidden = !first;
  if (first) deviceStore.write(OFFERED, true);
}
