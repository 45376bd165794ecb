/**
 * Playing one exercise of a lesson. The engine has played and judged all of its positions
 * beforehand (lessons/recording.py), so this only looks them up.
 */

/** @import { Action, Position, ProofStep } from "../api/types.js" */
import { chance } from "../analysis/format.js";
import { EXPLODED, FLAG, HIDDEN, beginMove, isOpen, positionOf } from "../board/cells.js";
import { counted } from "../ui/format.js";

/**
 * Each record is by a cell's index.
 * @typedef {object} RecordedPosition
 * @property {string} cells
 * @property {Record<number, number>} risks of each hidden cell
 * @property {Record<number, number>} proofs which proof settles a cell that is certain
 * @property {Record<number, number>} next the position after a right reveal, or chord on a number
 */

/**
 * @typedef {object} Exercise
 * @property {string} text
 * @property {"solve" | "chord" | "guess"} task
 * @property {number} rows
 * @property {number} cols
 * @property {number} mines
 * @property {Position[]} marked the numbers that the text is about
 * @property {number[]} toOpen
 * @property {number[]} toFlag
 * @property {RecordedPosition[]} positions
 * @property {ProofStep[][]} proofs
 */

/** @typedef {{id: string, title: string, summary: string, exercises: Exercise[]}} Lesson */

/** @typedef {{tone: "right" | "wrong" | "plain", text: string, cell?: number, steps?: ProofStep[]}} Feedback */

const ASIDE = "Also safe, but this exercise asks only for what the marked numbers prove.";

export class Attempt {
  /** @type {Set<number>} */
  #flags;
  #position;

  /** @param {Exercise} exercise */
  constructor(exercise) {
    this.exercise = exercise;
    this.#position = exercise.positions[0];
    const symbols = [...this.#position.cells];
    this.#flags = new Set(symbols.flatMap((symbol, index) => (symbol === FLAG ? [index] : [])));
  }

  get cells() {
    return [...this.#position.cells].map((symbol, index) => {
      if (this.#flags.has(index)) return FLAG;
      return symbol === FLAG ? HIDDEN : symbol;
    });
  }

  get #left() {
    const { toOpen, toFlag } = this.exercise;
    return {
      open: toOpen.filter((index) => !isOpen(this.#position.cells[index])),
      flag: toFlag.filter((index) => !this.#flags.has(index)),
    };
  }

  get done() {
    if (this.exercise.task === "guess") return this.#position !== this.exercise.positions[0];
    return !this.#left.open.length && !this.#left.flag.length;
  }

  /** What is still to do, in words. */
  get goal() {
    if (this.done) return "Done";
    if (this.exercise.task === "guess") return "Open a cell of the lowest risk";
    const { open, flag } = this.#left;
    const chord = this.exercise.task === "chord";
    const words = [
      flag.length && `flag ${counted(flag.length, "mine")}`,
      open.length && (chord ? "chord" : `open ${counted(open.length, "safe cell")}`),
    ]
      .filter(Boolean)
      .join(" and ");
    return words[0].toUpperCase() + words.slice(1);
  }

  /**
   * A wrong move changes nothing.
   * @param {Action} action
   * @param {number} index
   * @returns {Feedback}
   */
  play(action, index) {
    const symbol = this.cells[index];
    if (action === "flag") return this.#flag(index);
    if (action === "unflag") {
      this.#flags.delete(index);
      return { tone: "plain", text: "You took the flag off." };
    }
    if (isOpen(symbol)) return this.#chord(index);
    if (symbol === FLAG) return { tone: "plain", text: "A flagged cell does not open." };
    if (action === "chord") return { tone: "plain", text: "A chord is made on a number." };
    return this.exercise.task === "guess" ? this.#guess(index) : this.#reveal(index);
  }

  /** @returns {Feedback} a right move */
  hint() {
    const { open, flag } = this.#left;
    const { next, risks } = this.#position;
    if (flag.length) return this.#proven("plain", "The ringed cell is a mine. Flag it.", flag[0]);
    if (this.exercise.task === "solve") {
      return this.#proven("plain", "The ringed cell is safe. Open it.", open[0]);
    }
    const cell = Number(Object.keys(next)[0]);
    const text =
      this.exercise.task === "chord"
        ? "Chord on the ringed number, with its mine flagged."
        : `The ringed cell has a risk of ${chance(risks[cell])}, and none has less.`;
    return { tone: "plain", text, cell };
  }

  /**
   * @param {Feedback["tone"]} tone
   * @param {string} text
   * @param {number} cell
   * @returns {Feedback}
   */
  #proven(tone, text, cell) {
    return { tone, text, cell, steps: this.exercise.proofs[this.#position.proofs[cell]] };
  }

  /**
   * The words are the same whatever lies there, so luck earns nothing.
   * @param {number} cell
   * @returns {Feedback}
   */
  #unproven(cell) {
    const risk = chance(this.#position.risks[cell]);
    const text = `That is a guess: the chance of a mine there is ${risk}. Find what is certain.`;
    return { tone: "wrong", text, cell };
  }

  /**
   * @param {number} index
   * @returns {Feedback}
   */
  #flag(index) {
    const risk = this.#position.risks[index];
    if (risk === 0) return this.#proven("wrong", "That cell is safe, so it takes no flag.", index);
    if (risk < 1 && this.exercise.task === "guess") {
      return { tone: "wrong", text: "No mine is certain here, so flag nothing.", cell: index };
    }
    if (risk < 1) return this.#unproven(index);
    this.#flags.add(index);
    return { tone: "right", text: "Right, that is a mine." };
  }

  /**
   * @param {number} index
   * @returns {Feedback}
   */
  #reveal(index) {
    const risk = this.#position.risks[index];
    if (risk === 1) {
      return this.#proven("wrong", "That is a mine, and would lose a game. Try again.", index);
    }
    if (risk > 0) return this.#unproven(index);
    if (this.exercise.task === "chord") {
      return { tone: "plain", text: "That cell is safe, but chord on the marked number instead." };
    }
    return this.#advance(index, "Right, that is safe.");
  }

  /**
   * @param {number} index
   * @returns {Feedback}
   */
  #chord(index) {
    const [row, col] = positionOf(this.exercise, index);
    if (beginMove(this.exercise, this.cells, { action: "chord", row, col }).length) {
      return this.#advance(index, "Right. The chord opened the number’s other neighbours.");
    }
    const text =
      this.exercise.task === "chord"
        ? "A chord needs a number with all its mines flagged, and cells left to open."
        : "That cell is open already. Choose a hidden one.";
    return { tone: "plain", text };
  }

  /**
   * @param {number} index
   * @returns {Feedback}
   */
  #guess(index) {
    const { risks, next } = this.#position;
    const risk = chance(risks[index]);
    if (!(index in next)) {
      const text = `That cell has a risk of ${risk}, and others have less. Try again.`;
      return { tone: "wrong", text, cell: index };
    }
    this.#position = this.exercise.positions[next[index]];
    const outcome = this.cells.includes(EXPLODED)
      ? "This time it was a mine: a good guess can still lose."
      : "It was safe, but that part was luck.";
    return { tone: "right", text: `Right: ${risk} was the lowest risk. ${outcome}` };
  }

  /**
   * @param {number} index
   * @param {string} text
   * @returns {Feedback}
   */
  #advance(index, text) {
    const { next } = this.#position;
    if (!(index in next)) return { tone: "plain", text: ASIDE };
    this.#position = this.exercise.positions[next[index]];
    return { tone: "right", text };
  }
}
