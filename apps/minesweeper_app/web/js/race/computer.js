/** Racing the computer. The server plays its game, which is then raced as any replay is. */

/** @import { Replay } from "../api/types.js" */
/** @import { Wording } from "./replay-race.js" */
import { randomToken } from "../api/random.js";
import { query } from "../api/routes.js";
import { deviceStore } from "../storage.js";
import { DIFFICULTIES } from "../ui/format.js";
import { button, card, remark, select } from "../ui/widgets.js";
import { linkButton } from "./panel.js";
import { compareLink, comparisonView } from "./replay-comparison.js";
import { replayRaceView } from "./replay-race.js";
import { getComputerGame, homeAddress } from "./routes.js";

/**
 * Each pace's usual time in seconds. tests/engine/test_computer.py holds the engine to them.
 * @type {Record<string, Record<string, number>>}
 */
const PACES = {
  newcomer: { beginner: 100, intermediate: 380, expert: 900 },
  casual: { beginner: 33, intermediate: 120, expert: 300 },
  skilled: { beginner: 14, intermediate: 50, expert: 125 },
  expert: { beginner: 5, intermediate: 20, expert: 48 },
};
const KEY = "computer-pace";

/** @type {(difficulty: string, pace: string) => string} */
const usualTime = (difficulty, pace) => `${PACES[pace][difficulty]}\u00a0s`;

/**
 * The seed is in the address, so that a reload finds the same board.
 * @type {(difficulty: string, pace: string, seed?: string) => string}
 */
const addressOf = (difficulty, pace, seed = randomToken().slice(0, 12)) =>
  `#/race${query({ computer: pace, difficulty, seed })}`;

/**
 * @param {string} difficulty
 * @param {AbortSignal} _
 * @param {string} [matchId] of a search, which ends when its screen is left
 */
export function computerOffer(difficulty, _, matchId) {
  const labels = Object.keys(PACES).map((name) => [
    name,
    `${name[0].toUpperCase()}${name.slice(1)}, ${usualTime(difficulty, name)}`,
  ]);
  const last = deviceStore.read(KEY);
  let pace = Object.hasOwn(PACES, last) ? last : "newcomer";
  function start() {
    const address = addressOf(difficulty, pace);
    // Going back should not lead to a search that has ended.
    if (matchId) location.replace(address);
    else location.hash = address;
  }
  return card(
    "Play the computer",
    remark(
      `It sees only what you see, and takes about the time shown. No rating changes.${matchId ? " Racing it ends your search." : ""}`,
    ),
    select("Pace", Object.fromEntries(labels), pace, (value) =>
      deviceStore.write(KEY, (pace = value)),
    ),
    button("Race the computer", start, { class: "primary" }),
  );
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
export async function computerScreen(parameters, signal) {
  const [pace, difficulty, seed] = ["computer", "difficulty", "seed"].map(
    (name) => parameters.get(name) ?? "",
  );
  if (!Object.hasOwn(PACES, pace) || !Object.hasOwn(DIFFICULTIES, difficulty) || !seed) {
    throw new Error("This link is cut short or mistyped. Choose the computer’s pace under Race.");
  }
  const game = await getComputerGame({ difficulty, pace, seed }, signal);
  signal.throwIfAborted();
  const replay = /** @type {Replay} */ (game);
  const address = addressOf(difficulty, pace, seed);
  const compared = parameters.get("compare");
  if (compared) return comparisonView(replay, compared, address, signal);
  /** @type {Wording} */
  const wording = {
    title: "Race the computer",
    goal: `Clear the board before the computer, which takes about ${usualTime(difficulty, pace)}. No guess is needed.`,
    rival: "the computer",
    note: "No rating changes.",
    nextSteps: (_, gameId) => [
      button("New board", () => (location.hash = addressOf(difficulty, pace)), {
        class: "primary",
      }),
      compareLink(address, gameId),
      linkButton("Change pace", homeAddress(difficulty)),
    ],
  };
  return replayRaceView(replay, wording, signal);
}
