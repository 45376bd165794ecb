/** Revealing clicks over time, by the server's clock and by the player's, with the replay's position. */

/** @import { PacePoint } from "../api/types.js" */
/** @import { Playback } from "../replay/playback.js" */
import { h } from "../ui/dom.js";
import { counted, duration } from "../ui/format.js";

const [WIDTH, HEIGHT] = [1000, 300];

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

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
  const steps = (clock) =>
    `M0 ${HEIGHT}` +
    pace.map((point) => `H${x(point[clock])}V${HEIGHT * (1 - point.clicks / clicks)}`).join("");

  const summary = `${counted(clicks, "revealing click")} in ${duration(total)}`;
  const position = shape("line", { class: "position", y1: 0, y2: HEIGHT });
  const chart = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Pace: ${summary}`,
  });
  chart.append(
    shape("path", { class: "claimed", d: steps("t_ms") }),
    shape("path", { class: "arrived", d: steps("at_ms") }),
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
  return h("figure", { class: "pace" }, chart, h("figcaption", {}, summary, ...legend));
}
