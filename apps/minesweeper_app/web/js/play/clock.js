/** A game's two clocks: the player's, which stamps moves, and our estimate of the server's. */

// A gap between the clocks beyond this is an outage, and not the usual delay of the network.
export const OUTAGE_MS = 2500;

export class Clock {
  /** @type {{player: number, server: number} | null} when each began, by `performance.now()` */
  #began = null;
  #quickestReplyMs = Infinity;

  get running() {
    return this.#began !== null;
  }

  /** Whether only slow replies have told the server's time, so that it is worth asking again. */
  get uncertain() {
    return this.running && this.#quickestReplyMs > OUTAGE_MS;
  }

  /** @param {number} at */
  start(at) {
    this.#began ??= { player: at, server: at };
  }

  reset() {
    this.#began = null;
  }

  /**
   * A move's `t_ms`.
   * @param {number} at
   */
  stamp(at) {
    return this.#began ? Math.max(0, Math.round(at - this.#began.player)) : 0;
  }

  elapsedMs() {
    return this.#began ? Math.max(0, performance.now() - this.#began.server) : 0;
  }

  /**
   * If the first reveal reached the server late, the game began only then.
   * @param {number} elapsedMs in the server's answer to it
   * @param {number} sentMs the last `t_ms` that was sent, which later ones must not fall below
   * @returns {number} by how much the player's clock was put back
   */
  skipOutage(elapsedMs, sentMs) {
    const server = performance.now() - elapsedMs;
    if (!this.#began || server - this.#began.server < OUTAGE_MS) return 0;
    const player = Math.min(server, performance.now() - sentMs);
    const skippedMs = Math.round(player - this.#began.player);
    this.#began = { player, server };
    return skippedMs;
  }

  /**
   * The server read its clock at some time between our asking and now. An estimate that agrees
   * with this is left alone, so the timer does not jitter with the network.
   * @param {number} elapsedMs
   * @param {number} askedAt
   */
  sync(elapsedMs, askedAt) {
    const [earliest, latest] = [askedAt - elapsedMs, performance.now() - elapsedMs];
    this.#quickestReplyMs = Math.min(this.#quickestReplyMs, latest - earliest);
    const { player, server } = this.#began ?? { player: earliest, server: earliest };
    this.#began = {
      // The player's clock is behind the server's only after the device has slept.
      player: Math.min(player, latest),
      server: Math.min(Math.max(server, earliest), latest),
    };
  }
}
