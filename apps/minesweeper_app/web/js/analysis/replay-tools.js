/** The analysis in a replay's controls: marks on the scrubber, jumps, and the probabilities. */

/** @import { Analysis } from "../api/types.js" */
/** @import { replayPlayer } from "../replay/player.js" */
/** @import { Analyse } from "./routes.js" */
import { indexOf } from "../board/cells.js";
import { h, icon } from "../ui/dom.js";
import { announce, messageOf, wasAborted } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { safestCell } from "./annotations.js";
import { Explanation } from "./explanation.js";
import { RISKY_KINDS, describeMove } from "./format.js";
import { Probabilities, annotateRisks } from "./probabilities.js";

// Marks closer together than this share of the scrubber are drawn as one.
const MARK_STEP = 0.005;
const TOO_COMPLEX = "This position has too many possible layouts to count.";

/** Its controls are there from the start, so that the board does not move when `load` is called. */
export class ReplayTools {
  #previous = button(h("span", {}, icon("previous"), "Guess"), () => this.#jump(-1), {
    "aria-label": "Previous guess or mistake",
  });
  #next = button(h("span", {}, "Guess", icon("next")), () => this.#jump(1), {
    "aria-label": "Next guess or mistake",
  });
  #overlay = h("input", { type: "checkbox", class: "switch", disabled: true });
  #caption = h("p", { class: "move-caption" });
  /** @type {number[]} the guesses and mistakes, counted from 0 */
  #risky = [];
  #loading = new AbortController();
  #player;
  #signal;
  #explanation;

  /**
   * @param {ReturnType<typeof replayPlayer>} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    this.#signal = signal;
    // The proof is about the position before the losing move, where the mines are still hidden.
    const prepare = () => player.playback.seekMove(player.playback.total - 1);
    this.#explanation = new Explanation(player.view, this.#caption, { signal, prepare });
    const choice = h("label", { class: "choice" }, this.#overlay, "Probabilities");
    const tools = h("div", { class: "analysis-tools" }, this.#previous, this.#next, choice);
    player.transport.append(tools, this.#explanation.element);
    this.#enableJumps();
    signal.addEventListener("abort", () => this.#loading.abort());
  }

  /** Step through the proof of the verdict. */
  explain() {
    this.#player.element.scrollIntoView({ block: "end" });
    return this.#explanation.explain();
  }

  /**
   * @param {Analysis} analysis
   * @param {Analyse} analyse
   */
  load(analysis, analyse) {
    const { playback, track } = this.#player;
    const probabilities = new Probabilities(analyse, analysis);
    this.#risky = analysis.moves.flatMap(({ kind }, index) => (RISKY_KINDS[kind] ? [index] : []));
    track.append(this.#marks(analysis));
    const draw = () => this.#draw(analysis, probabilities);
    for (const type of ["move", "state"]) {
      playback.addEventListener(type, draw, { signal: this.#signal });
    }
    this.#overlay.disabled = false;
    this.#overlay.addEventListener("change", () => {
      // The last position shows the mines themselves, so go back to the last one that hides them.
      if (this.#overlay.checked) playback.seekMove(Math.min(playback.count, playback.total - 1));
      else draw();
    });
    draw();
  }

  /** @param {Analysis} analysis */
  #marks({ moves }) {
    const { timeline, replay, total } = this.#player.playback;
    const marks = new Map();
    for (const index of this.#risky) {
      const share = replay.time_ms ? timeline.times[index] / replay.time_ms : (index + 1) / total;
      const mark = h("span", { class: "move-mark", "data-kind": moves[index].kind });
      mark.style.left = `${share * 100}%`;
      marks.set(`${moves[index].kind} ${Math.round(share / MARK_STEP)}`, mark);
    }
    return h("div", { class: "move-marks", "aria-hidden": "true" }, ...marks.values());
  }

  /** @param {number} direction */
  #target(direction) {
    const { count } = this.#player.playback;
    return direction > 0
      ? this.#risky.find((index) => index > count)
      : this.#risky.findLast((index) => index < count);
  }

  /**
   * To the position in which the player had to choose.
   * @param {number} direction
   */
  #jump(direction) {
    const target = this.#target(direction);
    if (target === undefined) return;
    this.#player.playback.seekMove(target);
    announce(this.#caption.textContent);
  }

  // Not `disabled`, which would drop the focus at the last guess.
  #enableJumps() {
    this.#previous.ariaDisabled = String(this.#target(-1) === undefined);
    this.#next.ariaDisabled = String(this.#target(1) === undefined);
  }

  /**
   * @param {Analysis} analysis
   * @param {Probabilities} probabilities
   */
  #draw(analysis, probabilities) {
    const { playback, view } = this.#player;
    const { count, playing, replay } = playback;
    const move = replay.moves[count];
    this.#loading.abort();
    this.#enableJumps();
    const upcoming = move && !playing ? [indexOf(replay, move.row, move.col)] : [];
    view.mark("upcoming", upcoming);
    if (!playing) view.pointOut(upcoming);
    const explanation = this.#explanation;
    if (!move) {
      return explanation.show(safestCell(analysis.safest), analysis.explanation, analysis.steps);
    }
    if (playing) {
      return explanation.show([], this.#overlay.checked ? "Pause to see the probabilities." : "");
    }
    const where = `${move.action} row ${move.row + 1}, column ${move.col + 1}`;
    const text = `Next, ${where}: ${describeMove(analysis.moves[count])}.`;
    const steps = count === playback.total - 1 ? analysis.steps : [];
    explanation.show([], text, steps);
    if (!this.#overlay.checked) return;
    this.#loading = new AbortController();
    probabilities.before(count, this.#loading.signal).then(
      (risks) => explanation.show(annotateRisks(risks ?? []), risks ? text : TOO_COMPLEX, steps),
      (error) => wasAborted(error) || explanation.show([], messageOf(error), steps),
    );
  }
}
