/** The position in a replay, and the clock that advances it. */

/** @import { Replay } from "../api/types.js" */
import { Timeline } from "./timeline.js";

/** Events: `time` at every change of position, `move` when `count` changes, `state` on play and pause. */
export class Playback extends EventTarget {
  ms = 0;
  speed = 1;
  #frame = 0;

  /**
   * @param {Replay} replay
   * @param {AbortSignal} signal stops it
   */
  constructor(replay, signal) {
    super();
    this.replay = replay;
    this.timeline = new Timeline(replay);
    this.total = replay.moves.length;
    /** A retry begins where its player took over. */
    this.first = replay.copied_moves ?? 0;
    /** How many moves have been made. */
    this.count = this.first;
    signal.addEventListener("abort", () => this.pause());
  }

  get playing() {
    return this.#frame !== 0;
  }

  get #ended() {
    return this.count === this.total && this.ms >= this.replay.time_ms;
  }

  play() {
    if (this.playing) return;
    if (this.#ended) this.#moveTo(0, this.first);
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const ms = Math.min(this.replay.time_ms, this.ms + (now - before) * this.speed);
      before = now;
      this.#frame = requestAnimationFrame(advance);
      this.#moveTo(ms, this.timeline.movesBy(ms));
      if (this.#ended) this.pause();
    };
    this.#frame = requestAnimationFrame(advance);
    this.dispatchEvent(new Event("state"));
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.dispatchEvent(new Event("state"));
  }

  /**
   * Pause at a time.
   * @param {number} ms
   */
  seek(ms) {
    this.pause();
    this.#moveTo(ms, this.timeline.movesBy(ms));
  }

  /**
   * Pause after this many moves. Moves can share a time, so `seek` cannot reach them all.
   * @param {number} count
   */
  seekMove(count) {
    this.pause();
    const within = Math.max(this.first, Math.min(count, this.total));
    this.#moveTo(this.timeline.times[within - 1] ?? 0, within);
  }

  /**
   * @param {number} ms
   * @param {number} count
   */
  #moveTo(ms, count) {
    const moved = count !== this.count;
    [this.ms, this.count] = [ms, count];
    this.dispatchEvent(new Event("time"));
    if (moved) this.dispatchEvent(new Event("move"));
  }
}
