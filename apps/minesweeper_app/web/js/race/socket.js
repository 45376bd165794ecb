/** A WebSocket that watches one match, and reconnects. Nothing depends on its working. */

/** @import { Match } from "../api/types.js" */
import { pause } from "../api/retry.js";
import { getConfig } from "../api/routes.js";
import { currentSession, freshSession } from "../api/session.js";

/** @typedef {{status: number, body: any, retry_after?: number}} Reply */

// A connection that drops silently stays open for minutes, unless we close it.
const REPLY_TIMEOUT_MS = 8000;
const MAX_RECONNECT_MS = 30_000;

export class MatchSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (reply: Reply | null) => void>} */
  #pending = new Map();
  #lastId = 0;
  #watching = false;
  #overdue = false;
  #retryAfterMs = 0;
  #disconnect = () => {};
  #matchId;
  #onMatch;
  #onState;

  /**
   * @param {string} matchId
   * @param {(match: Match, askedAt?: number) => void} onMatch
   * @param {() => void} onState called when `live` may have changed
   */
  constructor(matchId, onMatch, onState) {
    this.#matchId = matchId;
    this.#onMatch = onMatch;
    this.#onState = onState;
  }

  /** Whether pushes and replies can be expected. */
  get live() {
    return this.#watching && !this.#overdue;
  }

  /**
   * Stay connected until the signal aborts.
   * @param {AbortSignal} signal
   */
  async run(signal) {
    signal.addEventListener("abort", () => this.#disconnect());
    addEventListener("offline", () => this.#disconnect(), { signal });
    const { socket_url } = await getConfig(signal);
    for (let failures = 0; socket_url && !signal.aborted; failures++) {
      if (navigator.onLine && (await this.#connect(socket_url))) failures = 0;
      const backoffMs = Math.min(500 * 2 ** failures, MAX_RECONNECT_MS) * (1 - Math.random() / 2);
      await pause(Math.max(backoffMs, this.#retryAfterMs), signal);
    }
  }

  /** Ask for the match as it is now, and for its pushes. */
  async watch() {
    const askedAt = performance.now();
    const socket = this.#socket;
    const reply = await this.request({ type: "watch", match_id: this.#matchId });
    if (socket !== this.#socket) return;
    this.#retryAfterMs = 1000 * (reply?.retry_after ?? 0);
    if (reply?.status !== 200) return this.#disconnect();
    this.#watching = true;
    this.#onMatch(reply.body, askedAt);
  }

  /**
   * @param {object} message
   * @returns {Promise<Reply | null>} null if no reply will come
   */
  async request(message) {
    const session = currentSession() && (await freshSession().catch(() => null));
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return null;
    const id = ++this.#lastId;
    const timeout = setTimeout(this.#disconnect, REPLY_TIMEOUT_MS);
    socket.send(JSON.stringify({ ...message, id, token: session?.access_token }));
    const reply = await new Promise((resolve) => this.#pending.set(id, resolve));
    clearTimeout(timeout);
    this.#pending.delete(id);
    return reply;
  }

  /** A reply is late, so the socket is not relied on until it is next heard from. */
  markOverdue() {
    this.#overdue = true;
    this.#onState();
  }

  /**
   * @param {string} url
   * @returns {Promise<boolean>} once it has closed, whether it ever watched the match
   */
  #connect(url) {
    return new Promise((resolve) => {
      const socket = (this.#socket = new WebSocket(url));
      const disconnect = () => {
        if (this.#socket !== socket) return;
        resolve(this.#watching);
        [this.#socket, this.#watching, this.#overdue] = [null, false, false];
        // Closing one that has yet to open would be logged as an error.
        if (socket.readyState === WebSocket.OPEN) socket.close();
        this.#dropPending();
        this.#onState();
      };
      this.#disconnect = disconnect;
      socket.addEventListener("close", disconnect);
      socket.addEventListener("open", () =>
        this.#socket === socket ? this.watch() : socket.close(),
      );
      socket.addEventListener("message", ({ data }) => this.#receive(data));
    });
  }

  /** @param {string} data */
  #receive(data) {
    const message = JSON.parse(data);
    this.#overdue = false;
    if (message.type === "match") this.#onMatch(message.match);
    else if (message.type === "reply" && message.id) this.#pending.get(message.id)?.(message);
    // A gateway's own error does not say which message it refuses.
    else this.#dropPending();
  }

  #dropPending() {
    for (const resolve of this.#pending.values()) resolve(null);
  }
}
