import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";

const tab = new Device(newClock()).openTab();
const { whyCannotRank, whyUnranked } = await tab.import("play/ranking.js");
const { describeKind } = await tab.import("replay/kind.js");

test("a suspicious win awaits review only while it could still rank", () => {
  assert.match(whyUnranked({ unranked_reasons: ["too_fast"] }), /awaits review/);
  const removed = whyUnranked({ unranked_reasons: ["too_fast", "removed"] });
  assert.match(removed, /removed it/);
  assert.doesNotMatch(removed, /review/);
});

test("practice is accused of nothing, as a retry that an earlier release stored was", () => {
  const unranked_reasons = ["practice", "custom_board", "too_fast", "bot_pattern"];
  assert.match(whyUnranked({ unranked_reasons }), /^Not ranked: this was practice[^;]*$/);
});

test("a game in play says why it can no longer rank", () => {
  const why = ({ setup = {}, game = {}, hours = 0, banned = false }) =>
    whyCannotRank({ setup, game, clock: { elapsedMs: () => hours * 3_600_000 } }, banned);
  assert.equal(why({ hours: 4 }), "");
  assert.equal(why({ hours: 4.1 }), "Over 4 hours.");
  assert.equal(why({ game: { assisted: true } }), "You took a hint.");
  assert.equal(why({ banned: true }), "You are banned.");
  assert.equal(why({ setup: { practice: true }, game: { copied_moves: 2 } }), "Retry.");
});

test("only a ranked win's replay reads as one", () => {
  const kind = (unranked_reasons, fields) =>
    describeKind({ status: "won", ranked: !unranked_reasons.length, unranked_reasons, ...fields });
  assert.equal(kind([]), "A ranked win.");
  assert.equal(kind(["assisted"]), "Not ranked: the player took a hint.");
  assert.equal(kind(["too_fast", "removed"]), "Not ranked: a moderator removed it.");
  assert.equal(kind(["of_a_later_release"]), "Not ranked.");
  assert.match(kind(["practice"], { practice: true }), /^Practice/);
  assert.match(kind(["practice"], { practice: true, copied_moves: 22 }), /over after 22 moves/);
});
