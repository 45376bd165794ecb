/**
 * Question marks, which only this device knows. They are drawn over hidden cells, and are never
 * part of a game's own cells, so no rule or move can be affected by one.
 */

import { HIDDEN, QUESTION } from "../board/cells.js";
import { deviceStore } from "../storage.js";

const KEY = "question-marks";
// A game may be abandoned, or end on another device, and then nothing here would remove its marks.
const GAMES_KEPT = 20;

/**
 * @typedef {object} Markable
 * @property {string[]} cells
 * @property {string[]} [names] all that the game has been called, the lasting one first. A board
 *   without any takes no marks.
 * @property {boolean} [ended]
 */

/** @returns {[name: string, indexes: number[]][]} the last changed first */
const readAll = () => deviceStore.read(KEY) ?? [];

/** @param {Markable} game */
const marksOf = ({ names = [] }) => readAll().find(([name]) => names.includes(name))?.[1] ?? [];

/** @type {(game: Markable, indexes: number[]) => void} */
function save({ names = [] }, indexes) {
  const kept = readAll().filter(([name]) => !names.includes(name));
  if (indexes.length) kept.unshift([names[0], indexes]);
  deviceStore.write(KEY, kept.length ? kept.slice(0, GAMES_KEPT) : null);
}

/** @type {(game: Markable, index: number, marked: boolean) => void} */
export function setMark(game, index, marked) {
  const others = marksOf(game).filter((other) => other !== index && game.cells[other] === HIDDEN);
  save(game, marked ? [...others, index] : others);
}

/**
 * The game's cells with its marks on them. Those of a game that has ended are deleted.
 * @param {Markable} game
 */
export function withMarks(game) {
  const marks = marksOf(game);
  if (!marks.length) return game.cells;
  if (game.ended) {
    save(game, []);
    return game.cells;
  }
  // Marks made before the game had its id must be found by that id.
  if (!readAll().some(([name]) => name === game.names?.[0])) save(game, marks);
  const cells = [...game.cells];
  for (const index of marks) if (cells[index] === HIDDEN) cells[index] = QUESTION;
  return cells;
}
