/** What a player on another screen is told of their matches, and what that costs. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";
import { Network, reply } from "../../support/web/node/network.js";
import { sessionOf } from "../../support/web/node/solo.js";

const MINUTE = 60_000;

/** The player has seen the lobby of a match, and `open` opens another screen in a new tab. */
async function afterJoining() {
  const clock = newClock();
  const time = (inMs = 0) => new Date(clock.now + inMs).toISOString();
  let match = { id: "m", revision: 1, status: "waiting", waits_until: time(60 * MINUTE) };
  match.players = [{ player: { id: "me" }, state: "playing" }];
  const state = () => ({ ...match, now: time() });
  const network = new Network(clock, ({ path }) =>
    reply(200, path === "/v1/config" ? { socket_url: null } : state()),
  );
  const device = new Device(clock, { fetch: network.fetch, location: { hash: "#/" } });
  device.write("session", { ...sessionOf("me"), expiresAt: 2 ** 50 });
  const tracked = await device.openTab().import("race/tracked.js");
  tracked.markSeen(state());
  const wait = (ms = 5000) => clock.tickAsync(ms);

  async function open() {
    const tab = device.openTab();
    const { watchTracked } = await tab.import("race/watcher.js");
    watchTracked(
      (all) => (tab.news = all.map(({ news }) => news.kind).join()),
      () => {},
    );
    await wait(0);
    return tab;
  }
  async function change(changes) {
    match = { ...match, ...changes, revision: match.revision + 1 };
    await wait();
  }
  async function requestsInAnHour() {
    network.requests.length = 0;
    await wait(60 * MINUTE);
    return network.requests.length;
  }
  const begin = () =>
    change({ status: "playing", starts_at: time(), ends_at: time(3 * MINUTE), me: { board: [] } });
  const end = () => change({ status: "finished", ended_at: time() });
  return { open, change, begin, end, state, tracked, wait, device, requestsInAnHour };
}

test("the start, the end and each rematch are told, until they are dismissed in any tab", async () => {
  const { open, change, begin, end, state, tracked, wait } = await afterJoining();
  const tab = await open();
  assert.equal(tab.news, "");
  await begin();
  assert.deepEqual([tab.news, (await open()).news], ["begun", "begun"]);
  await end();
  assert.equal(tab.news, "ended");
  await change({ next_id: "first" });
  assert.equal(tab.news, "rematch");
  tracked.dismiss(state(), { key: "first" });
  await wait(0);
  assert.equal(tab.news, "");
  await change({ next_id: "second" });
  assert.equal(tab.news, "rematch");
  await change({ next_started: true });
  assert.equal(tab.news, "");
});

test("a rematch that was offered while the site was closed is told, and followed", async () => {
  const { open, change, end, state, tracked, wait } = await afterJoining();
  await end();
  tracked.markSeen(state());
  await change({ next_id: "next" });
  await wait(20 * MINUTE);
  const tab = await open();
  assert.equal(tab.news, "rematch");
  await change({ next_id: null });
  await wait(MINUTE);
  assert.equal(tab.news, "");
});

test("five minutes after its end a match is forgotten, and costs nothing more", async () => {
  const { open, end, state, tracked, wait, device, requestsInAnHour } = await afterJoining();
  await end();
  tracked.markSeen(state());
  await open();
  await wait(5 * MINUTE);
  assert.deepEqual([device.read("seated.m"), await requestsInAnHour()], [null, 0]);
});

test("a hidden tab asks nothing, and catches up when it is shown", async () => {
  const { open, begin, wait, requestsInAnHour } = await afterJoining();
  const tab = await open();
  const hide = (hidden) => {
    tab.document.hidden = hidden;
    tab.document.dispatchEvent(new Event("visibilitychange"));
  };
  hide(true);
  assert.equal(await requestsInAnHour(), 0);
  await begin();
  hide(false);
  await wait(0);
  assert.equal(tab.news, "begun");
});

test("another player's match on this device is not followed", async () => {
  const { open, device, requestsInAnHour } = await afterJoining();
  device.write("session", { ...sessionOf("other"), expiresAt: 2 ** 50 });
  await open();
  assert.equal(await requestsInAnHour(), 0);
});
