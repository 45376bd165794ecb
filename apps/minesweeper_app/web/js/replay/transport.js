/** The controls of a replay: scrubber, steps, play and pause, and speed. */

/** @import { Playback } from "./playback.js" */
import { fill, h, icon } from "../ui/dom.js";
import { button, select } from "../ui/widgets.js";

const SPEEDS = { "0.25x": "¼×", "0.5x": "½×", "1x": "1×", "2x": "2×", "4x": "4×", "16x": "16×" };

/** @param {Playback} playback */
export function replayTransport(playback) {
  const max = playback.replay.time_ms;
  const scrubber = h("input", { type: "range", min: 0, max, "aria-label": "Position" });
  const track = h("div", { class: "track" }, scrubber);
  const toggle = button("", () => (playback.playing ? playback.pause() : playback.play()), {
    class: "square primary",
  });
  /** @param {number} by */
  const step = (by) => playback.seekMove(playback.count + by);

  const drawers = {
    time: () => (scrubber.valueAsNumber = Math.floor(playback.ms)),
    move: () =>
      scrubber.setAttribute("aria-valuetext", `Move ${playback.count} of ${playback.total}`),
    state() {
      const label = playback.playing ? "Pause" : "Play";
      toggle.setAttribute("aria-label", label);
      fill(toggle, icon(label.toLowerCase()));
    },
  };
  for (const [type, draw] of Object.entries(drawers)) {
    playback.addEventListener(type, draw);
    draw();
  }

  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
  // A millisecond for each key press would be of no use.
  scrubber.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });

  const element = h(
    "div",
    { class: "transport card" },
    track,
    button(icon("previous"), () => step(-1), { class: "square", "aria-label": "Previous move" }),
    toggle,
    button(icon("next"), () => step(1), { class: "square", "aria-label": "Next move" }),
    select("Speed", SPEEDS, "1x", (value) => (playback.speed = parseFloat(value))),
  );
  return { element, track };
}
