/** When each move of a recorded game was made, and the board after any number of them. */

/** @import { Replay } from "../api/types.js" */
import {
  HIDDEN,
  allHidden,
  beginMove,
  countOpen,
  indexOf,
  indexSet,
  neighbours,
  withEnding,
} from "../board/cells.js";

/**
 * The time of each move by the server's clock. These never fall, and end on the game's time.
 * @param {{time_ms: number, moves: {t_ms: number, at_ms?: number | null}[]}} replay
 */
export function moveTimes({ time_ms, moves }) {
  let latest = 0;
  const stamps = moves.map(({ t_ms }) => (latest = Math.max(latest, t_ms)));
  const arrivals = moves.map(({ at_ms }) => at_ms ?? NaN);
  // A game stored without arrivals has only the client's stamps, which are scaled to its time.
  if (arrivals.some(Number.isNaN)) {
    return stamps.map((stamp) => (stamp === latest ? time_ms : (stamp / latest) * time_ms));
  }
  // Moves that arrived together keep their own spacing, within the wait for their request.
  const lastOf = new Map(arrivals.map((arrival, index) => [arrival, stamps[index]]));
  let [previous, current] = [0, 0];
  return arrivals.map((arrival, index) => {
    if (arrival > current) [previous, current] = [current, arrival];
    const early = (lastOf.get(arrival) ?? 0) - stamps[index];
    return Math.min(time_ms, Math.max(previous, current - early));
  });
}

/**
 * The first cell that a move opened. The log also has reveals that did nothing, as on a flag.
 * @param {Pick<Replay, "rows" | "cols" | "moves">} replay
 * @returns {number | undefined}
 */
export function firstOpened(replay) {
  const cells = allHidden(replay);
  for (const move of replay.moves) {
    const [index] = beginMove(replay, cells, move);
    if (index !== undefined) return index;
  }
}

export class Timeline {
  /** @type {Set<number>} */
  #exploded = new Set();
  /** @type {string[]} */
  #cells;
  #played = 0;
  #mines;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#mines = indexSet(replay, replay.mine_cells);
    this.#cells = allHidden(replay);
    this.times = moveTimes(replay);
  }

  /** @param {number} ms */
  movesBy(ms) {
    return this.times.findLastIndex((time) => time <= ms) + 1;
  }

  /** @param {number} count */
  cellOfMove(count) {
    const move = this.#replay.moves[count - 1];
    return move ? indexOf(this.#replay, move.row, move.col) : null;
  }

  /** @param {number} count */
  after(count) {
    const replay = this.#replay;
    if (count < this.#played) {
      [this.#cells, this.#played] = [allHidden(replay), 0];
      this.#exploded.clear();
    }
    for (; this.#played < count; this.#played++) {
      this.#open(beginMove(replay, this.#cells, replay.moves[this.#played]));
    }
    // The moves of a race may stop short of an ending.
    const ended =
      this.#exploded.size > 0 || countOpen(this.#cells) + this.#mines.size === this.#cells.length;
    return ended ? withEnding(this.#cells, this.#mines, this.#exploded) : [...this.#cells];
  }

  /** @param {number[]} waiting grows as zeros are found */
  #open(waiting) {
    for (const index of waiting) {
      if (this.#mines.has(index)) this.#exploded.add(index);
      else if (this.#cells[index] === HIDDEN) {
        const around = neighbours(this.#replay, index);
        const number = around.filter((other) => this.#mines.has(other)).length;
        this.#cells[index] = String(number);
        if (number === 0) waiting.push(...around);
      }
    }
  }
}
