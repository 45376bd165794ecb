/** A guest exists only as a token on the device, so nothing may throw that away unasked. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { reply } from "../../support/web/node/network.js";
import { sessionOf, soloWorld } from "../../support/web/node/solo.js";

test("refusals that pass lose neither the guest nor a click", async () => {
  const { openGame, network, server, device, wait } = soloWorld();
  const { play } = await openGame();
  const guest = device.read("session").player;
  // After a key is rotated, even a renewed token may be refused for a while.
  const refusals = {
    "/v1/games/game/moves": Array(3).fill(reply(401, { code: "unauthorized" })),
    "/v1/tokens": [reply(401, { message: "Unauthorized" })],
  };
  network.answer = (request) => refusals[request.path]?.pop() ?? network.forward(request);
  await play("reveal", 3, 0);
  await play("flag", 0, 0);
  await wait(10_000);
  assert.deepEqual(server.log, ["reveal 3,0", "flag 0,0"]);
  assert.deepEqual(Object.values(refusals), [[], []]);
  assert.deepEqual(device.read("session").player, guest);
});

test("a guest that another tab made meanwhile is not overwritten", async () => {
  const { openGame, network, server, device, wait } = soloWorld();
  const release = network.holdReplies();
  const { play } = await openGame();
  await play("reveal", 3, 0);
  assert.deepEqual(
    network.requests.map(({ path }) => path),
    ["/v1/players"],
  );
  const other = { ...sessionOf("first"), expiresAt: 2 ** 50 };
  device.write("session", other);
  release();
  await wait();
  assert.deepEqual(device.read("session").player, other.player);
  assert.deepEqual(server.log, ["reveal 3,0"]);
  for (const { headers } of network.requests.slice(1)) {
    assert.equal(headers.Authorization, `Bearer ${other.access_token}`);
  }
});
