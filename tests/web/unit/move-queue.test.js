/** No click is dropped or doubled, and each shows at once. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { SILENCE, reply } from "../../support/web/node/network.js";
import { MAX_BATCH, UNDER_THE_TOP, soloWorld } from "../../support/web/node/solo.js";

test("each click shows and is sent at once, with those that are unanswered", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { play, board } = await openGame();
  await play("reveal", 3, 0);
  const release = network.holdReplies();
  for (const move of [
    ["flag", 0, 5],
    ["flag", 0, 0],
    ["chord", 1, 1],
    ["unflag", 0, 5],
  ]) {
    await wait(50);
    await play(...move);
  }
  assert.equal(board()[0], "F??###");
  release();
  await wait();
  assert.deepEqual(board(), ["F11###", ...UNDER_THE_TOP]);
  assert.deepEqual(
    network.batches.map(({ moves }) => moves.map(({ action }) => action)),
    [
      ["reveal"],
      ["flag"],
      ["flag", "flag"],
      ["flag", "flag", "chord"],
      ["flag", "flag", "chord", "unflag"],
    ],
  );
  assert.deepEqual(
    server.moves.map(({ t_ms }) => t_ms),
    [0, 50, 100, 150, 200],
  );
});

test("a queue longer than a batch may be is split", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { live } = await openGame();
  const actions = Array.from({ length: 131 }, (_, n) => (n % 2 ? "unflag" : "flag"));
  for (const action of actions) live.play(action, 0, 0);
  await wait();
  assert.deepEqual(
    server.log,
    actions.map((action) => `${action} 0,0`),
  );
  assert.equal(Math.max(...network.batches.map(({ moves }) => moves.length)), MAX_BATCH);
  assert.ok(network.batches.length <= 4);
});

test("a batch whose reply was lost is made once", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { play, board } = await openGame();
  network.answer = (request) => (network.forward(request), SILENCE);
  await play("reveal", 3, 0);
  await play("flag", 0, 0);
  await wait(5000);
  network.restore();
  await wait(5000);
  assert.deepEqual(server.log, ["reveal 3,0", "flag 0,0"]);
  assert.deepEqual(board(), ["F#####", ...UNDER_THE_TOP]);
});

test("a click follows another device's move, unless that move already shows it", async () => {
  const { openGame, server } = soloWorld();
  const { play, board } = await openGame();
  await play("reveal", 3, 0);
  server.play({ action: "flag", row: 0, col: 5 });
  await play("flag", 0, 0);
  server.play({ action: "flag", row: 0, col: 3 });
  await play("flag", 0, 3);
  assert.deepEqual(server.log, ["reveal 3,0", "flag 0,5", "flag 0,0", "flag 0,3"]);
  assert.equal(board()[0], "F##F#F");
});

test("an older state is never drawn over a newer one", async () => {
  const { openGame, server, clock } = soloWorld();
  const { play, board, live } = await openGame();
  await play("reveal", 3, 0);
  const older = server.game;
  await play("flag", 0, 0);
  live.accept(older, clock.performance.now());
  assert.equal(board()[0], "F#####");
});

test("a game that was restored to an earlier state goes on", async () => {
  const { openGame, network, server } = soloWorld();
  const { play, board } = await openGame();
  network.answer = (request) => {
    network.forward(request);
    return reply(200, { ...server.game, version: 5, moves_count: 5 });
  };
  await play("reveal", 3, 0);
  network.restore();
  await play("flag", 0, 0);
  await play("flag", 0, 3);
  assert.deepEqual(server.log, ["reveal 3,0", "flag 0,0", "flag 0,3"]);
  assert.equal(board()[0], "F##F##");
  assert.equal(network.batches.length, 4);
});

test("a game under way takes no click until it is seen", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const before = await openGame();
  await before.play("reveal", 3, 0);
  before.tab.close();
  const release = network.holdReplies();
  const { play, board } = await openGame(before.live.bookmark);
  await play("reveal", 0, 0);
  release();
  await wait(5000);
  assert.deepEqual(server.log, ["reveal 3,0"]);
  assert.deepEqual(board(), ["######", ...UNDER_THE_TOP]);
});

test("moves that the API refuses are taken off the board and reported", async () => {
  const { openGame, network, wait } = soloWorld();
  const { play, board, events } = await openGame();
  await play("reveal", 3, 0);
  network.answer = () => reply(409, { code: "move_limit" });
  await play("flag", 0, 0);
  await wait(60_000);
  assert.equal(board()[0], "######");
  assert.deepEqual(events, ["failed"]);
  assert.equal(network.batches.length, 2);
});

test("clicks are not sent once the game has ended", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { play, board } = await openGame();
  await play("reveal", 3, 0);
  const result = {
    mine_cells: [
      [0, 0],
      [0, 3],
      [0, 5],
    ],
    exploded: [[0, 3]],
  };
  network.answer = () => reply(200, { ...server.game, moves_count: 2, result });
  const release = network.holdReplies();
  await play("reveal", 0, 3);
  await play("flag", 0, 0);
  release();
  await wait();
  await play("reveal", 0, 1);
  await wait(60_000);
  assert.equal(network.batches.length, 3);
  assert.equal(board()[0], "*##X#*");
});
