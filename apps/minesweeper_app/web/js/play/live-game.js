/**
 * One solo game in this tab: creating or loading it, sending its moves, and owning it. A tab that
 * does not own the game shows it, and takes it over with its first move.
 *
 * Events: `change`; `answered`; `taken`, by another tab; `failed`, with the error as its detail.
 */

/** @import { Options } from "../api/http.js" */
/** @import { Action, Game, Move } from "../api/types.js" */
/** @import { Batch } from "./move-queue.js" */
/** @import { Bookmark } from "./saved-games.js" */
import { ApiError, refusedWith } from "../api/http.js";
import { randomToken } from "../api/random.js";
import { createGame, getGame, sendMoves, warmUp } from "../api/routes.js";
import { onPlayerChange } from "../api/session.js";
import { MoveQueue } from "./move-queue.js";
import { Claim } from "./ownership.js";
import { wouldChange } from "./prediction.js";
import { recordName, readSaved } from "./saved-games.js";
import { requestFor } from "./setup.js";

// An idle Lambda function is kept for some minutes.
const STAYS_WARM_MS = 3 * 60_000;

/** Clicks that were meant for a blank board met a game that was begun elsewhere. */
class BegunElsewhere extends Error {}

/** @param {Move} move */
const isReveal = ({ action }) => action === "reveal";

/** @type {Set<LiveGame>} */
const active = new Set();

export class LiveGame extends EventTarget {
  /** @type {MoveQueue<Game>} */
  #moves;
  #claim;
  #id;
  #key;
  #wasUntouched;
  /** @type {Promise<void> | null} */
  #opening = null;
  /** @type {Promise<void> | null} */
  #warming = null;
  #contactAt = -Infinity;
  #left = false;
  #stop = new AbortController();

  /**
   * @param {Bookmark} bookmark
   * @param {boolean} [own] false to show a game that another tab is playing
   */
  constructor(bookmark, own = true) {
    super();
    this.setup = bookmark.setup;
    this.flagMode = bookmark.flagMode ?? false;
    this.firstCell = bookmark.firstCell;
    this.lastCell = bookmark.lastCell;
    this.#id = bookmark.id;
    this.#key = bookmark.key ?? randomToken();
    this.#wasUntouched = bookmark.untouched ?? false;
    this.#moves = new MoveQueue(this.setup, (batch, options) => this.#send(batch, options));
    this.#claim = new Claim(
      () => ({ ...this.bookmark, batch: this.#moves.batch, queue: this.#moves.queue }),
      (taken) => this.#lose(taken),
    );
    this.#listen();
    active.add(this);
    if (own) this.#takeOver(bookmark);
    this.#open();
  }

  get game() {
    return this.#moves.state;
  }

  get id() {
    return this.game?.id ?? this.#id;
  }

  /** Until it has an id, a game goes by its `Idempotency-Key`. */
  get names() {
    return this.id ? [this.id, this.#key] : [this.#key];
  }

  get ended() {
    return Boolean(this.game?.result);
  }

  get cells() {
    return this.#moves.cells;
  }

  get clock() {
    return this.#moves.clock;
  }

  get owned() {
    return this.#claim.check();
  }

  /** @returns {Bookmark} */
  get bookmark() {
    const { id, flagMode, firstCell, lastCell } = this;
    // This is stored at every move, and a game under way is never dealt from its layout again.
    const setup = this.game?.moves_count ? { ...this.setup, layout: undefined } : this.setup;
    const untouched = this.#untouched && !this.#moves.batch;
    return { setup, key: this.#key, id, untouched, flagMode, firstCell, lastCell };
  }

  /** A blank board takes clicks at once, but one that is under way must first be seen. */
  get loading() {
    return Boolean(this.id) && !this.game && !this.#wasUntouched;
  }

  get playable() {
    return !this.loading && !this.game?.result;
  }

  get opened() {
    return this.#moves.opened;
  }

  get movesSeen() {
    return this.#moves.count;
  }

  get #untouched() {
    return this.game ? !this.game.moves_count : this.#wasUntouched;
  }

  /**
   * @param {Action} action
   * @param {number} index
   * @param {number} at
   */
  play(action, index, at) {
    if (!this.playable) return;
    if (!this.owned) this.#takeOver();
    if (action === "reveal" && !this.clock.running) this.firstCell = index;
    this.lastCell = index;
    this.#moves.play(action, index, at);
    this.#open();
  }

  /** Take back every move if none has been sent, which saves dealing another game. */
  rewind() {
    if (!this.owned || this.loading || this.#moves.batch || this.game?.moves_count) return false;
    this.#moves.replace();
    return true;
  }

  /** @param {boolean} [now] even if the server has heard from us lately */
  warm(now = false) {
    if (!this.game || this.game.result || this.#moves.unanswered.length || this.#left) return;
    if (!now && Date.now() - this.#contactAt < STAYS_WARM_MS) return;
    this.#contactAt = Date.now();
    const askedAt = performance.now();
    const { id } = this;
    this.#warming = warmUp(this.game, this.#stop.signal).then(
      (game) => this.accept(game, askedAt),
      (error) => {
        const idle = id === this.id && !this.#moves.unanswered.length;
        if (refusedWith(error, 404) && idle) this.#fail(error, []);
      },
    );
  }

  /**
   * @param {Game} game from the server or from another tab
   * @param {number} askedAt
   */
  accept(game, askedAt) {
    if (game.id === this.id) this.#moves.accept(game, askedAt);
  }

  /** @returns {Promise<boolean>} once the last moves are in, whether the game was still ours */
  async leave() {
    this.#left = true;
    await Promise.all([this.#opening, this.#warming]);
    while (this.#moves.unanswered.length) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    const { owned } = this;
    this.#claim.release();
    active.delete(this);
    return owned;
  }

  /** Send nothing more. Unanswered moves stay on the device, for when their player is back. */
  suspend() {
    this.#left = true;
    this.#claim.suspend();
    this.#stop.abort();
    this.#moves.replace();
    active.delete(this);
  }

  #listen() {
    const moves = this.#moves;
    moves.addEventListener("sending", () => this.#claim.save());
    moves.addEventListener("answered", () => this.dispatchEvent(new Event("answered")));
    moves.addEventListener("idle", () => this.warm(this.clock.uncertain));
    moves.addEventListener("change", () => {
      if (this.game?.result && !moves.batch) this.#claim.release();
      else this.#claim.save();
      this.dispatchEvent(new Event("change"));
    });
    moves.addEventListener("failed", (event) => {
      const { error, dropped } = /** @type {CustomEvent} */ (event).detail;
      this.#fail(error, dropped);
    });
  }

  /** @param {Bookmark} [fallback] whose moves to send if the device has no record of the game */
  #takeOver(fallback) {
    const saved = readSaved(recordName(this.bookmark)) ?? fallback;
    this.#moves.replace({ batch: saved?.batch, queue: saved?.queue });
    this.#claim.take();
    const last = this.#moves.unanswered.findLast(isReveal);
    if (last && !this.loading) this.clock.start(performance.now() - (last.t_ms ?? 0));
  }

  /** @param {boolean} taken */
  #lose(taken) {
    // The new owner sends them.
    this.#moves.replace();
    if (taken) this.dispatchEvent(new Event("taken"));
  }

  #open() {
    if (this.game || this.#opening) return;
    const askedAt = performance.now();
    const { signal } = this.#stop;
    const { id } = this;
    const request = id
      ? getGame(id, signal)
      : createGame(requestFor(this.setup), this.#key, signal);
    this.#opening = request.then(
      (game) => {
        this.#opening = null;
        const { queue } = this.#moves;
        if (this.#wasUntouched && game.moves_count && queue.length) return this.#startOver(queue);
        this.#moves.accept(game, askedAt);
        this.warm();
      },
      (error) => {
        this.#opening = null;
        if (!signal.aborted) this.#fail(error, this.#moves.unanswered);
      },
    );
  }

  /**
   * Make these moves on a new board instead.
   * @param {Move[]} queue
   */
  #startOver(queue) {
    this.#claim.release();
    this.#moves.state = null;
    [this.#id, this.#key, this.#wasUntouched] = [undefined, randomToken(), false];
    this.#contactAt = -Infinity;
    this.#claim.take();
    this.#moves.replace({ queue });
    this.#open();
  }

  /**
   * @param {Batch} batch
   * @param {Options} options
   */
  async #send(batch, options) {
    const wasBlank = this.#untouched;
    this.#contactAt = Date.now();
    try {
      return { state: await sendMoves(this.id ?? "", batch, options) };
    } catch (error) {
      if (!(error instanceof ApiError) || !error.game || error.code === "move_limit") throw error;
      const { game, matched = 0 } = error.body;
      const ours = batch.moves.slice(0, matched).some(isReveal);
      const reveals = this.#moves.unanswered.filter(isReveal);
      if (wasBlank && !ours && game.started_at && wouldChange(game, game, reveals)) {
        throw new BegunElsewhere();
      }
      return { state: game, matched };
    }
  }

  /**
   * @param {unknown} error
   * @param {Move[]} dropped
   */
  #fail(error, dropped) {
    // An untouched game may expire or be deleted, and any new one will do as well.
    const gone = refusedWith(error, 404) && this.#untouched;
    if ((gone || error instanceof BegunElsewhere) && !this.#left) return this.#startOver(dropped);
    // A failed deal is the fault of the first reveal, and not of the flags before it.
    const dealFailed = error instanceof ApiError && error.code === "deal_failed";
    const flags = dropped.filter(({ action }) => action === "flag" || action === "unflag");
    this.#moves.replace({ queue: dealFailed ? flags.map((move) => ({ ...move, t_ms: 0 })) : [] });
    this.dispatchEvent(new CustomEvent("failed", { detail: error }));
  }
}

onPlayerChange(() => [...active].forEach((live) => live.suspend()));
