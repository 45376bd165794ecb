/** Requests that overlap: how many there are, and replies in any order. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { SILENCE, reply } from "../../support/web/node/network.js";
import { soloWorld } from "../../support/web/node/solo.js";

/** A game under way, whose next requests wait in `held` until the test passes them on. */
async function underWay() {
  const world = soloWorld();
  const player = await world.openGame();
  await player.play("reveal", 3, 0);
  const held = [];
  world.network.answer = (request) =>
    new Promise((resolve) => {
      const serve = () => world.network.forward(request);
      held.push({ request, serve, answer: (answer = serve()) => (resolve(answer), world.wait()) });
    });
  return { ...world, ...player, player, held };
}

const inFlight = (network) => network.batches.slice(1).filter(({ signal }) => !signal.aborted);

test("a late reply is not drawn over a newer one, and holds up no later click", async () => {
  const { play, board, held, live } = await underWay();
  await play("flag", 0, 0);
  const older = held[0].serve();
  await play("unflag", 0, 0);
  await play("reveal", 0, 1);
  await held[2].answer();
  assert.deepEqual([board()[0], live.movesSeen, live.game.moves_count], ["#1####", 4, 4]);
  await held[0].answer(older);
  assert.equal(board()[0], "#1####");
});

test("a reply that shows later moves too does not make a chord look pressed again", async () => {
  const { play, board, held, live, server } = await underWay();
  await play("flag", 0, 5);
  await play("chord", 1, 1);
  await play("flag", 0, 0);
  // That chord did nothing, as its flag came after it.
  server.moves.push(...held[2].request.moves);
  const rows = ["F####F", ...server.game.board.slice(1)];
  await held[0].answer(reply(200, { ...server.game, board: rows }));
  assert.deepEqual([board()[0], live.movesSeen], ["F####F", 4]);
});

test("what a click opened is told even if the reply that opened it is lost", async () => {
  const { play, held, live, wait } = await underWay();
  const told = [];
  live.addEventListener("answered", () => told.push(JSON.stringify(live.opened)));
  await play("reveal", 0, 4);
  held[0].serve();
  await wait(1000);
  await held[1].answer();
  assert.deepEqual(told, ["[[0,4,2]]"]);
});

test("no more than four requests are in flight, and a long silence is told", async () => {
  const { play, network, server, wait, player } = await underWay();
  network.goSilent();
  for (let click = 0; click < 60; click++) {
    await play(click % 2 ? "unflag" : "flag", 0, 0);
    await wait(click % 10 ? 200 : 2500);
    assert.ok(inFlight(network).length <= 4, `after click ${click}`);
  }
  assert.match(player.connection, /No answer from the server/);
  network.restore();
  await wait(1600);
  assert.deepEqual([server.log.length, player.connection], [61, ""]);
});

test("only the moves that the log lacks follow another device's move", async () => {
  const { play, held, server, network, wait } = await underWay();
  await play("flag", 0, 0);
  await play("unflag", 0, 0);
  held[1].serve();
  server.play({ action: "flag", row: 0, col: 5 });
  network.restore();
  await play("flag", 0, 3);
  await wait(5000);
  assert.deepEqual(server.log.slice(1), ["flag 0,0", "unflag 0,0", "flag 0,5", "flag 0,3"]);
});

test("a refusal of the longest batch drops only the moves that no other carried", async () => {
  const { play, board, held, events } = await underWay();
  await play("flag", 0, 0);
  await play("flag", 0, 3);
  await held[1].answer(reply(409, { code: "move_limit" }));
  await held[0].answer();
  assert.deepEqual([board()[0], events], ["F#####", ["failed"]]);
});

for (const landed of [false, true]) {
  test(`a batch that 1.1 saved, which had ${landed ? "" : "not "}landed, is made once`, async () => {
    const { live, tab, device, server, network, openGame, wait } = await underWay();
    tab.close();
    const moves = ["flag", "unflag"].map((action) => ({ action, row: 0, col: 0, t_ms: 5 }));
    const saved = { batch: { version: 1, moves }, queue: [{ ...moves[0], col: 3 }] };
    device.write("saved.game", { ...device.read("saved.game"), ...saved });
    if (landed) server.play(...moves);
    network.restore();
    await openGame(live.bookmark);
    await wait(5000);
    assert.deepEqual(server.log.slice(1), ["flag 0,0", "unflag 0,0", "flag 0,3"]);
  });
}

const CLOSED = {
  "429 from the gateway": () => reply(429, { message: "Too Many Requests" }),
  "429 without CORS headers": ({ mode }) =>
    mode === "no-cors" ? reply(0, "") : Promise.reject(new TypeError("Failed to fetch")),
};

for (const [how, answer] of Object.entries(CLOSED)) {
  test(`with ${how}, the site is called busy, asked ever less, and no move is lost`, async () => {
    const { play, network, server, device, clock, wait, player } = await underWay();
    network.answer = answer;
    for (let click = 0; click < 20; click++) {
      await play(click % 2 ? "unflag" : "flag", 0, 0);
      await wait(250);
    }
    assert.equal(player.connection, "The site is busy. Trying again…");
    assert.ok(network.batches.length <= 12, `${network.batches.length} requests in 5 s`);
    await wait(600_000);
    assert.ok(network.batches.filter(({ at }) => at > clock.now - 300_000).length <= 15);
    const { batch, queue } = device.read("saved.game");
    assert.equal(batch.moves.length + queue.length, 20);
    network.restore();
    await wait(30_000);
    assert.deepEqual([server.log.length, player.connection, player.events], [21, "", []]);
  });
}

test("a server that refuses connections is not called busy, and is found again at once", async () => {
  const { play, network, server, wait, player } = await underWay();
  network.answer = () => Promise.reject(new TypeError("Failed to fetch"));
  await play("flag", 0, 0);
  await wait(120_000);
  assert.match(player.connection, /No answer from the server/);
  network.restore();
  await wait(1200);
  assert.equal(server.log.length, 2);
});

for (const seed of [1, 2, 3]) {
  test(`the log equals the clicks through loss, delay, a rival and reloads (${seed})`, async () => {
    let state = seed;
    const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
    const { openGame, network, server, clock, wait, player: first } = await underWay();
    const later = () => new Promise((resolve) => clock.setTimeout(resolve, 700 * random() ** 2));
    network.answer = async (request) => {
      await later();
      if (random() < 0.15) return random() < 0.5 ? SILENCE : reply(503, { code: "unavailable" });
      const answer = network.forward(request);
      await later();
      return random() < 0.15 ? SILENCE : answer;
    };
    const clicks = [];
    let [player, flagged] = [first, false];
    for (let step = 0; step < 300; step++) {
      const { live } = player;
      const drawn = live.game?.moves_count ?? 0;
      if (random() < 0.03) {
        player.tab.close();
        live.suspend();
        player = await openGame(live.bookmark);
      } else if (random() < 0.05) {
        server.play({ action: "flag", row: 0, col: 5 });
      } else if (live.playable) {
        flagged = !flagged;
        clicks.push(`${flagged ? "flag" : "unflag"} 0,0`);
        await player.play(flagged ? "flag" : "unflag", 0, 0);
      }
      await wait(300 * random());
      assert.ok((live.game?.moves_count ?? 0) >= drawn);
    }
    await wait(60_000);
    assert.deepEqual(
      server.log.filter((move) => move.endsWith(" 0,0")),
      clicks,
    );
    assert.ok(clicks.length > 150);
  });
}
