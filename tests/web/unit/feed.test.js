/** A match's feed keeps the newest state, with or without a socket. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";
import { Network, reply } from "../../support/web/node/network.js";
import { sessionOf } from "../../support/web/node/solo.js";

const BATCH = { after: 1, moves: [{ action: "reveal", row: 0, col: 0, t_ms: 5 }] };
// The device's clock is wrong by this much.
const SERVER_AHEAD_MS = 600_000;

/** `server.match` is what is answered. `server.onMessage` gives the socket's reply, if any. */
async function watch({ seated = true, withSocket = true, ...fields } = {}) {
  const clock = newClock();
  const serverTime = (inMs = 0) => new Date(clock.now + SERVER_AHEAD_MS + inMs).toISOString();
  const server = {
    sockets: [],
    messages: [],
    match: {
      id: "match",
      revision: 1,
      status: "playing",
      players: [{ player: { id: seated ? "me" : "other" } }],
      me: seated ? { board: ["##"] } : null,
      starts_at: serverTime(fields.status === "countdown" ? 5000 : 0),
      ends_at: serverTime(180_000),
      ...fields,
    },
    state: (changes) => ({ ...server.match, now: serverTime(), ...changes }),
    onMessage: ({ id }) => ({ type: "reply", id, status: 200, body: server.state() }),
  };
  class WebSocket extends EventTarget {
    static OPEN = 1;
    readyState = WebSocket.OPEN;
    constructor() {
      super();
      server.sockets.push(this);
      clock.setTimeout(() =>
        server.closed ? this.close() : this.dispatchEvent(new Event("open")),
      );
    }
    send(text) {
      const message = JSON.parse(text);
      server.messages.push(message);
      const answer = server.onMessage(message);
      if (answer) queueMicrotask(() => this.push(answer));
    }
    push(message) {
      this.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));
    }
    close() {
      this.readyState = 3;
      this.dispatchEvent(new Event("close"));
    }
  }
  const config = { socket_url: withSocket ? "ws://socket" : null };
  const network = new Network(clock, ({ path }) =>
    reply(200, path === "/v1/config" ? config : server.state()),
  );
  const device = new Device(clock, {
    fetch: network.fetch,
    WebSocket,
    location: { hash: "" },
    history: {},
  });
  device.write("session", { ...sessionOf("me"), expiresAt: 2 ** 50 });
  const tab = device.openTab();
  const { MatchFeed } = await tab.import("race/feed.js");
  const visit = new AbortController();
  const feed = new MatchFeed(server.state(), clock.performance.now(), visit.signal);
  const wait = (ms = 0) => clock.tickAsync(ms);
  await wait();
  network.requests.length = server.messages.length = 0;
  return { feed, server, network, tab, visit, wait, serverTime };
}

test("a push is taken only if it is newer, and of this match", async () => {
  const { feed, server, wait } = await watch();
  const push = (changes) => server.sockets[0].push({ type: "match", match: server.state(changes) });
  push({ revision: 3, status: "countdown" });
  const sameRevisionEarlier = feed.match;
  push({ revision: 2 });
  push({ revision: 9, id: "another" });
  assert.deepEqual([feed.match.revision, feed.match.status], [3, "countdown"]);
  await wait(10);
  push({ revision: 3, status: "playing" });
  feed.accept(sameRevisionEarlier);
  assert.equal(feed.match.status, "playing");
});

for (const [who, options] of [
  ["a player", {}],
  ["a spectator", { seated: false }],
  ["a search for an opponent", { status: "waiting", rated: true, difficulty: "expert" }],
]) {
  test(`${who} asks a closed site ever less, and is told that it is busy`, async () => {
    const { feed, server, network, tab, visit, wait } = await watch(options);
    Object.assign(feed.match, { created_at: feed.match.now, waits_until: feed.match.ends_at });
    const { watchConnection } = await tab.import("api/connection.js");
    let said = "";
    watchConnection((message) => (said = message));
    if (options.rated) void (await tab.import("race/search.js")).keepPlace(feed, visit.signal);
    network.answer = () => reply(429, { message: "Too Many Requests" });
    server.onMessage = () => ({ message: "Too Many Requests" });
    server.closed = true;
    await wait(300_000);
    network.requests.length = server.sockets.length = 0;
    await wait(300_000);
    assert.equal(said, "The site is busy. Trying again…");
    assert.ok(network.requests.length <= 30, `${network.requests.length} requests in 5 minutes`);
    assert.ok(server.sockets.length <= 15, `${server.sockets.length} sockets in 5 minutes`);
  });
}

test("the time is the server's, and a push that was delayed does not put it back", async () => {
  const { feed, server, wait, serverTime } = await watch();
  const delayed = server.state();
  await wait(3000);
  server.sockets[0].push({ type: "match", match: delayed });
  assert.equal(feed.now(), Date.parse(serverTime()));
});

for (const [who, options, overHttp, overSocket] of [
  ["a player without a socket", { withSocket: false }, 60, 0],
  ["a spectator without a socket", { withSocket: false, seated: false }, 30, 0],
  ["a player with a socket", {}, 0, 6],
  ["a spectator with a socket", { seated: false }, 0, 2],
  ["a player of a cancelled match", { status: "cancelled" }, 0, 0],
]) {
  test(`${who} reads the match ${overHttp + overSocket} times a minute`, async () => {
    const { server, network, wait } = await watch(options);
    await wait(60_000);
    assert.deepEqual([network.requests.length, server.messages.length], [overHttp, overSocket]);
  });
}

test("a spectator's hidden tab stops polling, and reads at once when it is shown", async () => {
  const { feed, server, network, tab, wait } = await watch({ withSocket: false, seated: false });
  tab.document.hidden = true;
  await wait(60_000);
  assert.equal(network.requests.length, 1);
  server.match.revision = 2;
  tab.document.hidden = false;
  tab.document.dispatchEvent(new Event("visibilitychange"));
  await wait();
  assert.equal(feed.match.revision, 2);
});

test("the board is fetched when the countdown ends, of which nothing is pushed", async () => {
  const { feed, server, wait } = await watch({ status: "countdown", me: null });
  const boards = [];
  feed.addEventListener("seat", ({ detail }) => boards.push(...detail.match.me.board));
  await wait(4999);
  Object.assign(server.match, { status: "playing", me: { board: ["#1"] } });
  await wait(1);
  assert.deepEqual([feed.match.status, boards], ["playing", ["#1"]]);
});

test("a batch that the socket answers is not sent over HTTP", async () => {
  const { feed, server, network, wait } = await watch();
  server.match.revision = 2;
  assert.equal((await feed.sendBatch(BATCH, {})).revision, 2);
  await wait(5000);
  assert.deepEqual(
    server.messages.map(({ body }) => body),
    [BATCH],
  );
  assert.deepEqual(network.requests, []);
});

for (const [fault, answer, afterMs] of [
  ["no reply", () => null, 1500],
  ["a gateway's refusal", () => ({ message: "Too Many Requests" }), 0],
  ["a refused token", ({ id }) => ({ type: "reply", id, status: 401 }), 0],
]) {
  test(`after ${fault} on the socket, the same batch goes over HTTP`, async () => {
    const { feed, server, network, wait } = await watch();
    server.onMessage = answer;
    server.match.revision = 2;
    const sent = feed.sendBatch(BATCH, {});
    await wait(afterMs);
    assert.deepEqual(
      network.batches.map(({ body }) => body),
      [BATCH],
    );
    assert.equal((await sent).revision, 2);
  });
}

test("a batch that a later one carries too is not sent again over HTTP", async () => {
  const { feed, server, network, wait } = await watch();
  server.onMessage = () => null;
  const supersede = new AbortController();
  const givenUp = assert.rejects(feed.sendBatch(BATCH, { superseded: supersede.signal }));
  supersede.abort();
  await wait(2000);
  await givenUp;
  assert.deepEqual(network.batches, []);
});

test("while both gateways are closed, the site is called busy and a batch waits", async () => {
  const { feed, server, network, tab, wait } = await watch({ ends_at: null });
  let connection;
  (await tab.import("api/connection.js")).watchConnection((message) => (connection = message));
  server.closed = true;
  network.answer = () => reply(429, { message: "Too Many Requests" });
  server.sockets[0].close();
  const sent = feed.sendBatch(BATCH, {});
  await wait(300_000);
  assert.equal(connection, "The site is busy. Trying again…");
  network.requests.length = server.sockets.length = 0;
  await wait(300_000);
  // The batch, the poll and the socket each try about twice a minute.
  assert.ok(network.requests.length + server.sockets.length <= 45);
  server.closed = false;
  network.restore();
  await wait(30_000);
  assert.deepEqual([(await sent).id, connection], ["match", ""]);
});

test("a conflict is passed on, and its match is taken", async () => {
  const { feed, server, network } = await watch();
  const body = { code: "version_conflict", match: server.state({ revision: 4 }) };
  server.onMessage = ({ id }) => ({ type: "reply", id, status: 409, body });
  await assert.rejects(feed.sendBatch(BATCH, {}), { code: "version_conflict" });
  assert.deepEqual([feed.match.revision, network.requests], [4, []]);
});

test("a socket that closes is opened again, and what was missed is read", async () => {
  const { feed, server, wait } = await watch();
  server.sockets[0].close();
  server.match.revision = 2;
  await wait(500);
  assert.deepEqual(
    server.messages.map(({ type }) => type),
    ["watch"],
  );
  assert.deepEqual([server.sockets.length, feed.match.revision], [2, 2]);
});

test("leaving the screen closes the socket and ends the polling", async () => {
  const { server, network, visit, wait } = await watch();
  visit.abort();
  await wait(60_000);
  assert.deepEqual(
    server.sockets.map(({ readyState }) => readyState),
    [3],
  );
  assert.deepEqual([network.requests, server.messages], [[], []]);
});

test("the race's time stops at the limit, also while the server is out of reach", async () => {
  const { feed, network, wait } = await watch({ withSocket: false });
  network.goSilent();
  await wait(179_999);
  assert.deepEqual([feed.elapsedMs, feed.timeIsUp], [179_999, false]);
  await wait(20_000);
  assert.deepEqual([feed.elapsedMs, feed.timeIsUp], [180_000, true]);
});
