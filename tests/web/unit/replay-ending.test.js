import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";

const tab = new Device(newClock()).openTab();
const { describeEnding, describeFeat, endingOf, placesOf } =
  await tab.import("race/replay-ending.js");

const win = (timeMs) => ({ won: true, timeMs, share: 1 });
const loss = (share) => ({ won: false, timeMs: 1, share });

test("a win beats a loss, the faster a slower win, and the further a shorter loss", () => {
  // prettier-ignore
  for (const [own, other, places, words] of [
    [win(4000), win(5500), "1,2", "You beat Ada. 1.500\u00a0s faster than Ada."],
    [win(5500), win(4000), "2,1", "Board cleared. 1.500\u00a0s slower than Ada."],
    [win(4000), win(4000), "1,1", "Board cleared. Exactly as fast as Ada."],
    [win(9000), loss(0.9), "1,2", "You beat Ada. You cleared the board, and Ada hit a mine."],
    [loss(0.9), win(9000), "2,1", "You hit a mine. You opened 90%, and Ada cleared the board."],
    [loss(0.6), loss(0.5), "1,2", "You beat Ada. You both hit a mine. You opened 60%, and Ada 50%."],
    [loss(0.5), loss(0.5), "1,1", "You hit a mine. You both hit a mine. You opened 50%, and Ada 50%."],
  ]) {
    const { title, text, won } = describeEnding(own, other, "Ada");
    assert.equal(placesOf(own, other).join(), places);
    assert.equal(`${title}. ${text}`, words);
    assert.equal(won, places === "1,2");
  }
});

test("a lost game's share counts the safe cells that it opened", () => {
  const moves = [1, 0].map((col) => ({ action: "reveal", row: 0, col, t_ms: 0, at_ms: 0 }));
  const replay = { rows: 2, cols: 3, mine_cells: [[0, 0]], moves, status: "lost", time_ms: 7 };
  assert.deepEqual({ ...endingOf(replay) }, { won: false, timeMs: 7, share: 0.2 });
});

test("a challenge does not pass off a win that could not rank as an ordinary one", () => {
  const moves = [{ action: "reveal", row: 0, col: 1, t_ms: 0, at_ms: 0 }];
  const replay = { rows: 1, cols: 2, mine_cells: [[0, 0]], moves, status: "won", time_ms: 1500 };
  for (const [unranked_reasons, caveat] of [
    [[], ""],
    [["held"], ""],
    [["assisted"], " with a hint"],
    [["practice", "too_fast"], " in practice"],
    [["removed"], ", a win that a moderator removed"],
    [["too_fast"], ", a win that the automatic review doubts"],
    [["bot_pattern"], ", a win that the automatic review doubts"],
  ]) {
    const practice = unranked_reasons.includes("practice");
    const words = describeFeat({ ...replay, practice, unranked_reasons });
    assert.equal(words, `cleared this board in 1.500\u00a0s${caveat}`);
  }
});
