/** The time to the next challenge, by the server's clock. */

/** @import { Daily } from "../api/types.js" */
import { h, setText } from "../ui/dom.js";

const TICK_MS = 250;

/**
 * Call it as soon as the server has answered.
 * @param {Daily} daily
 * @returns {() => number} the milliseconds left in its day
 */
export function timeLeft({ now, ends_at }) {
  const [steady, wall] = [performance.now(), Date.now()];
  const leftMs = Date.parse(ends_at) - Date.parse(now);
  // The steady clock may stop while the device sleeps, and the other may be put back.
  return () => leftMs - Math.max(performance.now() - steady, Date.now() - wall);
}

/**
 * @param {() => number} left
 * @param {() => void} onTick
 * @param {AbortSignal} signal
 */
export function countdown(left, onTick, signal) {
  const element = h("b", { role: "timer" });
  function draw() {
    const seconds = Math.max(0, Math.ceil(left() / 1000));
    const rest = new Date(seconds * 1000).toISOString().slice(14, 19);
    setText(element, `${Math.floor(seconds / 3600)}:${rest}`);
  }
  const timer = setInterval(() => {
    draw();
    onTick();
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
  return h("p", { class: "remark" }, "Next challenge in ", element, ", at midnight UTC.");
}
