/** A challenge link: its sender's page, and the race that it gives to anyone else. */

/** @import { Replay } from "../api/types.js" */
/** @import { Wording } from "./replay-race.js" */
import { sharing } from "../analysis/sharing.js";
import { query } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { h } from "../ui/dom.js";
import { boardName } from "../ui/format.js";
import { card } from "../ui/widgets.js";
import { nameInText } from "./format.js";
import { linkButton } from "./panel.js";
import { compareLink, comparisonView } from "./replay-comparison.js";
import { describeFeat, endingOf } from "./replay-ending.js";
import { replayRaceView } from "./replay-race.js";
import { findReplay } from "./replay-win.js";

/** @param {string} id of the sender's game */
const addressOf = (id) => `#/race${query({ challenge: id })}`;

/** @param {Replay} replay */
function whyNoRace(replay) {
  if (replay.copied_moves) return "It began in the middle of another game.";
  if (!replay.time_ms || !endingOf(replay).share) return "It was over as soon as it began.";
  return null;
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
function senderView(replay, signal) {
  const address = addressOf(replay.id);
  const link = {
    url: new URL(address, location.href).href,
    label: "Challenge link",
    offer: "Make it public and get the link",
    whilePrivate:
      "Making the link makes this game public: anyone who has the link can race it, watch it and see your name.",
    whilePublic:
      "This game is public: anyone who has the link can race it, watch it and see your name.",
  };
  const text = `You ${describeFeat(replay)} (${boardName(replay)}). A friend who opens your link plays the same mines against your recording, with no sign-up.`;
  const element = card(
    "Challenge a friend",
    h("p", {}, text),
    sharing(replay, signal, link),
    h(
      "div",
      { class: "actions" },
      linkButton("Race it yourself", `${address}&view=race`),
      linkButton("Watch replay", `#/replay/${replay.id}`),
    ),
  );
  element.classList.add("challenge");
  return element;
}

/** @type {(title: string, text: string) => HTMLElement} */
const refusal = (title, text) =>
  card(
    title,
    h("p", {}, text),
    h("div", { class: "actions" }, linkButton("Play a new game", "#/", "primary")),
  );

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
export async function challengeScreen(parameters, signal) {
  const replay = await findReplay(parameters.get("challenge") ?? "", signal);
  signal.throwIfAborted();
  if (!replay) {
    return refusal(
      "This challenge is not open",
      "Its sender has not made the game public, has made it private again or has erased it. Or the link is cut short.",
    );
  }
  const why = whyNoRace(replay);
  if (why) return refusal("This game cannot be raced", why);

  const isOwn = replay.player.id === currentSession()?.player.id;
  const address = addressOf(replay.id) + (isOwn ? "&view=race" : "");
  const compared = parameters.get("compare");
  if (compared) return comparisonView(replay, compared, address, signal);
  if (isOwn && parameters.get("view") !== "race") return senderView(replay, signal);
  const name = nameInText(replay.player);
  /** @type {Wording} */
  const wording = {
    title: isOwn ? "Race yourself" : "You are challenged",
    goal: `${isOwn ? "You" : name} ${describeFeat(replay)}. Can you beat that?`,
    rival: isOwn ? "your recording" : name,
    note: "A challenge is not ranked.",
    nextSteps: (again, gameId) => [
      compareLink(address, gameId, "primary"),
      again(),
      linkButton("New game", "#/"),
    ],
  };
  return replayRaceView(replay, wording, signal);
}
