/**
 * The moves on one board, their clock and the cells to draw, for any endpoint or transport. One
 * batch is under way at a time, and the moves made meanwhile form the next. A batch is sent again
 * unchanged until it is answered, which the server recognises, so no move is lost or made twice.
 *
 * Events: `change`; `sending` and `answered`, around each batch; `idle`, after the last of them;
 * `failed`, whose detail is the `error` and the `dropped` moves.
 */

/** @import { Options } from "../api/http.js" */
/** @import { Action, Move, Shape } from "../api/types.js" */
/** @import { BoardState } from "./prediction.js" */
import { recordRoundTrip, policyForMoves } from "../api/retry.js";
import { HIDDEN, positionOf } from "../board/cells.js";
import { Clock } from "./clock.js";
import { predict, wouldChange } from "./prediction.js";

export const MAX_BATCH = 100;

/**
 * @typedef {{version: number, moves: Move[]}} Batch
 * @typedef {BoardState & {version: number, started_at: string | null, elapsed_ms: number}} State
 */

/**
 * Sends a batch until it is answered or `options.signal` aborts. `conflict` means that the batch
 * was refused because the board had moved on to `state`.
 * @template {State} S
 * @typedef {(batch: Batch, options: Options) => Promise<{state: S, conflict?: boolean}>} Transport
 */

/** @template {State} S */
export class MoveQueue extends EventTarget {
  /** @type {S | null} the newest from the server; nothing is sent without one */
  state = null;
  clock = new Clock();
  /** @type {Batch | null} sent, and not yet answered */
  batch = null;
  /** @type {Move[]} */
  queue = [];
  #shape;
  #send;
  /** @type {AbortController | null} */
  #sending = null;

  /**
   * @param {Shape} shape
   * @param {Transport<S>} send
   */
  constructor(shape, send) {
    super();
    this.#shape = shape;
    this.#send = send;
    this.cells = predict(shape, null, []);
  }

  get unanswered() {
    return [...(this.batch?.moves ?? []), ...this.queue];
  }

  /**
   * @param {Action} action
   * @param {number} index
   * @param {number} at by `performance.now()`
   */
  play(action, index, at) {
    if (action === "reveal" && this.cells[index] === HIDDEN) this.clock.start(at);
    const [row, col] = positionOf(this.#shape, index);
    this.queue.push({ action, row, col, t_ms: this.clock.stamp(at) });
    this.#update();
  }

  /**
   * Take the server's state, from a reply, a push or another tab, unless ours is newer.
   * @param {S} state
   * @param {number} askedAt
   */
  accept(state, askedAt) {
    if (!this.state || state.version >= this.state.version) {
      this.state = state;
      if (state.started_at && !state.result) this.clock.sync(state.elapsed_ms, askedAt);
    }
    if (this.state.result) this.queue = [];
    this.#update();
  }

  /**
   * Stop sending, and carry on with these moves instead, or with none.
   * @param {{batch?: Batch | null, queue?: Move[]}} [moves]
   */
  replace({ batch = null, queue = [] } = {}) {
    this.#sending?.abort();
    [this.#sending, this.batch, this.queue] = [null, batch, queue];
    const revealed = this.unanswered.some(({ action }) => action === "reveal");
    if (!revealed && !this.state?.started_at) this.clock.reset();
    this.#update();
  }

  #update() {
    if (!this.#sending && this.state && this.unanswered.length) void this.#sendAll();
    this.cells = predict(this.#shape, this.state, this.unanswered);
    this.dispatchEvent(new Event("change"));
  }

  async #sendAll() {
    this.#sending = new AbortController();
    const { signal } = this.#sending;
    try {
      while (this.state && this.unanswered.length) {
        await this.#sendBatch(this.state, signal);
        signal.throwIfAborted();
      }
      this.#sending = null;
      this.dispatchEvent(new Event("idle"));
    } catch (error) {
      if (signal.aborted) return;
      const dropped = this.unanswered;
      this.dispatchEvent(new CustomEvent("failed", { detail: { error, dropped } }));
      // Unless a listener has already put other moves in their place.
      if (!signal.aborted) this.replace();
    }
  }

  /**
   * @param {S} before
   * @param {AbortSignal} signal
   */
  async #sendBatch(before, signal) {
    this.batch ??= { version: before.version, moves: this.queue.splice(0, MAX_BATCH) };
    const { batch } = this;
    this.dispatchEvent(new Event("sending"));
    signal.throwIfAborted();
    const askedAt = performance.now();
    const { state, conflict } = await this.#send(batch, { signal, retry: policyForMoves() });
    signal.throwIfAborted();
    this.batch = null;
    if (conflict) {
      // Another tab or device moved first. Our moves follow its own, unless they already show.
      if (wouldChange(this.#shape, state, batch.moves)) this.queue.unshift(...batch.moves);
      // A server that was restored from a backup is behind us, and right all the same.
      if (state.version < batch.version) this.state = state;
      return this.accept(state, askedAt);
    }
    recordRoundTrip(performance.now() - askedAt);
    if (state.started_at && !before.started_at) this.#startLate(state, batch);
    this.accept(state, askedAt);
    this.dispatchEvent(new Event("answered"));
  }

  /**
   * @param {S} state
   * @param {Batch} batch the one that started the server's clock
   */
  #startLate(state, { moves }) {
    const sentMs = moves.at(-1)?.t_ms ?? 0;
    const skippedMs = this.clock.skipOutage(state.elapsed_ms, sentMs);
    for (const move of this.queue) move.t_ms = Math.max(sentMs, (move.t_ms ?? 0) - skippedMs);
  }
}
