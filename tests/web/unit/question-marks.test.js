import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, newClock } from "../../support/web/node/device.js";

const SHAPE = { rows: 1, cols: 3 };

function newDevice(questionMarks = true) {
  const device = new Device(newClock());
  if (questionMarks) device.write("preferences", { questionMarks });
  return device;
}

/** A page with a board of three cells, on which moves are predicted as in a real game. */
async function openBoard(device, fields = {}) {
  const tab = device.openTab();
  const { controlsFor } = await tab.import("play/actions.js");
  const { beginMove } = await tab.import("board/cells.js");
  const sent = [];
  const game = {
    cells: [..."#1#"],
    names: ["g1"],
    playable: true,
    clock: { running: true },
    play(action, col) {
      sent.push(action);
      for (const index of beginMove(SHAPE, game.cells, { action, row: 0, col })) {
        game.cells[index] = "1";
      }
    },
    ...fields,
  };
  const controls = controlsFor({ shape: SHAPE, draw() {} }, () => game);
  const shown = () => controls.shownCells().join("");
  const flag = (times) => Array.from({ length: times }, () => (controls.toggleFlag(0), shown()));
  return { game, controls, sent, shown, flag };
}

test("flagging goes round flag, question mark and blank, and sends only the flag", async () => {
  const { flag, sent } = await openBoard(newDevice());
  assert.deepEqual(flag(4), ["F1#", "Q1#", "#1#", "F1#"]);
  assert.deepEqual(sent, ["flag", "unflag", "flag"]);
});

test("there are none by default, nor in a lesson", async () => {
  assert.deepEqual((await openBoard(newDevice(false))).flag(2), ["F1#", "#1#"]);
  assert.deepEqual((await openBoard(newDevice(), { names: undefined })).flag(2), ["F1#", "#1#"]);
});

test("a mark is no flag for a chord, and does not stop a reveal", async () => {
  const { flag, controls, shown } = await openBoard(newDevice());
  flag(2);
  controls.chord(1);
  assert.equal(shown(), "Q1#");
  controls.tap(0);
  assert.equal(shown(), "11#");
});

test("a held finger shows what its release will leave", async () => {
  const { flag, controls, shown } = await openBoard(newDevice());
  for (const next of ["F1#", "Q1#", "#1#"]) {
    controls.previewFlags([0]);
    assert.equal(shown(), next);
    controls.previewFlags([]);
    assert.deepEqual(flag(1), [next]);
  }
});

test("marks outlive the page, also those made before the game had an id", async () => {
  const device = newDevice();
  const { flag, game, shown } = await openBoard(device, { names: ["key"] });
  flag(2);
  game.names = ["g1", "key"];
  assert.equal(shown(), "Q1#");
  assert.equal((await openBoard(device)).shown(), "Q1#");
  assert.equal((await openBoard(device, { names: ["g2"] })).shown(), "#1#");
});

test("they are deleted when the game ends, and only the last 20 games keep any", async () => {
  const device = newDevice();
  const { flag, game, shown } = await openBoard(device);
  flag(2);
  Object.assign(game, { ended: true, playable: false });
  assert.deepEqual([shown(), device.read("question-marks")], ["#1#", null]);
  for (let n = 0; n < 25; n++) {
    Object.assign(game, { ended: false, playable: true, names: [`g${n}`] });
    flag(2);
  }
  assert.equal(device.read("question-marks").length, 20);
  assert.equal(shown(), "Q1#");
});
