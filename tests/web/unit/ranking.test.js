import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";

const { whyUnranked } = await new Device(newClock()).openTab().import("play/ranking.js");

test("a suspicious win awaits review only while it could still rank", () => {
  assert.match(whyUnranked({ unranked_reasons: ["too_fast"] }), /awaits review/);
  const removed = whyUnranked({ unranked_reasons: ["too_fast", "removed"] });
  assert.match(removed, /removed it/);
  assert.doesNotMatch(removed, /review/);
});
