/**
 * A practice game on the board of a recorded win, from the same first click, against its progress.
 * It is a solo game of its own, so the one on the play screen stays as it is.
 */

/** @import { Replay } from "../api/types.js" */
/** @import { Phase, Racer } from "./arena.js" */
/** @import { Standing } from "./standings.js" */
import { refusedWith } from "../api/http.js";
import { getReplay } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { countOpen } from "../board/cells.js";
import { markAbandoned } from "../play/abandoned.js";
import { LiveGame } from "../play/live-game.js";
import { sameBoard } from "../play/setup.js";
import { Timeline, firstOpened } from "../replay/timeline.js";
import { tabStore } from "../storage.js";
import { confirmDialog } from "../ui/dialog.js";
import { duration } from "../ui/format.js";
import { notifyError } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { Arena, everyTick } from "./arena.js";
import { linkButton } from "./panel.js";

const COUNTDOWN_MS = 3000;
const KEY = "replay-race";

/**
 * @param {string} id of a game
 * @param {AbortSignal} signal
 */
export async function loadWin(id, signal) {
  const replay = await getReplay(id, signal).catch((error) => {
    if (!refusedWith(error, 404) && !refusedWith(error, 409)) throw error;
  });
  if (replay?.status !== "won") throw new Error("There is no such win to race against.");
  return replay;
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @param {string} [searchAddress] of the search that goes on meanwhile
 */
export function replayRaceView(replay, signal, searchAddress) {
  const start = firstOpened(replay) ?? 0;
  const setup = sameBoard(replay, replay.mine_cells, start);
  const safeCells = replay.rows * replay.cols - setup.mines;
  const timeline = new Timeline(replay);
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

  /** @returns {[Standing, Standing]} */
  function standings() {
    const { status, result } = live.game ?? {};
    const ms = result ? result.time_ms : live.clock.elapsedMs();
    // A game that ends first does not leave the recording unfinished: it is known to have won.
    const done = Boolean(result) || ms >= replay.time_ms;
    const moves = live.clock.running ? timeline.movesBy(ms) : 0;
    const margin = status === "won" ? replay.time_ms - ms : -1;
    return [
      {
        player: null,
        own: true,
        share: countOpen(live.cells) / safeCells,
        state: status === "won" ? "cleared" : result ? "exploded" : "playing",
        timeMs: ms,
        place: result ? 1 + Number(margin < 0) : null,
      },
      {
        player: replay.player,
        own: false,
        share: done ? 1 : countOpen(timeline.after(moves)) / safeCells,
        state: done ? "cleared" : "playing",
        timeMs: replay.time_ms,
        place: result ? 1 + Number(margin > 0) : null,
      },
    ];
  }

  function drawPanel() {
    const { status, result } = live.game ?? {};
    const waiting = searchAddress ? " Still looking for an opponent." : "";
    const back = searchAddress && linkButton("Back to the search", searchAddress);
    if (!result) {
      const ready = phase() === "ready";
      return arena.panel.draw({
        title: "Race this replay",
        text: `Practice: beat ${duration(replay.time_ms)}, from the same first click.${waiting}`,
        quiet: !ready,
        actions: [
          ready && button("Start", countDown, { class: "primary" }),
          phase() === "playing" && button("Restart…", askToRestart),
        ],
      });
    }
    const margin = replay.time_ms - result.time_ms;
    const won = status === "won" && margin > 0;
    const gap = `${duration(Math.abs(margin))} ${margin > 0 ? "faster" : "slower"} than the replay. `;
    arena.panel.draw({
      title: won ? "You beat the replay" : status === "won" ? "Board cleared" : "You hit a mine",
      text: `${status === "won" && margin ? gap : ""}Practice is not ranked.${waiting}`,
      won,
      actions: [
        button("Race it again", countDown, { class: "primary" }),
        back || linkButton("Watch the replay", `#/replay/${replay.id}`),
      ],
    });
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
