/** A notice shows only while it is true, and in a player's words. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { reply } from "../../support/web/node/network.js";
import { SETUP, soloWorld } from "../../support/web/node/solo.js";

const WON = { status: "won", result: { mine_cells: [], exploded: [], time_ms: 900 } };

/** The play screen's logic, in a game of one move. */
async function playing() {
  const world = soloWorld();
  const { clock, device, network, server, wait } = world;
  device.globals.BroadcastChannel = class extends EventTarget {
    postMessage() {}
  };
  const tab = device.openTab();
  const current = await tab.import("play/current.js");
  async function play(action, index) {
    current.currentGame().play(action, index, clock.performance.now());
    await wait();
  }
  current.deal(SETUP);
  await play("reveal", 18);
  // The stand-in has one game, so the next one is never dealt.
  const answer = network.forward;
  network.answer = network.forward = (request) =>
    request.path === "/v1/games" ? new Promise(() => {}) : answer(request);
  const notice = () => String(tab.document.getElementById("notice"));
  function winWithNextMove() {
    network.answer = (request) => {
      const usual = network.forward(request);
      return request.moves.length ? reply(200, { ...server.game, ...WON }) : usual;
    };
  }
  return { ...world, current, play, notice, winWithNextMove };
}

test("a game is said to be in another tab only until a move brings it back", async () => {
  const { current, openGame, play, notice } = await playing();
  await openGame(current.currentGame().bookmark);
  assert.match(notice(), /being played in another tab/);
  await play("flag", 0);
  assert.equal(notice(), "");
});

test("a game is said to be abandoned only until it is resumed", async () => {
  const { current, server, notice, wait } = await playing();
  current.restart();
  assert.equal(notice(), "Game abandoned. Undo");
  current.resume(server.game);
  await wait();
  assert.equal(notice(), "");
});

for (const [when, ms, meanwhile] of [
  ["at once", 200, ""],
  ["late", 1500, "Game abandoned. Undo"],
]) {
  test(`a restart just after the winning click, answered ${when}, tells of the win`, async () => {
    const { current, device, network, play, notice, wait, winWithNextMove } = await playing();
    winWithNextMove();
    const release = network.holdReplies();
    await play("reveal", 1);
    current.restart();
    await wait(ms);
    assert.equal(notice(), meanwhile);
    release();
    await wait();
    assert.equal(notice(), "Your last move won that game. The replay is under Games.");
    assert.equal(device.read("abandoned.game"), null);
  });
}

test("advice on a position goes with the next move", async () => {
  const { current, play, notice } = await playing();
  current.notifyUntilMove("Try another cell.");
  current.setFlagMode(true);
  assert.equal(notice(), "Try another cell.");
  await play("flag", 0);
  assert.equal(notice(), "");
});

test("a refused field is told in a sentence", async () => {
  const { ApiError } = await soloWorld().device.openTab().import("api/http.js");
  const errors = [
    { field: "name", message: "must be 1 to 24 characters" },
    { field: "player_id", message: "must be another player's" },
    { field: "moves.0.col", message: "must be from 0 to 8 on this board" },
  ];
  assert.equal(
    new ApiError({ status: 422, body: { errors } }).message,
    "The name must be 1 to 24 characters. The player must be another player's. " +
      "The column must be from 0 to 8 on this board.",
  );
});
