/** A `fetch` that reaches a function. Replace `answer` to meddle with the API's requests. */

/** As an answer: no reply ever comes. */
export const SILENCE = new Promise(() => {});

/** A `body` that is a string is sent as HTML, as a proxy would. */
export function reply(status, body, headers = {}) {
  const isHtml = typeof body === "string";
  const text = isHtml ? body : JSON.stringify(body);
  return {
    status,
    ok: status < 300,
    headers: new Headers({ "Content-Type": isHtml ? "text/html" : "application/json", ...headers }),
    text: async () => text,
  };
}

export class Network {
  requests = [];
  #released = null;

  constructor(clock, forward) {
    this.clock = clock;
    this.answer = this.forward = forward;
  }

  fetch = async (path, { method, headers, body, signal, mode }) => {
    if (path === "config.json") return reply(200, { api_url: "" });
    const request = { method, path, headers, signal, mode, at: this.clock.now };
    request.body = JSON.parse(body ?? null);
    request.moves = request.body?.moves ?? [];
    this.requests.push(request);
    const aborted = new Promise((_, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
    });
    const answered = Promise.all([this.answer(request), this.#released]).then(([one]) => one);
    return Promise.race([answered, aborted]);
  };

  /** Requests arrive, but their replies wait until the function that this returns is called. */
  holdReplies() {
    let release;
    this.#released = new Promise((resolve) => (release = resolve));
    return release;
  }

  /** Requests vanish on their way to the server. */
  goSilent() {
    this.answer = () => SILENCE;
  }

  restore() {
    this.answer = this.forward;
  }

  /** The requests that carried a move. */
  get batches() {
    return this.requests.filter(({ moves }) => moves.length);
  }
}
