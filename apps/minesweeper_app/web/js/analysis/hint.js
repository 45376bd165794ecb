/** The Hint button of the play screen. */

/** @import { Game, Hint } from "../api/types.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { LiveGame } from "../play/live-game.js" */
import { refusedWith } from "../api/http.js";
import { FLAG, HIDDEN, countOpen, indexOf } from "../board/cells.js";
import { currentGame, notifyUntilMove } from "../play/current.js";
import { confirmDialog } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { announce, notify, notifyError } from "../ui/notices.js";
import { safestCell } from "./annotations.js";
import { Explanation } from "./explanation.js";
import { takeHint } from "./routes.js";

const TOO_COMPLEX = "This position has too many possible layouts for a hint.";
// The server ends a hint with this too, but the flag may come or go while the hint shows.
const UNFLAG = " Take your flag off it first.";
const WARNING = {
  title: "With a hint, this game will not rank",
  text: "You can still finish it, with as many hints as you like.",
  confirm: "Show hint",
  cancel: "No hint",
};

/** @type {(live: LiveGame) => boolean} */
const takesHints = (live) => live.playable && live.clock.running;

export class HintButton {
  #button = byId("hint-button");
  #text = byId("hint-text");
  /** @type {{live: LiveGame, hint: Hint, open: number} | null} */
  #shown = null;
  /** @type {LiveGame | null} the game on the board, while it can be played */
  #live = null;
  /** Ends the question and the request that are about that game. */
  #stop = new AbortController();
  #explanation;
  #view;

  /** @param {BoardView} view */
  constructor(view) {
    this.#view = view;
    this.#explanation = new Explanation(view, this.#text);
    this.#button.addEventListener("click", () => this.ask());
    addEventListener("hashchange", () => this.#cancel());
  }

  /**
   * Call it whenever the board has been drawn.
   * @param {LiveGame} live
   */
  draw(live) {
    this.#button.toggleAttribute("hidden", Boolean(live.game?.daily));
    const disabled = String(!takesHints(live));
    if (this.#button.ariaDisabled !== disabled) this.#button.ariaDisabled = disabled;
    const playable = live.playable ? live : null;
    if (playable !== this.#live) {
      this.#cancel();
      this.#live = playable;
    }
    if (!this.#shown) return;
    const { hint, open } = this.#shown;
    const symbol = live.cells[indexOf(live.setup, hint.row, hint.col)];
    // A safe cell stays safe, but a risk changes with every new number.
    const stale = hint.risk > 0 && countOpen(live.cells) !== open;
    if (this.#shown.live !== live || !live.playable || stale || ![HIDDEN, FLAG].includes(symbol)) {
      this.#shown = null;
      this.#explanation.show([], "");
    } else {
      const proof = hint.because.map((at) => ({ at, words: "proves the hint", style: "proof" }));
      const notes = [...safestCell([hint.row, hint.col]), ...proof];
      const text = hint.explanation.replace(UNFLAG, "") + (symbol === FLAG ? UNFLAG : "");
      this.#explanation.show(notes, text, hint.steps);
    }
    this.#text.hidden = !this.#shown;
  }

  ask() {
    const live = this.#live;
    if (!live || this.#button.classList.contains("working")) return;
    if (live.game?.daily) return notifyUntilMove("The daily challenge has no hints.");
    if (!takesHints(live)) return notifyUntilMove("Open a cell first. Hints go by the numbers.");
    const { signal } = this.#stop;
    const act = () => {
      this.#button.classList.add("working");
      this.#fetch(live, signal)
        .catch((error) =>
          refusedWith(error, 422) ? notifyUntilMove(TOO_COMPLEX) : notifyError(error),
        )
        .finally(() => this.#button.classList.remove("working"));
    };
    if (canRank(live)) confirmDialog({ ...WARNING, act }, signal);
    else act();
  }

  #cancel() {
    this.#stop.abort();
    this.#stop = new AbortController();
  }

  /**
   * @param {LiveGame} live
   * @param {AbortSignal} signal
   */
  async #fetch(live, signal) {
    for (;;) {
      const before = await movesAnswered(live, signal);
      const askedAt = performance.now();
      try {
        const { hint, ...game } = await takeHint(before, signal);
        live.accept(game, askedAt);
        this.#shown = { live, hint, open: countOpen([...game.board.join("")]) };
        return this.#present(hint);
      } catch (error) {
        if (!refusedWith(error, 409) || !error.game) throw error;
        // A move came first, here or in another tab: ask about the board as it is now.
        if (error.game.version < before.version) throw error;
        live.accept(error.game, askedAt);
      }
    }
  }

  /** @param {Hint} hint */
  #present({ row, col, because }) {
    this.draw(currentGame());
    if (!this.#shown) return;
    const index = indexOf(this.#view.shape, row, col);
    // The hint needs the room that a notice takes.
    notify("");
    this.#view.setCursor(index);
    this.#view.pointOut([index, ...because.map((at) => indexOf(this.#view.shape, ...at))]);
    this.#text.scrollIntoView({ block: "nearest" });
    announce(this.#text.textContent);
  }
}

/** @param {LiveGame} live */
const canRank = ({ setup, game }) =>
  !setup.practice && setup.difficulty !== "custom" && !game?.assisted;

/**
 * @param {LiveGame} live
 * @param {AbortSignal} signal
 * @returns {Promise<Game>} once the server has answered every move
 */
async function movesAnswered(live, signal) {
  while (!live.game || live.movesSeen > live.game.moves_count) {
    signal.throwIfAborted();
    await new Promise((resolve) => {
      live.addEventListener("change", resolve, { once: true });
      signal.addEventListener("abort", resolve, { once: true });
    });
  }
  signal.throwIfAborted();
  return live.game;
}
