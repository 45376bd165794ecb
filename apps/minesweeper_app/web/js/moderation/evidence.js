/** A game's replay, beside what speaks for and against it. */

/** @import { Evidence, GameDetails, Measure, OtherTime, PlayerReport } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Column } from "../ui/lists.js" */
import { replayPlayer } from "../replay/player.js";
import { h } from "../ui/dom.js";
import { counted, dateAndTime, duration, percent } from "../ui/format.js";
import { table } from "../ui/lists.js";
import { card, remark } from "../ui/widgets.js";
import { paceChart } from "./pace-chart.js";
import { gameLink, gameName, playerFlags, playerLink, reportList, winStatus } from "./widgets.js";

/** @type {Record<string, string>} */
const HOLD_REASONS = {
  early_lead: "It ran ahead of the server’s clock, as it can after a late first request.",
  burst: "Most clicks arrived at once, as they can after an outage.",
  batched_sweep: "Its route is like a program’s, and batches hide its rhythm.",
  steady_arrivals: "Its moves arrived at a fixed pace.",
};

/** @type {(value: number, unit: string) => string} */
function amount(value, unit) {
  if (unit === "share") return percent(value);
  const digits = value.toLocaleString(undefined, { maximumFractionDigits: unit === "ms" ? 0 : 2 });
  return unit === "ms" ? `${digits}\u00a0ms` : digits;
}

/** @type {Column<Measure>[]} */
const MEASURES = [
  { title: "Measure", show: ({ label }) => label },
  {
    title: "This game",
    style: "number",
    show: ({ value, unit, unusual }) =>
      unusual
        ? h("b", { class: "problem" }, amount(value, unit), h("small", {}, " unusual"))
        : amount(value, unit),
  },
  { title: "People", style: "number", show: ({ human_limit, unit }) => amount(human_limit, unit) },
];

/** @type {Column<OtherTime>[]} */
const TIMES = [
  { title: "Time", show: ({ game_id, time_ms }) => gameLink(game_id, duration(time_ms)) },
  { title: "Standing", show: (win) => win.standing[0].toUpperCase() + win.standing.slice(1) },
  { title: "Date", style: "number", show: ({ finished_at }) => dateAndTime(finished_at) },
];

/** @param {GameDetails} details */
export const gameHeading = ({ game, player }) => [
  h("h2", {}, playerLink(player), " ", playerFlags(player)),
  h("p", {}, h("b", {}, gameName(game)), ` · 3BV\u00a0${game.bbbv} · ${winStatus(game)}`),
];

/**
 * @param {GameDetails} details
 * @param {AbortSignal} signal
 */
export function gameEvidence(details, signal) {
  const { other_times: others, reports } = details;
  const record = `Won ${details.won.toLocaleString()} of ${counted(details.played, "game")} of this kind.`;
  const history = card(
    "Other times",
    remark(`${record} Joined ${dateAndTime(details.player.created_at)}.`),
    others.length > 0 && table("Other times", TIMES, others),
  );
  return evidence(replayPlayer(details.replay, signal), details, reports, history);
}

/**
 * @param {ReturnType<typeof replayPlayer>} player
 * @param {Evidence} findings
 * @param {PlayerReport[]} reports
 * @param {Child} [more]
 */
export function evidence(player, { pace, hold_reasons: reasons, measures }, reports, more) {
  const unusualFirst = measures.toSorted((a, b) => Number(b.unusual) - Number(a.unusual));
  return h(
    "div",
    { class: "evidence" },
    h("div", { class: "evidence-replay" }, player.element),
    h(
      "div",
      { class: "sidebar" },
      card(
        "Pace",
        paceChart(pace, player.playback),
        ...reasons.map((code) => h("p", {}, HOLD_REASONS[code] ?? code)),
      ),
      reports.length > 0 && card("Reports", reportList(reports)),
      measures.length > 0 &&
        card(
          "Measures",
          table("Measures", MEASURES, unusualFirst),
          remark("People: about the furthest that recorded mouse players go."),
        ),
      more,
    ),
  );
}
