/** The replays of a finished race, side by side on one clock. */

/** @import { Match, Replay } from "../api/types.js" */
import { Playback } from "../replay/playback.js";
import { replayStage } from "../replay/stage.js";
import { replayTransport } from "../replay/transport.js";
import { h, icon } from "../ui/dom.js";
import { nameInText, nameLabel, ordinal } from "./format.js";
import { getMatchReplays, matchAddress } from "./routes.js";

/**
 * @param {Match} match
 * @param {AbortSignal} signal
 */
export async function replaysView(match, signal) {
  const replays = /** @type {Replay[]} */ ((await getMatchReplays(match.id, signal)).replays);
  signal.throwIfAborted();
  if (!replays.length) throw new Error("This match has no replays: its players were erased.");
  const entries = replays.map((replay) => {
    const seat = match.players.findIndex(({ player }) => player?.id === replay.player.id);
    const analysisAddress = `#/replay/${match.id}?seat=${seat}`;
    return { replay, place: match.players[seat]?.place ?? 1, analysisAddress };
  });
  return sideBySide(entries, matchAddress(match.id), signal);
}

/**
 * @param {{replay: Replay, place: number, remark?: string, analysisAddress?: string}[]} entries
 *   games on one board
 * @param {string} resultAddress
 * @param {AbortSignal} signal
 */
export function sideBySide(entries, resultAddress, signal) {
  const replays = entries.map(({ replay }) => replay);
  // The longest one has the clock, and the buttons step through its moves.
  const [longest] = replays.toSorted(
    (a, b) => b.time_ms - a.time_ms || b.moves.length - a.moves.length,
  );
  const playback = new Playback(longest, signal);
  // The other boards follow the time, and so begin with their first click made.
  playback.seek(0);
  const tiles = entries
    .toSorted((a, b) => a.place - b.place)
    .map(({ replay, place, remark, analysisAddress: href }) => {
      const label = `Replay of ${nameInText(replay.player)}`;
      const { element } = replayStage(playback, signal, { replay, label });
      const link = { class: "game-link", "aria-label": `Analysis of ${nameInText(replay.player)}` };
      const caption = h(
        "figcaption",
        {},
        h("b", {}, ordinal(place)),
        " ",
        nameLabel(replay.player),
        " ",
        href && h("a", { ...link, href }, "Analysis"),
      );
      return h("figure", {}, caption, remark && h("p", { class: "remark" }, remark), element);
    });
  const transport = replayTransport(playback).element;
  const back = { class: "button square", "aria-label": "Result", title: "Result" };
  transport.append(h("a", { ...back, href: resultAddress }, icon("trophy")));
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playback.play();
  const size = tiles.length > 2 ? "many" : "few";
  const attributes = {
    class: "gallery",
    "data-size": size,
    "data-difficulty": replays[0].difficulty,
  };
  return h("div", { class: "race-replays" }, h("div", attributes, ...tiles), transport);
}
