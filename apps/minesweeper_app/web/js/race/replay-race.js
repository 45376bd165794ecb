/**
 * A practice game on the board of a recorded game, from the same first click, against its
 * progress. It is a solo game of its own, so the one on the play screen stays as it is.
 */

/** @import { Replay } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Ending } from "./replay-ending.js" */
/** @import { Phase, Racer } from "./arena.js" */
/** @import { Standing } from "./standings.js" */
import { refusedWith } from "../api/http.js";
import { currentSession } from "../api/session.js";
import { countOpen } from "../board/cells.js";
import { markAbandoned } from "../play/abandoned.js";
import { LiveGame } from "../play/live-game.js";
import { sameBoard } from "../play/setup.js";
import { Timeline, firstOpened } from "../replay/timeline.js";
import { tabStore } from "../storage.js";
import { confirmDialog } from "../ui/dialog.js";
import { notifyError } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { Arena, everyTick } from "./arena.js";
import { describeEnding, endingOf, placesOf } from "./replay-ending.js";

const COUNTDOWN_MS = 3000;
const KEY = "replay-race";

/** @param {Ending | null} ending */
const stateOf = (ending) => (!ending ? "playing" : ending.won ? "cleared" : "exploded");

/**
 * What a kind of race says and offers.
 * @typedef {object} Wording
 * @property {string} title
 * @property {string} goal what is said until the game ends
 * @property {string} rival who is raced, within a sentence
 * @property {string} note follows the result
 * @property {(again: (style?: string) => HTMLElement, gameId: string) => Child[]} nextSteps
 */

/**
 * @param {Replay} replay
 * @param {Wording} wording
 * @param {AbortSignal} signal
 */
export function replayRaceView(replay, wording, signal) {
  const start = firstOpened(replay) ?? 0;
  const setup = sameBoard(replay, replay.mine_cells, start);
  const safeCells = replay.rows * replay.cols - setup.mines;
  /** @param {string[]} cells */
  const shareOf = (cells) => countOpen(cells) / safeCells;
  const timeline = new Timeline(replay);
  const recorded = endingOf(replay);
  const kept = tabStore.read(KEY);
  const resumed = kept?.replay === replay.id && kept.player === currentSession()?.player.id;
  let live = open(resumed ? kept.bookmark : { setup });
  /** @type {number | null} by `performance.now()`, during the countdown */
  let startsAt = null;

  /** @type {Racer} */
  const racer = {
    get cells() {
      return live.cells;
    },
    get names() {
      return live.names;
    },
    get ended() {
      return live.ended;
    },
    get clock() {
      return live.clock;
    },
    get flagMode() {
      return live.flagMode;
    },
    get lastCell() {
      return live.lastCell;
    },
    get playable() {
      return phase() === "playing" && live.playable;
    },
    play: (action, index, at) => racer.playable && live.play(action, index, at),
    setFlagMode(on) {
      live.flagMode = on;
      changed();
    },
  };
  const arena = new Arena(setup, start, racer, signal);

  /** @param {ConstructorParameters<typeof LiveGame>[0]} bookmark */
  function open(bookmark) {
    const game = new LiveGame(bookmark);
    /** @type {(type: string, listener: (event: any) => void) => void} */
    const on = (type, listener) =>
      game.addEventListener(type, (event) => game === live && listener(event), { signal });
    on("change", changed);
    on("answered", () => arena.announceAnswer(game.opened));
    on("failed", ({ detail }) => {
      notifyError(detail);
      if (refusedWith(detail, 404)) deal();
    });
    return game;
  }

  /** @param {boolean} abandon even if it has moves, which would otherwise keep it under Games */
  async function leave(abandon) {
    const left = live;
    const owned = await left.leave();
    if (owned && left.id && left.playable && (abandon || !left.movesSeen)) {
      markAbandoned(left.id, left.movesSeen);
    }
  }

  function deal() {
    void leave(true);
    live = open({ setup, flagMode: live.flagMode });
    changed();
  }

  function countDown() {
    if (phase() !== "ready") deal();
    startsAt = performance.now() + COUNTDOWN_MS;
    const timer = setTimeout(() => {
      startsAt = null;
      live.play("reveal", start, performance.now());
    }, COUNTDOWN_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
    draw();
  }

  function askToRestart() {
    const question = { title: "Start again?", text: "This attempt is abandoned." };
    const answers = { confirm: "Start again", cancel: "Keep racing" };
    confirmDialog({ ...question, ...answers, act: countDown }, signal);
  }

  /** @returns {Phase} */
  function phase() {
    if (live.game?.result) return "over";
    if (startsAt !== null) return "countdown";
    return live.movesSeen || live.loading ? "playing" : "ready";
  }

  function changed() {
    const { bookmark } = live;
    const player = currentSession()?.player.id;
    tabStore.write(KEY, phase() === "ready" ? null : { replay: replay.id, player, bookmark });
    draw();
  }

  /** @returns {Ending | null} */
  function ownEnding() {
    const { status, result } = live.game ?? {};
    if (!result) return null;
    return { won: status === "won", timeMs: result.time_ms, share: shareOf(live.cells) };
  }

  /** @returns {[Standing, Standing]} */
  function standings() {
    const own = ownEnding();
    const ms = own ? own.timeMs : live.clock.elapsedMs();
    // A game that ends first does not leave the recording unfinished: its end is known.
    const done = Boolean(own) || ms >= replay.time_ms;
    const moves = live.clock.running ? timeline.movesBy(ms) : 0;
    const places = own ? placesOf(own, recorded) : [null, null];
    return [
      {
        player: null,
        own: true,
        share: shareOf(live.cells),
        state: stateOf(own),
        timeMs: ms,
        place: places[0],
      },
      {
        player: replay.player,
        own: false,
        share: done ? recorded.share : shareOf(timeline.after(moves)),
        state: stateOf(done ? recorded : null),
        timeMs: replay.time_ms,
        place: places[1],
      },
    ];
  }

  function drawPanel() {
    const own = ownEnding();
    if (!own) {
      const ready = phase() === "ready";
      return arena.panel.draw({
        title: wording.title,
        text: wording.goal,
        quiet: !ready,
        actions: [
          ready && button("Start", countDown, { class: "primary" }),
          phase() === "playing" && button("Restart…", askToRestart),
        ],
      });
    }
    const { title, text, won } = describeEnding(own, recorded, wording.rival);
    const again = (style = "") => button("Race it again", countDown, { class: style });
    const actions = wording.nextSteps(again, live.id ?? "");
    arena.panel.draw({ title, text: `${text} ${wording.note}`, won, actions });
  }

  function drawTime() {
    const both = standings();
    arena.standings.draw(both);
    const ms = startsAt === null ? (both[0].timeMs ?? 0) : performance.now() - startsAt;
    arena.drawTime(ms, phase() === "over");
  }

  function draw() {
    arena.drawBoard(phase());
    drawPanel();
    drawTime();
  }

  everyTick(drawTime, signal);
  signal.addEventListener("abort", () => void leave(false));
  draw();
  return arena.element;
}
