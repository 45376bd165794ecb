/** The client costs the ranked clock no time, and says what is so while the network fails. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { SILENCE, reply } from "../../support/web/node/network.js";
import { UNDER_THE_TOP, soloWorld } from "../../support/web/node/solo.js";

test("a slow request stays in flight beside its retries", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { play, board } = await openGame();
  await play("reveal", 3, 0);
  const attempts = [];
  let arrive;
  network.answer = (request) => {
    if (attempts.push(request) > 1) return SILENCE;
    return new Promise((resolve) => (arrive = () => resolve(network.forward(request))));
  };
  await play("reveal", 0, 1);
  await wait(3500);
  // More than may be in flight together, so the client has had to give one up.
  assert.deepEqual(
    attempts.map(({ signal }) => signal.aborted),
    [false, true, false, false],
  );
  arrive();
  await wait();
  assert.deepEqual(board(), ["#1####", ...UNDER_THE_TOP]);
  assert.deepEqual(server.log, ["reveal 3,0", "reveal 0,1"]);
});

test("retries stay frequent through a long silence", async () => {
  const { openGame, network, server, clock, wait } = soloWorld();
  const player = await openGame();
  await player.play("reveal", 3, 0);
  network.goSilent();
  await player.play("reveal", 0, 1);
  await wait(40_000);
  const sentAt = [...network.batches.slice(1).map(({ at }) => at), clock.now];
  assert.match(player.connection, /No answer from the server/);
  assert.ok(sentAt.at(-1) - sentAt[0] >= 40_000);
  assert.ok(sentAt.slice(1).every((at, index) => at - sentAt[index] < 1600));
  network.restore();
  await wait(1600);
  assert.deepEqual(server.log, ["reveal 3,0", "reveal 0,1"]);
  assert.equal(player.connection, "");
});

test("a proxy's refusals keep the queue", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const player = await openGame();
  const refusals = [
    reply(404, "<h1>Not found</h1>"),
    reply(502, "<h1>Bad gateway</h1>"),
    reply(500, { message: "Internal" }),
    reply(200, "<h1>Sign in to the hotel's network</h1>"),
  ];
  network.answer = () => refusals.pop() ?? reply(403, "<h1>No</h1>");
  await player.play("reveal", 3, 0);
  await player.play("flag", 0, 0);
  await wait(10_000);
  assert.match(player.connection, /blocking requests/);
  network.restore();
  await wait(1600);
  assert.deepEqual(player.events, []);
  assert.equal(network.requests.filter(({ path }) => path === "/v1/games").length, 1);
  assert.deepEqual(server.log, ["reveal 3,0", "flag 0,0"]);
});

test("a long wait for a new game is told and keeps the click", async () => {
  const { openGame, network, wait } = soloWorld();
  const limited = reply(429, { code: "rate_limited" }, { "Retry-After": "3" });
  network.answer = (request) => (request.path === "/v1/games" ? limited : network.forward(request));
  const player = await openGame();
  await player.play("reveal", 3, 0);
  assert.equal(player.connection, "Too many requests. The limit ends within 5 seconds.");
  network.restore();
  await wait(2999);
  assert.equal(player.board()[3], "?#####");
  await wait(1);
  assert.deepEqual(player.board(), ["######", ...UNDER_THE_TOP]);
  assert.equal(player.connection, "");
});

test("a retry goes out as soon as the network is back", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { play, tab } = await openGame();
  network.goSilent();
  await play("reveal", 3, 0);
  await wait(10);
  network.restore();
  tab.dispatch("online");
  await wait();
  assert.deepEqual(server.log, ["reveal 3,0"]);
});
