import assert from "node:assert/strict";
import { test } from "node:test";
import { COURSE } from "../../../apps/minesweeper_app/web/js/learn/course.js";
import { Attempt } from "../../../apps/minesweeper_app/web/js/learn/exercise.js";
import { Device, newClock } from "../../support/web/node/device.js";

const EXERCISES = COURSE.flatMap(({ exercises }) => exercises);
const attemptAt = (id, number = 0) =>
  new Attempt(COURSE.find((lesson) => lesson.id === id).exercises[number]);

test("the hints alone finish every exercise", () => {
  for (const exercise of EXERCISES) {
    const attempt = new Attempt(exercise);
    while (!attempt.done) {
      const { cell, text } = attempt.hint();
      assert.equal(attempt.play(text.includes("Flag it") ? "flag" : "reveal", cell).tone, "right");
    }
  }
});

test("no moves lead to a dead end or a false flag, and only right ones change the board", () => {
  for (const exercise of EXERCISES) {
    const paths = new Map([[new Attempt(exercise).cells.join(""), []]]);
    for (const [before, path] of paths) {
      const here = () => {
        const attempt = new Attempt(exercise);
        for (const move of path) attempt.play(...move);
        return attempt;
      };
      if (here().done) continue;
      let ways = 0;
      for (const [index, symbol] of [...before].entries()) {
        for (const action of ["reveal", "chord", ...(symbol === "#" ? ["flag"] : [])]) {
          const attempt = here();
          const { tone, text } = attempt.play(action, index);
          const after = attempt.cells.join("");
          assert.equal(after !== before, tone === "right", `${before}: ${action} ${index}`);
          assert.doesNotMatch(text, /NaN|undefined/);
          if (tone !== "right") continue;
          ways++;
          if (!paths.has(after)) paths.set(after, [...path, [action, index]]);
        }
      }
      assert.ok(ways, before);
    }
  }
});

test("a lucky click gets the same answer as an unlucky one", () => {
  const attempt = attemptAt("1-1");
  const [mine, safe] = [5, 6].map((index) => attempt.play("reveal", index));
  assert.equal(safe.tone, "wrong");
  assert.match(safe.text, /^That is a guess: the chance of a mine there is 50%/);
  assert.equal(mine.text, safe.text);
});

test("a click on a proven mine and a flag on a safe cell come with their proofs", () => {
  const attempt = attemptAt("flags", 2);
  assert.equal(attempt.goal, "Flag 1 mine and open 1 safe cell");
  assert.deepEqual(attempt.play("reveal", 10).steps.at(-1).mines, [[2, 2]]);
  assert.deepEqual(attempt.play("flag", 11).steps.at(-1).safe, [[2, 3]]);
});

test("a chord needs its flag, and a click is no chord", () => {
  const attempt = attemptAt("chords", 1);
  assert.match(attempt.play("chord", 7).text, /all its mines flagged/);
  attempt.play("flag", 6);
  assert.match(attempt.play("reveal", 8).text, /chord on the marked number instead/);
  attempt.play("chord", 7);
  assert.ok(attempt.done);
});

test("a guess is judged by its risk, not by its outcome", () => {
  for (const [index, tone, words] of [
    [0, "right", /17% was the lowest risk. This time it was a mine/],
    [1, "right", /17% was the lowest risk. It was safe, but that part was luck/],
    [9, "wrong", /50%, and others have less/],
  ]) {
    const feedback = attemptAt("guessing", 1).play("reveal", index);
    assert.equal(feedback.tone, tone);
    assert.match(feedback.text, words);
  }
});

test("progress is shared by tabs, never goes back, and survives a damaged value", async () => {
  const device = new Device(newClock());
  const [one, other] = await Promise.all(
    [device.openTab(), device.openTab()].map((tab) => tab.import("learn/progress.js")),
  );
  const [, flags] = COURSE;
  device.write("lesson.flags", "many");
  assert.equal(one.exercisesDone(flags), 0);
  one.recordDone(flags, 3);
  other.recordDone(flags, 1);
  assert.ok(other.isFinished(flags));
});
