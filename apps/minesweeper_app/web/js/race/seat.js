/**
 * The player's own board in a match. As in solo play, unanswered moves are kept on the device, and
 * only the tab that last opened the match or moved in it sends them.
 *
 * Events: `change`; `answered`.
 */

/** @import { Options } from "../api/http.js" */
/** @import { Action, Match } from "../api/types.js" */
/** @import { Batch, State } from "../play/move-queue.js" */
/** @import { MatchFeed } from "./feed.js" */
import { refusedWith } from "../api/http.js";
import { currentSession, onPlayerChange } from "../api/session.js";
import { EXPLODED, HIDDEN, countOpen, indexOf } from "../board/cells.js";
import { MoveQueue } from "../play/move-queue.js";
import { Claim } from "../play/ownership.js";
import { deviceStore } from "../storage.js";
import { notifyError } from "../ui/notices.js";
import { cellsOf, hasEnded, ownSeat } from "./match.js";

const PREFIX = "match.";
// Far longer than any match lasts.
const KEPT_MS = 86_400_000;

const records = {
  /** @param {string} name */
  read: (name) => deviceStore.read(PREFIX + name),
  /** @type {(name: string, record: object | null) => void} */
  write: (name, record) => deviceStore.write(PREFIX + name, record),
};

/** @type {Set<Seat>} */
const active = new Set();

/**
 * @param {Match} match as answered to a seated player, after the start
 * @returns {State}
 */
const stateOf = ({ me, now, starts_at }) => ({
  version: me?.version ?? 0,
  moves_count: me?.moves_count ?? 0,
  board: me?.board ?? [],
  started_at: starts_at,
  elapsed_ms: Date.parse(now) - Date.parse(starts_at ?? now),
  // A player who is out is not told where the mines are, so `cells` draws the ending.
  result: null,
});

export class Seat extends EventTarget {
  /** @type {number | undefined} */
  lastCell;
  /** @type {number | undefined} where the move was made that hit a mine */
  fatalCell;
  flagMode = false;
  /** @type {MoveQueue<State>} */
  #moves;
  #otherTabs = new BroadcastChannel("minesweeper.matches");
  #claim;
  #feed;
  #name;
  /** How many moves were made here, and how many the log had at the end of the match. */
  #made = 0;
  #logged = Infinity;

  /**
   * @param {MatchFeed} feed
   * @param {AbortSignal} signal after it aborts, the moves that were made are still sent
   */
  constructor(feed, signal) {
    super();
    this.#feed = feed;
    this.#name = `${feed.match.id}.${currentSession()?.player.id}`;
    const moves = new MoveQueue(feed.match, this.#send.bind(this));
    this.#moves = moves;
    this.#claim = new Claim(
      () => {
        const { flagMode, lastCell } = this;
        return { id: this.#name, flagMode, lastCell, batch: moves.batch, queue: moves.queue };
      },
      () => moves.replace(),
      records,
    );
    const saved = records.read(this.#name);
    [this.flagMode, this.lastCell] = [saved?.flagMode ?? false, saved?.lastCell];
    this.#listen(signal);
    active.add(this);
    this.#takeOver();
    if (feed.match.me?.board) moves.accept(stateOf(feed.match), performance.now());
    this.#onMatchChange();
  }

  get cells() {
    const { match } = this.#feed;
    const seat = ownSeat(match);
    if (match.result && seat) return cellsOf(match, seat);
    const { cells } = this.#moves;
    // Which mine a chord hit is not told until the end.
    return cells[this.fatalCell ?? -1] === HIDDEN
      ? cells.with(this.fatalCell ?? 0, EXPLODED)
      : cells;
  }

  get names() {
    return [this.#name];
  }

  get ended() {
    return this.#over;
  }

  get clock() {
    return this.#moves.clock;
  }

  get opened() {
    return this.#moves.opened;
  }

  /** Whether the board has arrived, which it does only after the countdown. */
  get dealt() {
    return this.#moves.state !== null;
  }

  get playable() {
    return this.dealt && !this.#over && !this.#feed.timeIsUp;
  }

  /** How many moves reached the server only after the match had ended, or never did. */
  get uncounted() {
    const stillIn = ownSeat(this.#feed.match)?.state === "playing";
    return stillIn ? Math.max(0, this.#made - this.#logged) : 0;
  }

  get #over() {
    return hasEnded(this.#feed.match) || ownSeat(this.#feed.match)?.state !== "playing";
  }

  /**
   * @param {Action} action
   * @param {number} index
   * @param {number} at
   */
  play(action, index, at) {
    if (!this.playable) return;
    if (!this.#claim.check()) this.#takeOver();
    this.lastCell = index;
    this.#moves.play(action, index, at);
  }

  /** @param {boolean} on */
  setFlagMode(on) {
    this.flagMode = on;
    if (!this.#claim.check() && !this.#over) this.#takeOver();
    this.#changed();
  }

  /** Send nothing more, and leave the unanswered moves on the device. */
  suspend() {
    this.#claim.suspend();
    this.#moves.replace();
    this.#otherTabs.close();
    active.delete(this);
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const [moves, feed] = [this.#moves, this.#feed];
    moves.addEventListener("sending", () => this.#claim.save());
    moves.addEventListener("change", () => this.#changed());
    moves.addEventListener("answered", () => this.dispatchEvent(new Event("answered")));
    moves.addEventListener("failed", (event) => {
      if (!this.#over) notifyError(/** @type {CustomEvent} */ (event).detail.error);
    });
    feed.addEventListener("seat", (event) => {
      const { match, askedAt } = /** @type {CustomEvent} */ (event).detail;
      if (match.result) this.#logged = match.me.moves_count;
      // The reply to a batch is left to the queue, or its moves would be drawn twice.
      if (!moves.batch || !moves.state) moves.accept(stateOf(match), askedAt);
    });
    feed.addEventListener("change", () => this.#onMatchChange());
    this.#otherTabs.addEventListener("message", ({ data }) => feed.accept(data), { signal });
    const suspendIfDone = () => signal.aborted && !moves.unanswered.length && this.suspend();
    for (const type of ["idle", "failed"])
      moves.addEventListener(type, () => setTimeout(suspendIfDone));
    signal.addEventListener("abort", suspendIfDone);
  }

  #changed() {
    this.#made = Math.max(this.#made, this.#moves.count);
    this.#claim.save();
    this.dispatchEvent(new Event("change"));
  }

  #takeOver() {
    const saved = records.read(this.#name);
    this.#moves.replace({ batch: saved?.batch, queue: saved?.queue });
    this.#claim.take();
  }

  #onMatchChange() {
    const moves = this.#moves;
    if (this.#over) {
      this.#claim.release();
      // A batch that is under way may be the one that ended the race, and brings the last board.
      moves.queue.length = 0;
    }
    const { match } = this.#feed;
    const behind = moves.state && (ownSeat(match)?.opened ?? 0) > countOpen(moves.cells);
    // The player has moved on another device.
    if (behind && !moves.unanswered.length && !match.result) void this.#feed.read();
  }

  /**
   * @param {Batch} batch
   * @param {Options} options
   */
  async #send(batch, options) {
    try {
      const match = await this.#feed.sendBatch(batch, options);
      const state = stateOf(match);
      const last = batch.moves[state.moves_count - batch.after - 1];
      if (last && ownSeat(match)?.state === "exploded") {
        this.lastCell = this.fatalCell = indexOf(match, last.row, last.col);
      }
      if (active.has(this)) this.#otherTabs.postMessage(match);
      return { state };
    } catch (error) {
      if (!refusedWith(error, 409) || error.code !== "version_conflict") throw error;
      return { state: stateOf(error.body.match), matched: error.body.matched };
    }
  }
}

onPlayerChange(() => [...active].forEach((seat) => seat.suspend()));

for (const name of deviceStore.namesUnder(PREFIX)) {
  if (Date.now() - records.read(name).savedAt > KEPT_MS) records.write(name, null);
}
