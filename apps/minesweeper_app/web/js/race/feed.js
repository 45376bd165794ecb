/**
 * The newest state of one match, from replies, pushes and polls, and the server's time.
 *
 * Events: `change`; `seat`, whose detail is a `match` that has `me`, and when it was `askedAt`.
 */

/** @import { Options } from "../api/http.js" */
/** @import { Match } from "../api/types.js" */
import { ApiError, refusedWith } from "../api/http.js";
import { abortable, pause, policyForMoves } from "../api/retry.js";
import { endedLongAgo, hasEnded, ownSeat, rematchOffered } from "./match.js";
import { actOnMatch, getMatch, removePlayer, sendMatchMoves } from "./routes.js";
import { MatchSocket } from "./socket.js";

// How long after the last update to read the match. With a socket, that only makes up for a lost push.
const POLL_MS = { racing: 1000, otherwise: 2000, ended: 3000 };
const RESYNC_MS = { player: 10_000, spectator: 30_000 };
// Long after the end, a moderator can change a duel's rating, and a rematch can start or lapse.
const OLD_POLL_MS = 30_000;
const SOONEST_READ_MS = 50;
const AFTER_FAILURE_MS = 3000;
const NO_MOVES = { version: 0, moves: [], warm_up: true };

export class MatchFeed extends EventTarget {
  /** The server's time less `performance.now()`. The device's own clock may be wrong. */
  #offset = -Infinity;
  #updatedAt = performance.now();
  #hasOwnBoard = false;
  #reading = false;
  #timer = 0;
  #socket;
  #signal;

  /**
   * @param {Match} match
   * @param {number} askedAt
   * @param {AbortSignal} signal stops the socket and the polling, but not `sendBatch`
   */
  constructor(match, askedAt, signal) {
    super();
    this.match = match;
    this.#signal = signal;
    this.#socket = new MatchSocket(match.id, this.accept.bind(this), () => this.#scheduleRead());
    this.accept(match, askedAt);
    // If no socket can be had, polling goes on.
    const mayChange = match.status !== "cancelled" && !this.#isOld;
    if (mayChange || match.rating_note === "held") this.#socket.run(signal).catch(() => {});
    const wake = () => document.hidden || this.read();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** The server's time, or a little before it. */
  now() {
    return performance.now() + this.#offset;
  }

  /** Since the start, so negative in the countdown. It stops at the end, or at the time limit. */
  get elapsedMs() {
    const { starts_at, ends_at, ended_at } = this.match;
    const until = ended_at ? Date.parse(ended_at) : Math.min(this.now(), Date.parse(ends_at ?? ""));
    return until - Date.parse(starts_at ?? "");
  }

  /** Known without the server, which may be out of reach. */
  get timeIsUp() {
    return this.now() >= Date.parse(this.match.ends_at ?? "");
  }

  get #isOld() {
    return endedLongAgo(this.match, this.now());
  }

  get #isFinal() {
    const { match } = this;
    return match.status === "cancelled" || (this.#isOld && !match.rated && !rematchOffered(match));
  }

  /**
   * @param {Match} match
   * @param {number} [askedAt] by `performance.now()`; a push was not asked for
   */
  accept(match, askedAt = -Infinity) {
    if (match.id !== this.match.id) return;
    const now = Date.parse(match.now);
    this.#updatedAt = performance.now();
    this.#offset = Math.min(Math.max(this.#offset, now - this.#updatedAt), now - askedAt);
    // The countdown ends without a new revision.
    const newer = match.revision - this.match.revision || now - Date.parse(this.match.now);
    if (newer >= 0) this.match = match;
    if (match.me?.board) {
      this.#hasOwnBoard = true;
      this.dispatchEvent(new CustomEvent("seat", { detail: { match, askedAt } }));
    }
    this.#scheduleRead();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {"join" | "start" | "leave" | "resign"} action
   * @param {AbortSignal} [signal]
   */
  act(action, signal = this.#signal) {
    return this.#acceptReply(actOnMatch(this.match.id, action, { signal }));
  }

  /**
   * @param {string} playerId
   * @param {AbortSignal} signal
   */
  remove(playerId, signal) {
    return this.#acceptReply(removePlayer(this.match.id, playerId, signal));
  }

  /**
   * Send a batch on the socket, and also over HTTP if that is not answered in time. The server
   * applies it once, however many copies arrive.
   * @param {object} body
   * @param {Options} options
   */
  sendBatch(body, options) {
    const done = new AbortController();
    const signal = AbortSignal.any([done.signal, options.signal ?? done.signal]);
    const overHttp = () => sendMatchMoves(this.match.id, body, { ...options, signal });
    if (!this.#socket.live) return this.#acceptReply(overHttp());

    const reply = this.#socket.request({ type: "match_moves", match_id: this.match.id, body });
    /** @type {Promise<Match>} */
    const answer = new Promise((resolve, reject) => {
      let sentOverHttp = false;
      const fallBack = () => {
        if (!sentOverHttp && !signal.aborted) overHttp().then(resolve, reject);
        sentOverHttp = true;
      };
      const late = () => {
        if (!sentOverHttp) this.#socket.markOverdue();
        fallBack();
      };
      pause((options.retry ?? policyForMoves()).slowMs, signal).then(late, () => {});
      void reply.then((got) => {
        if (got?.status === 200) resolve(got.body);
        else if (got?.status === 409) reject(new ApiError({ ...got, retryAfterMs: 0 }));
        // HTTP knows how to renew a token, and how to wait out a limit.
        else fallBack();
      });
    });
    return this.#acceptReply(abortable(answer, options.signal).finally(() => done.abort()));
  }

  /** Have the browser cache the preflight for moves, in case the socket fails in the race. */
  warm() {
    const request = sendMatchMoves(this.match.id, NO_MOVES, { signal: this.#signal });
    this.#acceptReply(request).catch(() => {});
  }

  async read() {
    if (this.#reading || this.#signal.aborted) return;
    this.#reading = true;
    try {
      await this.#readOnce();
    } catch {
      await pause(AFTER_FAILURE_MS);
    }
    this.#reading = false;
    this.#scheduleRead();
  }

  async #readOnce() {
    const signal = this.#signal;
    if (ownSeat(this.match)) {
      try {
        // Unlike a GET, this refuses a stale token, and is not throttled along with spectators.
        return await this.sendBatch(NO_MOVES, { signal, retry: policyForMoves() });
      } catch (error) {
        if (!refusedWith(error, 403)) throw error;
      }
    }
    return this.#socket.live
      ? this.#socket.watch()
      : this.#acceptReply(getMatch(this.match.id, signal));
  }

  /** @param {Promise<Match>} request just sent. A 409 tells the state of the match as well. */
  async #acceptReply(request) {
    const askedAt = performance.now();
    try {
      const match = await request;
      this.accept(match, askedAt);
      return match;
    } catch (error) {
      if (refusedWith(error, 409) && error.body?.match) this.accept(error.body.match, askedAt);
      throw error;
    }
  }

  #scheduleRead() {
    clearTimeout(this.#timer);
    if (this.#signal.aborted || this.#isFinal) return;
    const waitMs = Math.min(this.#untilDeadline(), this.#untilPoll());
    if (waitMs === Infinity) return;
    this.#timer = setTimeout(() => this.read(), Math.max(SOONEST_READ_MS, waitMs));
  }

  /** Nothing is pushed when only time passes. */
  #untilDeadline() {
    const { match } = this;
    if (hasEnded(match)) return Infinity;
    if (match.status === "playing" && ownSeat(match) && !this.#hasOwnBoard) return 0;
    const deadline = match.status === "countdown" ? match.starts_at : match.ends_at;
    return Date.parse(deadline ?? match.waits_until ?? "") - this.now();
  }

  #untilPoll() {
    const { match } = this;
    const seated = Boolean(ownSeat(match));
    if (document.hidden && (!seated || hasEnded(match))) return Infinity;
    let gapMs = POLL_MS.otherwise;
    if (this.#isOld) gapMs = OLD_POLL_MS;
    else if (this.#socket.live) gapMs = seated ? RESYNC_MS.player : RESYNC_MS.spectator;
    else if (hasEnded(match)) gapMs = POLL_MS.ended;
    else if (seated && match.status === "playing") gapMs = POLL_MS.racing;
    return this.#updatedAt + gapMs - performance.now();
  }
}
