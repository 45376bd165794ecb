/**
 * The moves on one board, their clock and the cells to draw, for any endpoint or transport. Each
 * move is sent at once, with all that are still unanswered. The server skips those that it has, so
 * requests may overlap, repeat and overtake each other, and no move is lost or made twice.
 *
 * Events: `change`; `sending`, before each request; `answered`, when a reply shows more of our
 * moves; `idle`, once all are answered; `failed`, whose detail is the `error` and the `dropped` moves.
 */

/** @import { Options } from "../api/http.js" */
/** @import { Action, Move, Shape } from "../api/types.js" */
/** @import { BoardState, OpenedCell } from "./prediction.js" */
import { recordRoundTrip, policyForMoves } from "../api/retry.js";
import { HIDDEN, positionOf } from "../board/cells.js";
import { Clock, OUTAGE_MS } from "./clock.js";
import { openedBetween, predict } from "./prediction.js";

export const MAX_BATCH = 100;
// Over HTTP/1.1 a browser has six connections to a host, and other requests need some.
const MAX_IN_FLIGHT = 4;

/**
 * @typedef {{after: number, moves: Move[]}} Batch moves that follow the first `after` of the log
 * @typedef {Batch & {version?: number}} SavedBatch releases before 1.2 saved a `version` instead
 * @typedef {BoardState & {version: number, moves_count: number, started_at: string | null, elapsed_ms: number}} State
 *
 * @typedef {object} Request
 * @property {Batch} batch
 * @property {AbortController} stop
 * @property {AbortController} supersede aborted once a later request carries its moves too
 * @property {boolean} [failed] an attempt has, so it is backing off
 * @property {Promise<void>} [over]
 */

/**
 * Sends a batch until it is answered or `options` say otherwise. With `matched`, it was refused:
 * the log of `state` has only so many of its first moves.
 * @template {State} S
 * @typedef {(batch: Batch, options: Options) => Promise<{state: S, matched?: number}>} Transport
 */

/** @param {Batch} batch */
const endOf = ({ after, moves }) => after + moves.length;

/** @type {(state: State, than: State) => boolean} */
const isOlder = (state, than) =>
  (state.moves_count - than.moves_count || state.version - than.version) < 0;

/** @template {State} S */
export class MoveQueue extends EventTarget {
  /** @type {S | null} the newest from the server; nothing is sent without one */
  state = null;
  clock = new Clock();
  /** @type {SavedBatch | null} sent, and not yet answered */
  batch = null;
  /** @type {Move[]} */
  queue = [];
  /** @type {OpenedCell[]} by the moves that were last answered */
  opened = [];
  #shape;
  #send;
  /** @type {Request[]} oldest first; each carries all the unanswered moves of those before it */
  #requests = [];
  /** @type {S | null} the state when `opened` was last reported, or these moves first sent */
  #reported = null;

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

  /** The moves that the player has seen on this board, answered or not. */
  get count() {
    const sent = this.batch ? (this.batch.after ?? 0) + this.batch.moves.length : 0;
    return Math.max(this.state?.moves_count ?? 0, sent) + this.queue.length;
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
    if (!this.state || !isOlder(state, this.state)) {
      this.state = state;
      if (state.started_at && !state.result) this.clock.sync(state.elapsed_ms, askedAt);
    }
    if (this.state.result) this.#stopSending([]);
    this.#update();
  }

  /**
   * Stop sending, and carry on with these moves instead, or with none.
   * @param {{batch?: SavedBatch | null, queue?: Move[]}} [moves]
   */
  replace({ batch = null, queue = [] } = {}) {
    this.#stopSending(queue);
    [this.batch, this.#reported] = [batch, null];
    const revealed = this.unanswered.some(({ action }) => action === "reveal");
    if (!revealed && !this.state?.started_at) this.clock.reset();
    this.#update();
  }

  /** @param {Move[]} queue */
  #stopSending(queue) {
    this.#cancel(this.#requests);
    [this.batch, this.queue] = [null, queue];
  }

  /** @param {Request[]} requests */
  #cancel(requests) {
    this.#requests = this.#requests.filter((request) => !requests.includes(request));
    for (const { stop } of requests) stop.abort();
  }

  #update() {
    if (this.state && this.unanswered.length) this.#sendNext(this.state);
    // A reply may already show moves of later requests, and a chord can do more a second time.
    const logged = this.state && this.batch ? this.state.moves_count - this.batch.after : 0;
    const moves = this.unanswered.filter(({ action }, at) => action !== "chord" || at >= logged);
    this.cells = predict(this.#shape, this.state, moves);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {S} state */
  #sendNext(state) {
    const newest = this.#requests.at(-1);
    const sent = this.batch?.moves ?? [];
    const more = this.#mustWait(state) ? [] : this.queue.splice(0, MAX_BATCH - sent.length);
    if (newest && !more.length) return;
    if (!this.batch) this.#reported = state;
    const batch = { after: placeOf(this.batch, state), moves: [...sent, ...more] };
    this.batch = batch;
    newest?.supersede.abort();
    /** @type {Request} */
    const request = { batch, stop: new AbortController(), supersede: new AbortController() };
    this.#requests.push(request);
    this.dispatchEvent(new Event("sending"));
    if (!request.stop.signal.aborted) request.over = this.#deliver(request);
  }

  /** @param {S} state */
  #mustWait(state) {
    // The game has not begun during an outage, so these moves' times are not yet known.
    if (this.batch && !state.started_at && (this.queue.at(-1)?.t_ms ?? 0) > OUTAGE_MS) return true;
    // A request that is backing off is not joined by more, which would fail alike.
    return this.#requests.length >= MAX_IN_FLIGHT || this.#requests.at(-1)?.failed;
  }

  /** @param {Request} request */
  async #deliver(request) {
    const [signal, superseded] = [request.stop.signal, request.supersede.signal];
    /** @param {boolean} failed */
    const onRetry = (failed) => {
      request.failed ||= failed;
      // Its repeats need their connections. The oldest may be about to be answered.
      if (!superseded.aborted) this.#cancel(this.#requests.slice(1, -1));
    };
    const askedAt = performance.now();
    try {
      const options = { signal, superseded, onRetry, retry: policyForMoves() };
      const { state, matched } = await this.#send(request.batch, options);
      if (signal.aborted) return;
      if (matched === undefined) this.#onAnswer(request.batch, state, askedAt);
      else this.#onConflict(request.batch, state, matched, askedAt);
      if (!this.unanswered.length) this.dispatchEvent(new Event("idle"));
    } catch (error) {
      await this.#onRefusal(request, error);
    }
  }

  /**
   * @param {Batch} batch
   * @param {S} state
   * @param {number} askedAt
   */
  #onAnswer(batch, state, askedAt) {
    recordRoundTrip(performance.now() - askedAt);
    if (state.started_at && !this.state?.started_at) this.#startLate(state);
    const before = this.#reported;
    this.#confirm(endOf(batch));
    this.accept(state, askedAt);
    const now = this.state ?? state;
    if (now.moves_count === before?.moves_count) return;
    [this.opened, this.#reported] = [openedBetween((before ?? now).board, now.board), now];
    this.dispatchEvent(new Event("answered"));
  }

  /**
   * Another tab or device moved first. Those of our moves that the log lacks follow its own.
   * @param {Batch} batch
   * @param {S} state
   * @param {number} matched
   * @param {number} askedAt
   */
  #onConflict({ after }, state, matched, askedAt) {
    this.#confirm(after + matched);
    this.#stopSending(this.unanswered);
    // A server that was restored from a backup is behind us, and right all the same.
    if (state.moves_count < after) this.state = state;
    this.accept(state, askedAt);
  }

  /**
   * @param {Request} request
   * @param {unknown} error
   */
  async #onRefusal(request, error) {
    const [signal, superseded] = [request.stop.signal, request.supersede.signal];
    const earlier = this.#requests.filter((other) => other !== request);
    // Shorter batches may yet be accepted, and their moves are not to be dropped.
    if (!signal.aborted && !superseded.aborted) await Promise.all(earlier.map(({ over }) => over));
    if (signal.aborted) return;
    if (superseded.aborted) return this.#cancel([request]);
    const dropped = this.unanswered;
    this.dispatchEvent(new CustomEvent("failed", { detail: { error, dropped } }));
    // Unless a listener has already put other moves in their place.
    if (!signal.aborted) this.replace();
  }

  /** @param {number} end the log has our moves up to this place */
  #confirm(end) {
    this.#cancel(this.#requests.filter(({ batch }) => endOf(batch) <= end));
    if (!this.batch || end <= this.batch.after) return;
    const moves = this.batch.moves.slice(end - this.batch.after);
    this.batch = moves.length ? { after: end, moves } : null;
  }

  /** @param {S} state the first in which the server's clock runs */
  #startLate(state) {
    const sentMs = this.batch?.moves.at(-1)?.t_ms ?? 0;
    const skippedMs = this.clock.skipOutage(state.elapsed_ms, sentMs);
    for (const move of this.queue) move.t_ms = Math.max(sentMs, (move.t_ms ?? 0) - skippedMs);
  }
}

/**
 * How many moves of the log the next request follows.
 * @param {SavedBatch | null} sent
 * @param {State} state
 */
function placeOf(sent, { version, moves_count }) {
  if (sent?.version === undefined) return sent?.after ?? moves_count;
  // If the version has moved on, it was most likely by this batch. The server checks that.
  return Math.max(0, moves_count - (sent.version === version ? 0 : sent.moves.length));
}
