/** The screens under `#/learn`. */

/** @import { Screen } from "../router.js" */
import { COURSE } from "./course.js";
import { learnHome } from "./home.js";
import { lessonView } from "./lesson.js";
import { puzzlesView } from "./puzzles.js";

/** @type {Screen} */
export async function learn({ id, parameters, signal }) {
  if (!id) return [learnHome(signal)];
  if (id === "puzzles") return [await puzzlesView(parameters.get("theme") ?? "", signal)];
  const lesson = COURSE.find((one) => one.id === id);
  if (!lesson) throw new Error("There is no such lesson.");
  return [lessonView(lesson)];
}
