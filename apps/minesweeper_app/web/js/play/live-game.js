/**
 * One game and its line to the server. One request is in flight at a time, and the moves made
 * meanwhile form the next batch. A batch is sent again unchanged until it is answered, which the
 * server recognises, so no move is lost or made twice.
 *
 * Events: `change`; `sending` and `answered`, around each batch; `failed`, with the error as its detail.
 */

/** @import { Action, Game, Move } from "../api/types.js" */
/** @import { Setup } from "./setup.js" */
import { ApiError, refusedWith } from "../api/http.js";
import { randomToken } from "../api/random.js";
import { abandonGame, createGame, getGame, sendMoves, warmUp } from "../api/routes.js";
import { HIDDEN, positionOf } from "../board/cells.js";
import { Clock } from "./clock.js";
import { noteRoundTrip, policyForMoves } from "../api/retry.js";
import { predict, wouldChange } from "./prediction.js";
import { requestFor } from "./setup.js";

const MAX_BATCH = 100;
// An idle Lambda function is kept for some minutes.
const STAYS_WARM_MS = 3 * 60_000;

/**
 * @typedef {object} Saved all that a reload needs to carry on
 * @property {Setup} setup
 * @property {string} [key]
 * @property {string} [id]
 * @property {boolean} [untouched] no move of this game had been sent
 * @property {{version: number, moves: Move[]} | null} [batch]
 * @property {Move[]} [queue]
 */

export class LiveGame extends EventTarget {
  /** @type {Game | null} the server's latest word */
  game = null;
  clock = new Clock();
  /** @type {number | undefined} the first cell that was revealed, if it was done here */
  firstCell;
  #key;
  #wasUntouched;
  #batch;
  #queue;
  /** @type {Promise<void> | null} */
  #work = null;
  /** @type {Promise<void> | null} */
  #warming = null;
  #contactAt = -Infinity;
  #left = false;

  /** @param {Saved} saved */
  constructor({ setup, key = randomToken(), id, untouched = false, batch = null, queue = [] }) {
    super();
    this.setup = setup;
    this.id = id;
    this.#key = key;
    this.#wasUntouched = untouched;
    this.#batch = batch;
    this.#queue = queue;
    this.cells = predict(setup, null, this.#unanswered);
    const last = this.#unanswered.findLast((move) => move.action === "reveal");
    if (last && !this.loading) this.clock.start(performance.now() - last.t_ms);
    this.#run();
  }

  /** @returns {Saved} */
  get saved() {
    return {
      setup: this.setup,
      key: this.#key,
      id: this.id,
      untouched: this.#untouched && !this.#batch,
      batch: this.#batch,
      queue: this.#queue,
    };
  }

  /** A blank board takes clicks at once, but one that is under way must first be seen. */
  get loading() {
    return Boolean(this.id) && !this.game && !this.#wasUntouched;
  }

  get #untouched() {
    return this.game ? !this.game.moves_count : this.#wasUntouched;
  }

  get playable() {
    return !this.loading && !this.game?.result;
  }

  get #unanswered() {
    return [...(this.#batch?.moves ?? []), ...this.#queue];
  }

  /**
   * @param {Action} action
   * @param {number} index
   * @param {number} at
   */
  play(action, index, at) {
    if (!this.playable) return;
    if (action === "reveal" && this.cells[index] === HIDDEN && !this.clock.running) {
      this.clock.start(at);
      this.firstCell = index;
    }
    const [row, col] = positionOf(this.setup, index);
    this.#queue.push({ action, row, col, t_ms: this.clock.stamp(at) });
    this.#run();
    this.#changed();
  }

  /** Take back every move if none has been sent, which saves dealing another game. */
  rewind() {
    if (this.loading || this.#batch || this.game?.moves_count) return false;
    this.#queue = [];
    this.clock.reset();
    this.#changed();
    return true;
  }

  /** @param {boolean} [now] even if the server has heard from us lately */
  warm(now = false) {
    if (!this.game || this.game.result || this.#unanswered.length || this.#left) return;
    if (!now && Date.now() - this.#contactAt < STAYS_WARM_MS) return;
    this.#contactAt = Date.now();
    const askedAt = performance.now();
    this.#warming = warmUp(this.game).then(
      (game) => this.accept(game, askedAt),
      (error) => {
        if (refusedWith(error, 404) && !this.#work) this.#fail(error);
      },
    );
  }

  /**
   * Take the server's word, from a reply or from another tab, unless we have a newer one.
   * @param {Game} game
   * @param {number} askedAt
   */
  accept(game, askedAt) {
    if (!this.game || game.version >= this.game.version) {
      [this.game, this.id] = [game, game.id];
      if (game.started_at && !game.result) this.clock.follow(game.elapsed_ms, askedAt);
    }
    if (this.game.result) this.#queue = [];
    this.#changed();
  }

  /**
   * Delete the game once its moves are in, since the last of them may have finished it.
   * @param {number} fewerThan a game with this many moves is kept
   */
  async abandon(fewerThan) {
    this.#left = true;
    await Promise.all([this.#work, this.#warming]);
    if (!this.game || this.game.result || this.game.moves_count >= fewerThan) return false;
    await abandonGame(this.game.id);
    return true;
  }

  #run() {
    this.#work ??= this.#catchUp();
  }

  async #catchUp() {
    try {
      const askedAt = performance.now();
      if (!this.game) this.accept(await this.#open(), askedAt);
      while (this.game && (this.#batch || this.#queue.length)) await this.#sendBatch(this.game);
      this.#work = null;
      this.warm();
    } catch (error) {
      this.#work = null;
      this.#fail(error);
    }
  }

  /** @returns {Promise<Game>} */
  async #open() {
    if (!this.id) return createGame(requestFor(this.setup), this.#key);
    const game = await getGame(this.id);
    if (!(this.#wasUntouched && game.moves_count && this.#queue.length)) return game;
    // It was begun elsewhere, and these clicks were meant for a blank board.
    this.#startOver();
    return this.#open();
  }

  #startOver() {
    [this.game, this.id, this.#key, this.#wasUntouched] = [null, undefined, randomToken(), false];
    this.#contactAt = -Infinity;
  }

  /** @param {Game} game */
  async #sendBatch({ id, version }) {
    const batch = (this.#batch ??= { version, moves: this.#queue.splice(0, MAX_BATCH) });
    this.dispatchEvent(new Event("sending"));
    this.#contactAt = Date.now();
    const askedAt = performance.now();
    try {
      // Dealing may take a while, and the server's clock is not yet running.
      const reply = await sendMoves(id, batch, { retry: policyForMoves() });
      noteRoundTrip(performance.now() - askedAt);
      this.#batch = null;
      this.accept(reply, askedAt);
      this.dispatchEvent(new Event("answered"));
    } catch (error) {
      if (!(error instanceof ApiError) || !error.game || error.code === "move_limit") throw error;
      // Another tab or device moved first. Our moves follow its own, unless they already show.
      this.#batch = null;
      if (wouldChange(error.game, batch.moves)) this.#queue.unshift(...batch.moves);
      // A server that was restored from a backup is behind us, and right all the same.
      if (error.game.version < batch.version) this.game = error.game;
      this.accept(error.game, askedAt);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const refused = this.#unanswered;
    this.#batch = null;
    this.#queue = [];
    if (refusedWith(error, 404) && this.#untouched && !this.#left) {
      // An untouched game expired, or another tab dropped it: any new one will do as well.
      this.#startOver();
      this.#queue = refused;
      this.#run();
    } else {
      if (!this.game?.started_at) this.clock.reset();
      if (error instanceof ApiError && error.code === "deal_failed") this.#keepFlags(refused);
      this.dispatchEvent(new CustomEvent("failed", { detail: error }));
    }
    this.#changed();
  }

  /** @param {Move[]} refused for their first reveal, which was no fault of the flags among them */
  #keepFlags(refused) {
    const flags = refused.filter(({ action }) => action === "flag" || action === "unflag");
    this.#queue = flags.map((move) => ({ ...move, t_ms: 0 }));
    if (flags.length) this.#run();
  }

  #changed() {
    this.cells = predict(this.setup, this.game, this.#unanswered);
    this.dispatchEvent(new Event("change"));
  }
}
