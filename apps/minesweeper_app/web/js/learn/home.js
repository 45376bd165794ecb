/** The list of lessons, and the way to the puzzles. */

/** @import { Lesson } from "./exercise.js" */
import { deal } from "../play/current.js";
import { preset } from "../play/setup.js";
import { h } from "../ui/dom.js";
import { button, card, remark } from "../ui/widgets.js";
import { COURSE } from "./course.js";
import { exercisesDone, isFinished } from "./progress.js";
import { puzzlesCard } from "./puzzles.js";
import { lessonAddress } from "./routes.js";

/** @param {Lesson} lesson */
function lessonItem(lesson) {
  const done = exercisesDone(lesson);
  const state = isFinished(lesson)
    ? h("span", { class: "badge won" }, "✓ Done")
    : done > 0 && h("span", { class: "badge" }, `${done} of ${lesson.exercises.length}`);
  const words = h("span", {}, h("b", {}, lesson.title), " ", h("small", {}, lesson.summary));
  return h("li", {}, h("a", { href: lessonAddress(lesson) }, words, " ", state));
}

function playBeginner() {
  deal(preset("beginner", "no_guess"));
  location.hash = "#/";
}

function nextStep() {
  const next = COURSE.find((lesson) => !isFinished(lesson));
  if (!next) {
    return [
      h("p", {}, "You have finished the lessons. Now win a game that logic alone can clear."),
      remark("Its first click is always safe. If you get stuck, the light bulb gives a hint."),
      button("Play a no-guess Beginner game", playBeginner, { class: "primary" }),
    ];
  }
  const finished = COURSE.filter(isFinished).length;
  const label = COURSE.some(exercisesDone) ? `Continue: ${next.title}` : "Start the first lesson";
  const link = h("a", { class: "button primary", href: lessonAddress(next) }, label);
  return [
    remark(`${finished} of ${COURSE.length} done on this device. A wrong click costs nothing.`),
    h("div", { class: "actions" }, link),
  ];
}

/** @param {AbortSignal} signal */
export function learnHome(signal) {
  const list = h("ol", { class: "link-list" }, ...COURSE.map(lessonItem));
  return h("div", { class: "learn" }, card("Lessons", ...nextStep(), list), puzzlesCard(signal));
}
