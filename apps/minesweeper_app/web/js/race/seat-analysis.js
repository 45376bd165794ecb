/** One seat of an ended match: its replay, with the analysis that a solo game has. */

/** @import { Replay } from "../api/types.js" */
/** @import { Screen } from "../router.js" */
import { analysisCard } from "../analysis/summary.js";
import { replayPlayer } from "../replay/player.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";
import { ordinal } from "./format.js";
import { getMatch, getMatchReplays, getSeatAnalysis, matchAddress } from "./routes.js";

/** @type {Screen} */
export async function seatAnalysis({ id, parameters, signal }) {
  const seat = Number(parameters.get("seat"));
  const [match, all] = await Promise.all([getMatch(id, signal), getMatchReplays(id, signal)]);
  signal.throwIfAborted();
  const seated = match.players[seat];
  const replays = /** @type {Replay[]} */ (all.replays);
  const replay = replays.find(({ player }) => player.id === seated?.player?.id);
  if (!replay) throw new Error("This race has no such seat, or its player was erased.");
  const player = replayPlayer(replay, signal);
  const back = h("a", { class: "button", href: matchAddress(id, { view: "replays" }) }, "Replays");
  const details = h(
    "section",
    { class: "card summary" },
    h(
      "header",
      {},
      h("h2", {}, playerName(replay.player)),
      h("p", {}, `${ordinal(seated.place ?? 1)} in a race of ${match.players.length}`),
    ),
    h("div", { class: "actions" }, back),
  );
  const analysis = analysisCard(player, (options) => getSeatAnalysis(id, seat, options), signal);
  const sidebar = h("div", { class: "sidebar" }, details, analysis);
  return [h("div", { class: "replay-layout" }, player.element, sidebar)];
}
