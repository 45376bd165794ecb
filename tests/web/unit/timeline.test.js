import assert from "node:assert/strict";
import { test } from "node:test";
import { firstOpened, moveTimes } from "../../../apps/minesweeper_app/web/js/replay/timeline.js";

test("moves are played by the server's clock", () => {
  // prettier-ignore
  for (const [stamps, arrivals, times] of [
    [[0, 100, 200], [0, 5000, 9000], [0, 5000, 9000]],
    [[0, 100, 400], [0, 9000, 9000], [0, 8700, 9000]],
    [[0, 100, 2 ** 53 - 1], [0, 9000, 9000], [0, 0, 9000]],
    [[0, 1000, 4000], [null, null, null], [0, 2250, 9000]],
    [[0, 2 ** 53 - 1, 5], [null, null, null], [0, 9000, 9000]],
    [[0, 0, 0], [null, null, null], [9000, 9000, 9000]],
  ]) {
    const moves = stamps.map((t_ms, index) => ({ t_ms, at_ms: arrivals[index] }));
    assert.deepEqual(moveTimes({ time_ms: 9000, moves }), times);
  }
});

test("the first cell opened is not one whose flag made a reveal idle", () => {
  const moves = [
    { action: "flag", row: 0, col: 0 },
    { action: "reveal", row: 0, col: 0 },
    { action: "reveal", row: 1, col: 2 },
  ];
  assert.equal(firstOpened({ rows: 3, cols: 3, moves }), 5);
});
