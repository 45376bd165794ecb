/** Which exercises have been done on this device. */

/** @import { Lesson } from "./exercise.js" */
import { deviceStore } from "../storage.js";

/** @param {Lesson} lesson */
const keyOf = ({ id }) => `lesson.${id}`;

/**
 * @param {Lesson} lesson
 * @returns {number} how many of its exercises, from the first on
 */
export function exercisesDone(lesson) {
  const count = deviceStore.read(keyOf(lesson));
  return Number.isInteger(count) && count > 0 ? Math.min(count, lesson.exercises.length) : 0;
}

/** @param {Lesson} lesson */
export const isFinished = (lesson) => exercisesDone(lesson) === lesson.exercises.length;

/**
 * Doing a lesson again, here or in another tab, takes nothing away.
 * @param {Lesson} lesson
 * @param {number} count
 */
export function recordDone(lesson, count) {
  if (count > exercisesDone(lesson)) deviceStore.write(keyOf(lesson), count);
}
