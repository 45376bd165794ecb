/** Ranked wins over time, with the line of personal bests. */

/** @import { Win } from "../api/types.js" */
import { HEIGHT, WIDTH, plot, shape, steps } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { counted, dateAndTime, duration } from "../ui/format.js";

const MARGIN = 1.15;
const TICKS = [0.08, 0.36, 0.64, 0.92];
const INSET = 15;

/**
 * Logarithmic, so that one game left open for an hour does not flatten all the others.
 * @param {number[]} times
 */
function timeScale(times) {
  const low =
    Math.max(
      1,
      times.reduce((a, b) => Math.min(a, b)),
    ) / MARGIN;
  const high =
    Math.max(
      1,
      times.reduce((a, b) => Math.max(a, b)),
    ) * MARGIN;
  const ticks = TICKS.map((share) => Number((low * (high / low) ** share).toPrecision(2)));
  return {
    /** @param {number} ms */
    y: (ms) => (HEIGHT * Math.log(high / Math.max(1, ms))) / Math.log(high / low),
    ticks: [...new Set(ticks)].filter((ms) => ms >= low && ms <= high),
  };
}

/**
 * @param {Win[]} wins newest first, and at least one
 * @param {Win[]} records oldest first. The first may be older than all of `wins`
 */
export function winsChart(wins, records) {
  const [from, to] = [wins[wins.length - 1].finished_at, wins[0].finished_at];
  const span = Date.parse(to) - Date.parse(from);
  const shown = records.filter(({ finished_at }) => finished_at <= to);
  const { y, ticks } = timeScale([...wins, ...shown].map(({ time_ms }) => time_ms));
  /** @type {(win: Win) => [number, number]} */
  function point({ finished_at, time_ms }) {
    const share = span ? (Date.parse(finished_at) - Date.parse(from)) / span : 0.5;
    return [finished_at < from ? 0 : INSET + share * (WIDTH - 2 * INSET), y(time_ms)];
  }
  // A stroke of almost no length with round ends is a dot, however the plot is stretched.
  /** @type {(style: string, some: Win[]) => SVGElement} */
  const dots = (style, some) =>
    shape("path", { class: `dots ${style}`, d: some.map((win) => `M${point(win)}h.01`).join("") });

  const [first, ...later] = shown.map(point);
  const fastest = wins.reduce((a, b) => (b.time_ms < a.time_ms ? b : a));
  const dates = [...new Set([from, to].map((instant) => dateAndTime(instant)))];
  const summary = `${counted(wins.length, "ranked win")}, ${dates.join(" to ")}`;
  const chart = plot(
    `${summary}. The fastest of them took ${duration(fastest.time_ms)}.`,
    shape("path", { class: "grid", d: ticks.map((ms) => `M0 ${y(ms)}H${WIDTH}`).join("") }),
    dots("win", wins),
    shape("path", { class: "record", d: first ? `M${first}${steps(later)}H${WIDTH}` : "" }),
    dots(
      "record",
      shown.filter(({ finished_at }) => finished_at >= from),
    ),
  );
  const labels = ticks.map((ms) => {
    const label = h("span", {}, `${(ms / 1000).toLocaleString()}\u00a0s`);
    label.style.top = `${(100 * y(ms)) / HEIGHT}%`;
    return label;
  });
  return h(
    "figure",
    { class: "chart wins" },
    h("div", { class: "y-axis", "aria-hidden": "true" }, ...labels),
    chart,
    h("div", { class: "x-axis", "aria-hidden": "true" }, ...dates.map((one) => h("span", {}, one))),
    h(
      "figcaption",
      {},
      h("span", { class: "win" }, "Ranked win"),
      first && h("span", { class: "record" }, "Personal best"),
      "Lower is faster, on a log scale.",
    ),
  );
}
