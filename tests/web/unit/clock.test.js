import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";
import { UNDER_THE_TOP, soloWorld } from "../../support/web/node/solo.js";

async function gameClock() {
  const time = newClock();
  const { Clock } = await new Device(time).openTab().import("play/clock.js");
  return { time, clock: new Clock(), now: time.performance.now };
}

test("the clock stands at zero until its first start", async () => {
  const { time, clock, now } = await gameClock();
  time.tick(5000);
  assert.deepEqual([clock.running, clock.elapsedMs(), clock.stamp(now())], [false, 0, 0]);
  clock.start(now());
  time.tick(700);
  clock.start(now());
  assert.deepEqual([clock.running, clock.elapsedMs(), clock.stamp(now())], [true, 700, 700]);
  clock.reset();
  assert.equal(clock.elapsedMs(), 0);
});

test("the timer does not jitter with replies that agree with it", async () => {
  const { time, clock, now } = await gameClock();
  clock.start(now());
  time.tick(10_000);
  for (const elapsedMs of [9700, 9850, 10_000]) {
    clock.sync(elapsedMs, now() - 300);
    assert.equal(clock.elapsedMs(), 10_000);
  }
});

test("a timer that is ahead is put back, and the stamps of moves are not", async () => {
  const { time, clock, now } = await gameClock();
  clock.start(now());
  time.tick(10_000);
  clock.sync(9000, now() - 100);
  assert.deepEqual([clock.elapsedMs(), clock.stamp(now())], [9100, 10_000]);
});

test("both catch up after the device has slept", async () => {
  const { time, clock, now } = await gameClock();
  clock.start(now());
  time.tick(1000);
  clock.sync(600_000, now() - 100);
  assert.deepEqual([clock.elapsedMs(), clock.stamp(now())], [600_000, 600_000]);
});

test("the time is uncertain until one reply has been quick", async () => {
  const { clock, now } = await gameClock();
  clock.sync(60_000, now() - 20_000);
  assert.equal(clock.uncertain, true);
  clock.sync(60_000, now() - 100);
  assert.equal(clock.uncertain, false);
});

for (const lost of ["request", "reply"]) {
  test(`the timer agrees with the server after the first click's ${lost} was lost`, async () => {
    const { openGame, network, server, wait } = soloWorld();
    const { play, board, live } = await openGame();
    network.goSilent();
    await play("reveal", 3, 0);
    if (lost === "reply") network.forward(network.batches[0]);
    await wait(600_000);
    network.restore();
    await wait(2000);
    assert.deepEqual(board(), ["######", ...UNDER_THE_TOP]);
    await play("flag", 0, 0);
    const { elapsed_ms } = server.game;
    assert.equal(elapsed_ms > 600_000, lost === "reply");
    assert.equal(live.clock.elapsedMs(), elapsed_ms);
    assert.equal(server.moves.at(-1).t_ms, elapsed_ms);
  });
}

test("moves made during an outage on the first click are not stamped after its end", async () => {
  const { openGame, network, server, wait } = soloWorld();
  const { play } = await openGame();
  network.goSilent();
  await play("reveal", 3, 0);
  await wait(20_000);
  await play("flag", 0, 0);
  network.restore();
  await wait(2000);
  assert.deepEqual(
    server.moves.map(({ t_ms }) => t_ms),
    [0, 0],
  );
});
