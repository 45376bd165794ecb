/** Puzzles: the card with their themes, and the screen on which they are solved. */

/** @import { Annotation } from "../analysis/annotations.js" */
/** @import { Action, Position, Puzzle, PuzzleResult } from "../api/types.js" */
import { refusedWith } from "../api/http.js";
import { getMe } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { HIDDEN, beginMove, indexOf, isOpen, neighbours, positionOf } from "../board/cells.js";
import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { messageOf, wasAborted } from "../ui/notices.js";
import { button, card, figures, remark } from "../ui/widgets.js";
import { HOME, answerPuzzle, newPuzzle, puzzlesAddress } from "./routes.js";
import { begin, draw, speak, trainer, view } from "./trainer.js";

const MISTAKES = "my_mistakes";
/** @type {Record<string, [name: string, summary: string]>} */
const THEMES = {
  one_number: ["One number", "Each step needs only one number."],
  two_numbers: ["Two numbers", "Compare two numbers, as in 1-1 and 1-2."],
  chain: ["Chain", "It takes three or more numbers at once."],
  mine_count: ["Mine count", "It takes the total of mines."],
  [MISTAKES]: ["My mistakes", "Positions that you lost when a cell was safe. Unrated."],
};

/** @param {AbortSignal} signal */
export function puzzlesCard(signal) {
  const record = h("div");
  // A visitor is not made a guest for it.
  if (currentSession()) {
    getMe(signal).then(
      ({ puzzles: { rating, solved, tried } }) =>
        fill(record, figures({ Rating: String(rating), Solved: `${solved} of ${tried}` })),
      (error) => fill(record, remark(messageOf(error))),
    );
  }
  const themes = Object.entries(THEMES).map(([theme, [name, summary]]) => {
    const words = h("span", {}, h("b", {}, name), " ", h("small", {}, summary));
    return h("li", {}, h("a", { href: puzzlesAddress(theme) }, words));
  });
  const start = h("a", { class: "button primary", href: puzzlesAddress() }, "Puzzles at my level");
  return card(
    "Puzzles",
    remark("Find a cell that is certainly safe. Only proof counts, not luck."),
    h("div", { class: "actions" }, start),
    h("ul", { class: "link-list" }, ...themes),
    record,
  );
}

/**
 * @param {PuzzleResult} answer whose cell is the one that counted, which a second try is not
 * @returns {Annotation[]}
 */
function notesOf({ correct, safe, row, col }) {
  /** @type {Position} */
  const chosen = [row, col];
  const notes = safe.map((at) => {
    const own = correct && String(at) === String(chosen);
    const words = own ? "your answer, certainly safe" : "certainly safe";
    return { at, words, style: own ? "solved" : "safe", text: "✓" };
  });
  return correct
    ? notes
    : [...notes, { at: chosen, words: "your answer", style: "tried", text: "!" }];
}

/**
 * @param {PuzzleResult} answer
 * @param {boolean} rated
 */
function verdictOf({ correct, explanation, rating, rating_change: change }, rated) {
  const verdict = correct ? explanation : `${explanation} Each ✓ was safe.`;
  if (!rated) return correct ? verdict : `${verdict} This position will come back.`;
  return `${verdict} Your rating: ${rating} (${change < 0 ? "−" : "+"}${Math.abs(change)}).`;
}

/**
 * @param {Puzzle} puzzle
 * @param {string} theme as it was asked for
 * @param {AbortSignal} signal
 */
function showPuzzle(puzzle, theme, signal) {
  const cells = [...puzzle.board.join("")];
  const rated = theme !== MISTAKES;
  /** @type {Promise<Puzzle> | undefined} */
  let upcoming;

  async function goOn() {
    // If it failed in the background, it is asked for again.
    const following = await (upcoming ?? Promise.reject())
      .catch(() => newPuzzle(theme, signal))
      .catch((error) => (isNoMistake(error, theme) ? null : Promise.reject(error)));
    signal.throwIfAborted();
    if (following) showPuzzle(following, theme, signal);
    else trainer.replaceWith(noMistakes(true));
  }
  const next = button("Next puzzle", goOn, { class: "primary", "aria-keyshortcuts": "N" });
  next.append(h("kbd", { class: "for-mouse", "aria-hidden": "true" }, "N"));
  next.hidden = true;
  const asking = { cells, playable: true, goal: "Open a cell that is certainly safe", notes: [] };

  /** @param {Position} chosen */
  async function submit(chosen) {
    const waiting = [{ at: chosen, words: "your answer", style: "ringed" }];
    draw({ cells, playable: false, goal: "Checking…", notes: waiting });
    try {
      const answer = await answerPuzzle(puzzle.id, chosen, signal);
      signal.throwIfAborted();
      // Only now, since the answer moves the rating that the next one is chosen by.
      upcoming = newPuzzle(theme, signal);
      upcoming.catch(() => {});
      const { correct, steps } = answer;
      const feedback = { tone: correct ? "right" : "wrong", text: verdictOf(answer, rated), steps };
      const goal = correct ? "Solved" : "Not solved";
      draw({ cells, playable: false, goal, notes: notesOf(answer), feedback });
      if (!correct) view.pointOut([indexOf(puzzle, ...answer.safe[0])]);
    } catch (error) {
      if (wasAborted(error)) return;
      draw({ ...asking, feedback: { tone: "wrong", text: messageOf(error) } });
    }
    next.hidden = false;
    speak();
  }

  /** @type {(action: Action, index: number) => void} */
  function play(action, index) {
    const [row, col] = positionOf(puzzle, index);
    if (action === "reveal" && cells[index] === HIDDEN) return void submit([row, col]);
    if (action !== "flag" && action !== "unflag") return;
    beginMove(puzzle, cells, { action, row, col });
    draw(asking);
    speak(action === "flag" ? "Flagged." : "Unflagged.");
  }

  const [name, summary] = THEMES[rated ? puzzle.theme : MISTAKES];
  const heading = h("h2", {}, name, rated && h("small", {}, ` rated ${puzzle.rating}`));
  const replay = h("a", { class: "button", href: `#/replay/${puzzle.game_id}` }, "Replay");
  begin(
    {
      name: `Puzzle board, ${counted(puzzle.mines, "mine")}`,
      size: puzzle,
      text: [heading, h("p", {}, summary), remark("You have one try. Flags are only your notes.")],
      play,
    },
    h("a", { class: "button", href: HOME }, "Themes"),
    ...(puzzle.game_id ? [replay] : []),
    next,
  );
  draw(asking);
  const start = cells.findIndex(
    (symbol, index) => isOpen(symbol) && neighbours(puzzle, index).some((i) => !isOpen(cells[i])),
  );
  view.setCursor(Math.max(start, 0));
  view.pointOut([view.cursor]);
  speak(`New puzzle: ${heading.textContent}. ${summary}`);
}

/** @type {(error: unknown, theme: string) => boolean} */
const isNoMistake = (error, theme) => theme === MISTAKES && refusedWith(error, 404);

/** @param {boolean} focus */
function noMistakes(focus) {
  const link = h("a", { class: "button primary", href: puzzlesAddress() }, "Puzzles at my level");
  if (focus) queueMicrotask(() => link.focus());
  return card(
    "No mistakes to go over",
    remark("When you lose a game in which some cell was certainly safe, its position comes here."),
    h("div", { class: "actions" }, link),
  );
}

/**
 * @param {string} theme
 * @param {AbortSignal} signal
 */
export async function puzzlesView(theme, signal) {
  if (theme && !Object.hasOwn(THEMES, theme)) throw new Error("There is no such theme of puzzles.");
  try {
    const puzzle = await newPuzzle(theme, signal);
    signal.throwIfAborted();
    trainer.dataset.kind = "puzzle";
    showPuzzle(puzzle, theme, signal);
    return trainer;
  } catch (error) {
    if (isNoMistake(error, theme)) return noMistakes(false);
    throw error;
  }
}
