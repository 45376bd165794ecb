/** A lesson's screen: its exercises, one after another. */

/** @import { Annotation } from "../analysis/annotations.js" */
/** @import { Exercise, Feedback, Lesson } from "./exercise.js" */
import { asDrawn } from "../analysis/annotations.js";
import { indexOf, positionOf } from "../board/cells.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { COURSE } from "./course.js";
import { Attempt } from "./exercise.js";
import { exercisesDone, isFinished, recordDone } from "./progress.js";
import { HOME, lessonAddress } from "./routes.js";
import { begin, draw, speak, trainer, view } from "./trainer.js";

/** @param {Exercise} exercise */
function howTo({ task, toOpen, toFlag }) {
  const ways = [
    toFlag.length && ["Right-click or F flags.", "Hold a cell to flag it."],
    task === "chord"
      ? ["To chord, click the number or press Space on it.", "To chord, tap the number."]
      : (toOpen.length || task === "guess") && ["Click or Space opens.", "Tap a cell to open it."],
  ].filter((way) => Array.isArray(way));
  return h(
    "p",
    { class: "remark" },
    h("span", { class: "for-mouse" }, ...ways.map(([mouse]) => `${mouse} `), "Arrow keys move."),
    h("span", { class: "for-touch" }, ways.map(([, touch]) => touch).join(" ")),
  );
}

/**
 * @param {Exercise} exercise
 * @param {Feedback} [feedback]
 * @returns {Annotation[]}
 */
function notesOf(exercise, { cell, tone } = { tone: "plain", text: "" }) {
  const marked = exercise.marked.map((at) => ({ at, words: "marked", style: "marked" }));
  if (cell === undefined) return marked;
  const at = positionOf(exercise, cell);
  const note =
    tone === "wrong"
      ? { at, words: "your last try", style: "tried", text: "!" }
      : { at, words: "ringed", style: "ringed" };
  return [...marked.filter((one) => String(one.at) !== String(at)), note];
}

/**
 * @param {Lesson} lesson
 * @param {number} number of the exercise, from 0
 */
function showExercise(lesson, number) {
  const { exercises, title } = lesson;
  const exercise = exercises[number];
  const attempt = new Attempt(exercise);
  const isLast = number === exercises.length - 1;
  const following = COURSE[COURSE.indexOf(lesson) + 1];

  function goOn() {
    if (!isLast) return showExercise(lesson, number + 1);
    location.hash = following ? lessonAddress(following) : HOME;
  }
  function showMe() {
    const hint = attempt.hint();
    view.setCursor(hint.cell ?? view.cursor);
    update(hint);
    view.focus();
    speak();
  }
  const label = !isLast ? "Next" : following ? "Next lesson" : "Finish";
  const next = button(label, goOn, { class: "primary", "aria-keyshortcuts": "N" });
  next.append(h("kbd", { class: "for-mouse", "aria-hidden": "true" }, "N"));
  const help = button("Show me", showMe, { "aria-keyshortcuts": "H" });

  /** @param {Feedback} [feedback] */
  function update(feedback) {
    const { cells, done, goal } = attempt;
    [next.hidden, help.hidden] = [!done, done];
    draw({ cells, playable: !done, goal, notes: notesOf(exercise, feedback), feedback });
  }

  const count = exercises.length > 1 && h("small", {}, ` ${number + 1} of ${exercises.length}`);
  const heading = h("h2", {}, title, count);
  begin(
    {
      name: `Lesson board: ${title}`,
      size: exercise,
      text: [heading, h("p", {}, exercise.text), howTo(exercise)],
      play(action, index) {
        update(attempt.play(action, index));
        if (attempt.done) recordDone(lesson, number + 1);
        speak();
      },
    },
    h("a", { class: "button", href: HOME }, "Lessons"),
    help,
    next,
  );
  update();
  view.setCursor(indexOf(exercise, ...exercise.marked[0]));
  const places = exercise.marked.map(([row, col]) => `row ${row + 1}, column ${col + 1}`);
  speak(`${heading.textContent}. ${exercise.text} Marked: ${asDrawn(view, places.join("; "))}.`);
}

/** @param {Lesson} lesson */
export function lessonView(lesson) {
  trainer.dataset.kind = "lesson";
  showExercise(lesson, isFinished(lesson) ? 0 : exercisesDone(lesson));
  return trainer;
}
