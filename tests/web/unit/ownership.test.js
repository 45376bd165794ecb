/** Each game has one owning tab, and only that tab sends its moves. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { sessionOf, soloWorld } from "../../support/web/node/solo.js";

const ALL_MOVES = ["reveal 3,0", "flag 0,0", "unflag 0,0", "flag 0,5"];

/** A tab whose last three moves have not reached the server. */
async function withUnsentMoves() {
  const world = soloWorld();
  const first = await world.openGame();
  await first.play("reveal", 3, 0);
  world.network.goSilent();
  await first.play("flag", 0, 0);
  await first.play("unflag", 0, 0);
  await first.play("flag", 0, 5);
  return { ...world, first };
}

async function cleanUpInNewTab({ device, wait }) {
  const { cleanUpAfterClosedTabs } = await device.openTab().import("play/cleanup.js");
  cleanUpAfterClosedTabs();
  await wait(5000);
}

test("a tab that only shows a game takes it over with its first move", async () => {
  const { openGame, server } = soloWorld();
  const first = await openGame();
  await first.play("reveal", 3, 0);
  const second = await openGame(first.live.bookmark, false);
  assert.deepEqual([first.live.owned, second.live.owned, first.events], [true, false, []]);

  await second.play("flag", 0, 0);
  assert.deepEqual(first.events, ["taken"]);
  assert.deepEqual([first.live.owned, second.live.owned], [false, true]);

  await first.play("flag", 0, 5);
  assert.deepEqual([first.live.owned, second.live.owned], [true, false]);
  assert.deepEqual(server.log, ["reveal 3,0", "flag 0,0", "flag 0,5"]);
});

test("the new owner sends the unanswered moves, once", async () => {
  const { first, openGame, network, server, wait } = await withUnsentMoves();
  const second = await openGame(first.live.bookmark);
  assert.deepEqual(first.events, ["taken"]);
  network.restore();
  await wait(5000);
  assert.deepEqual(server.log, ALL_MOVES);
  assert.equal(second.board()[0], "#####F");
});

test("an owner that missed the storage event finds out before it writes", async () => {
  const { first, openGame, device } = await withUnsentMoves();
  device.tabs.delete(first.tab);
  const second = await openGame(first.live.bookmark);
  assert.deepEqual(first.events, []);
  first.tab.dispatch("pagehide");
  assert.deepEqual(first.events, ["taken"]);
  assert.equal(second.live.owned, true);
});

test("the moves of a closed tab are sent on the next visit, and its record removed", async () => {
  const world = await withUnsentMoves();
  world.first.tab.close();
  world.network.restore();
  await cleanUpInNewTab(world);
  assert.deepEqual(world.server.log, ALL_MOVES);
  assert.equal(world.device.read("saved.game"), null);
});

test("the moves of a killed tab are sent once it has been quiet for a minute", async () => {
  const world = await withUnsentMoves();
  world.first.tab.kill();
  world.network.restore();
  await cleanUpInNewTab(world);
  assert.deepEqual(world.server.log, ["reveal 3,0"]);
  await world.wait(60_000);
  await cleanUpInNewTab(world);
  assert.deepEqual(world.server.log, ALL_MOVES);
});

test("one player's moves wait while another plays on the device", async () => {
  const world = await withUnsentMoves();
  const own = world.device.read("session");
  world.first.tab.close();
  world.network.restore();
  world.device.write("session", { ...sessionOf("other"), expiresAt: own.expiresAt });
  await cleanUpInNewTab(world);
  assert.deepEqual(world.server.log, ["reveal 3,0"]);
  world.device.write("session", own);
  await cleanUpInNewTab(world);
  assert.deepEqual(world.server.log, ALL_MOVES);
});

test("a game that is left is given up only when its last moves are in", async () => {
  const { first, network, server, device, wait } = await withUnsentMoves();
  const left = first.live.leave();
  await wait(5000);
  assert.equal(first.live.owned, true);
  network.restore();
  await wait(5000);
  assert.equal(await left, true);
  assert.deepEqual(server.log, ALL_MOVES);
  assert.equal(device.read("saved.game"), null);
});
