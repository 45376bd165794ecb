/** Revealing clicks over time, by the server's clock and by the player's, with the replay's position. */

/** @import { PacePoint } from "../api/types.js" */
/** @import { Playback } from "../replay/playback.js" */
import { HEIGHT, WIDTH, plot, shape, steps } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { counted, duration } from "../ui/format.js";

/**
 * @param {PacePoint[]} pace
 * @param {Playback} playback
 */
export function paceChart(pace, playback) {
  const total = playback.replay.time_ms;
  const clicks = pace.at(-1)?.clicks ?? 0;
  // A forged `t_ms` can lie far beyond the end.
  /** @param {number} ms */
  const x = (ms) => (WIDTH * Math.min(ms, total)) / (total || 1);
  /** @param {"at_ms" | "t_ms"} clock */
  const line = (clock) =>
    `M0 ${HEIGHT}` +
    steps(pace.map((point) => [x(point[clock]), HEIGHT * (1 - point.clicks / clicks)]));

  const summary = `${counted(clicks, "revealing click")} in ${duration(total)}`;
  const position = shape("line", { class: "position", y1: 0, y2: HEIGHT });
  const chart = plot(
    `Pace: ${summary}`,
    shape("path", { class: "claimed", d: line("t_ms") }),
    shape("path", { class: "arrived", d: line("at_ms") }),
    position,
  );
  const draw = () => position.setAttribute("transform", `translate(${x(playback.ms)})`);
  playback.addEventListener("time", draw);
  draw();
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    playback.seek(Math.max(0, Math.min(1, (clientX - left) / width)) * total);
  });

  const hasArrivals = playback.replay.moves.some((move) => move.at_ms !== null);
  const legend = hasArrivals
    ? [h("span", { class: "arrived" }, "Server"), h("span", { class: "claimed" }, "Player’s clock")]
    : [h("span", {}, "Logged times only")];
  return h("figure", { class: "chart pace" }, chart, h("figcaption", {}, summary, ...legend));
}
