/**
 * One API request, sent until it is answered or aborted. A slow attempt stays in flight beside its
 * retry and the first answer counts, so neither a cold start nor a lost packet is waited out.
 */

/** @import { ConnectionProblem } from "./connection.js" */
/** @import { RetryPolicy } from "./retry.js" */
/** @import { Game } from "./types.js" */
import { reportProblem } from "./connection.js";
import { BACKGROUND, abortable, backoffMs, pause, whileBusy } from "./retry.js";

// API Gateway gives up after as long.
const ATTEMPT_TIMEOUT_MS = 30_000;
// Over HTTP/1.1 a browser has six connections to a host, and other requests need some.
const MAX_IN_FLIGHT = 3;
const REPORT_AFTER_MS = 2500;

/**
 * @typedef {object} Options
 * @property {unknown} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal] once it aborts, nothing more is sent
 * @property {AbortSignal} [superseded] once it aborts, only the oldest attempt is awaited
 * @property {(failed: boolean) => void} [onRetry] called when an attempt has failed or is slow
 * @property {RetryPolicy} [retry]
 * @property {number} [maxAttempts] after these, fail with the last reply or with `NoReplyError`
 * @property {boolean} [probes] false where a reply without CORS headers need not mean a busy site
 * @typedef {{status: number, retryAfterMs: number, body: any}} Reply
 * @typedef {{abort: () => void, outcome: Promise<Reply | null>}} Attempt
 */

/** @type {Record<string, string>} */
const FIELD_WORDS = { q: "search", on: "day", col: "column", cols: "columns" };

/** @param {string} field its path in a request, such as `moves.0.col` or `player_id` */
function inWords(field) {
  const name = field.replace(/^.*\.|_id$/g, "");
  return FIELD_WORDS[name] ?? name.replaceAll("_", " ");
}

export class ApiError extends Error {
  /** @param {Reply} reply */
  constructor({ status, body }) {
    /** @type {{message: string, field: string}[]} */
    const errors = body?.errors ?? [];
    const causes = errors
      .map(({ field, message }) => `The ${inWords(field)} ${message}.`)
      .join(" ");
    const busy = status === 429 && "The site is busy. Try again later.";
    super(causes || body?.detail || busy || body?.message || `The server answered ${status}.`);
    this.status = status;
    this.body = body;
    /** @type {string | undefined} */
    this.code = body?.code;
    /** @type {Game | undefined} */
    this.game = body?.game;
  }
}

export class NoReplyError extends Error {
  constructor() {
    super("The server cannot be reached.");
  }
}

/**
 * @param {unknown} error
 * @param {number} status
 * @returns {error is ApiError}
 */
export const refusedWith = (error, status) => error instanceof ApiError && error.status === status;

/**
 * A refusal without a problem `code` comes from a gateway or a proxy, and says nothing of the game.
 * @param {Reply} reply
 * @param {RetryPolicy} policy
 */
function isTransient({ status, body }, { untilApiAnswers }) {
  if (status >= 500 || status === 429 || status === 408) return true;
  if (status < 300 || status === 401 || typeof body?.code === "string") return false;
  return status === 403 || Boolean(untilApiAnswers);
}

/** @type {Promise<string> | undefined} */
let apiUrl;

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function send(method, path, options = {}) {
  const retry = { ...BACKGROUND, untilApiAnswers: true };
  apiUrl ??= sendTo("GET", "config.json", { retry }).then((config) => config.api_url);
  return sendTo(method, (await abortable(apiUrl, options.signal)) + path, options);
}

/**
 * @param {string} method
 * @param {string} url
 * @param {Options} options
 */
async function sendTo(method, url, options) {
  const { signal, superseded, onRetry, retry = BACKGROUND, maxAttempts = Infinity } = options;
  const began = performance.now();
  /** @type {Attempt[]} oldest first */
  const inFlight = [];
  /** @type {Reply | null} */
  let failure = null;
  let [attempts, failures, dueAt, limitedUntil] = [0, 0, began, 0];
  superseded?.addEventListener("abort", () => inFlight.slice(1).forEach(({ abort }) => abort()));
  try {
    while ((attempts < maxAttempts && !superseded?.aborted) || inFlight.length) {
      signal?.throwIfAborted();
      const waitMs = attempts < maxAttempts ? dueAt - performance.now() : ATTEMPT_TIMEOUT_MS;
      const ended = attempts ? await firstToEnd(inFlight, waitMs, signal) : null;
      if (ended) {
        inFlight.splice(inFlight.indexOf(ended), 1);
        const reply = await ended.outcome;
        if (reply && reply.status < 300) return reply.body;
        if (reply && !isTransient(reply, retry)) throw new ApiError(reply);
        failure = reply;
        limitedUntil = Math.max(limitedUntil, performance.now() + (reply?.retryAfterMs ?? 0));
        const policy = reply?.status === 429 ? whileBusy(retry, performance.now() - began) : retry;
        dueAt = Math.max(limitedUntil, performance.now() + backoffMs(failures++, policy));
        onRetry?.(true);
      } else if (superseded?.aborted) {
        dueAt = performance.now() + retry.maxGapMs;
      } else if (attempts < maxAttempts) {
        if (attempts) onRetry?.(false);
        // The oldest may be about to be answered, and the newest finds a network that is back.
        if (inFlight.length === MAX_IN_FLIGHT) inFlight.splice(1, 1)[0].abort();
        inFlight.push(attempt(method, url, options, attempts++ > 0));
        dueAt = performance.now() + (attempts > 1 ? retry.maxGapMs : retry.slowMs);
      }
      if ((ended ? dueAt : performance.now()) - began > REPORT_AFTER_MS) {
        reportProblem(inFlight, problemOf(failure, limitedUntil));
      }
    }
    throw failure ? new ApiError(failure) : new NoReplyError();
  } finally {
    for (const { abort } of inFlight) abort();
    reportProblem(inFlight, null);
  }
}

/**
 * @param {Attempt[]} inFlight
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<Attempt | null>} null if none ends in time
 */
async function firstToEnd(inFlight, ms, signal) {
  const ends = inFlight.map((one) => one.outcome.then(() => one));
  const first = await Promise.race([...ends, pause(ms, signal).then(() => null)]);
  signal?.throwIfAborted();
  return first;
}

/**
 * @param {Reply | null} failure
 * @param {number} until
 * @returns {ConnectionProblem}
 */
function problemOf(failure, until) {
  if (!failure) return { kind: "unreachable" };
  // The API's own 429 is a limit on this player, and a gateway's is on everyone.
  if (failure.status === 429)
    return failure.body?.code ? { kind: "limited", until } : { kind: "busy" };
  return { kind: failure.status >= 500 || failure.status === 408 ? "trouble" : "blocked" };
}

/**
 * @param {string} method
 * @param {string} url
 * @param {Options} options
 * @param {boolean} isRetry
 * @returns {Attempt}
 */
function attempt(method, url, { body, headers, maxAttempts, probes = true }, isRetry) {
  const stop = new AbortController();
  const timeout = setTimeout(() => stop.abort(), ATTEMPT_TIMEOUT_MS);
  const outcome = fetch(url, {
    method,
    headers: body === undefined ? headers : { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    // Chromium's cache would hold a second GET back until the first is answered.
    cache: isRetry && method === "GET" ? "no-store" : "default",
    signal: stop.signal,
  })
    // A first failure is usually a broken connection, and is worth no more than a retry.
    .then(readReply, () =>
      probes && (isRetry || maxAttempts === 1) ? probe(url, stop.signal) : null,
    )
    .catch(() => null)
    .finally(() => clearTimeout(timeout));
  return { outcome, abort: () => stop.abort() };
}

/**
 * A gateway that refuses everything may send no CORS headers, and then `fetch` fails just as it
 * does without a network. A request that needs none tells the two apart.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>} rejected if nothing answers
 */
async function probe(url, signal) {
  signal.throwIfAborted();
  await fetch(url, { method: "HEAD", mode: "no-cors", cache: "no-store", signal });
  return { status: 429, retryAfterMs: 0, body: null };
}

/**
 * A success that is not JSON, such as a captive portal's page, throws and counts as no reply.
 * @param {Response} response
 * @returns {Promise<Reply>}
 */
async function readReply(response) {
  const text = await response.text();
  const isJson = text && (response.ok || response.headers.get("Content-Type")?.includes("json"));
  return {
    status: response.status,
    retryAfterMs: 1000 * Number(response.headers.get("Retry-After")) || 0,
    body: isJson ? JSON.parse(text) : null,
  };
}
