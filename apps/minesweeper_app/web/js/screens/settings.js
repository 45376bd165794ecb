/** The player's account, and how this device shows and plays the game. */

/** @import { StoredSession } from "../api/session.js" */
/** @import { Me } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { pause } from "../api/retry.js";
import { getConfig, getMe } from "../api/routes.js";
import { currentSession, formerSessions, onCodeChange, rememberName } from "../api/session.js";
import { preferences, setPreferences } from "../preferences.js";
import { fill, h } from "../ui/dom.js";
import { keepingFocus } from "../ui/focus.js";
import { rememberProfile, sanctionsOn } from "../ui/profile.js";
import { notifyError } from "../ui/notices.js";
import { card, problemCard, remark, select } from "../ui/widgets.js";
import { eraseCard, nameCard, signInCard, signedInCard } from "./settings/account.js";
import { playersCard, recoveryCard } from "./settings/devices.js";
import { myDataCard } from "./settings/my-data.js";
import { signOutCard } from "./settings/sign-out.js";

// Cards that come late move those below them, so a healthy server gets this long to answer.
const WAIT_MS = 800;
const THEMES = { system: "As the system", light: "Light", dark: "Dark", classic: "Classic" };
const CELL_SIZES = {
  ...Object.fromEntries([16, 20, 24, 28, 32, 40, 48].map((size) => [size, `${size} px`])),
  auto: "Fit the window",
};

/**
 * @param {string} label
 * @param {"clickChords" | "questionMarks" | "turnToFit"} name
 */
function toggle(label, name) {
  const input = h("input", { type: "checkbox", class: "switch", checked: preferences()[name] });
  input.addEventListener("change", () => setPreferences({ [name]: input.checked }));
  return h("label", { class: "choice" }, h("span", {}, label), input);
}

const boardCard = () =>
  card(
    "Board",
    select("Theme", THEMES, preferences().theme, (theme) => setPreferences({ theme })),
    select("Cell size", CELL_SIZES, preferences().cellSize, (cellSize) =>
      setPreferences({ cellSize }),
    ),
    toggle("A click or tap on a number chords", "clickChords"),
    toggle("Flagging twice leaves a question mark", "questionMarks"),
    toggle("Turn wide boards to fit a narrow screen", "turnToFit"),
  );

/**
 * Drawn from what the device knows, so that it works while the server is down.
 * @type {Screen}
 */
export async function settings({ signal }) {
  const me = getMe(signal);
  const slot = () => h("div", { class: "cards" });
  const [sanctions, name, signIn, recovery, signOut, players, data] = Array.from(
    { length: 7 },
    slot,
  );
  const drawPlayers = () => keepingFocus(players, () => fill(players, playersCard(signal)));

  /** @param {StoredSession} session */
  function drawAccount(session) {
    fill(name, nameCard(session.player, me, drawPlayers));
    if (session.signedIn) fill(signIn, signedInCard());
    fill(recovery, recoveryCard(session, signal));
    fill(signOut, signOutCard(session, signal));
    fill(data, myDataCard(signal), eraseCard(signal));
  }
  onCodeChange(() => {
    const session = currentSession();
    if (session) fill(recovery, recoveryCard(session, signal));
  }, signal);

  const known = currentSession();
  if (known) drawAccount(known);
  else fill(name, card("Player", remark("You get a player as soon as the server answers.")));
  if (known || formerSessions().length) drawPlayers();

  /** @param {Me} profile */
  function update(profile) {
    rememberName(profile);
    rememberProfile(profile);
    fill(sanctions, ...sanctionsOn(profile).map(problemCard));
    const session = currentSession();
    if (!known && session) drawAccount(session);
    if (known?.player.name !== profile.name) drawPlayers();
  }
  // A player whom the server refuses is replaced, which leaves this visit and is told elsewhere.
  const updated = me.then(update, (error) => signal.aborted || notifyError(error));
  const complete = Promise.all([getConfig(signal), updated]).then(([{ sign_in }]) => {
    if (sign_in && !currentSession()?.signedIn) fill(signIn, signInCard(sign_in, signal));
  }, notifyError);
  await Promise.race([complete, pause(WAIT_MS)]);
  return [sanctions, name, boardCard(), signIn, recovery, signOut, players, data];
}
