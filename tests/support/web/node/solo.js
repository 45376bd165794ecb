/**
 * A solo game in a tab, against a stand-in for the API. The stand-in keeps the contract for
 * overlapping batches, but knows one board and no rules: the browser tests play against
 * the real server.
 */

import { readFileSync } from "node:fs";
import { Device, newClock } from "./device.js";
import { Network, reply } from "./network.js";

const OPENAPI = new URL("../../../../docs/openapi.json", import.meta.url);
const { schemas } = JSON.parse(readFileSync(OPENAPI)).components;
export const MAX_BATCH = schemas.Batch.properties.moves.maxItems;

export const SETUP = { difficulty: "custom", mode: "classic", rows: 4, cols: 6, mines: 3 };
export const UNDER_THE_TOP = ["111121", "000000", "000000"];
const SOLVED = ["*11*2*", ...UNDER_THE_TOP];

export const sessionOf = (id) => ({
  player: { id, name: id },
  access_token: `access-${id}`,
  refresh_token: `refresh-${id}`,
  expires_in: 3600,
});

const describe = ({ action, row, col }) => `${action} ${row},${col}`;

class Server {
  version = 0;
  moves = [];
  #cells = SOLVED.map((row) => [...row].fill("#"));
  #startedAt = null;
  #guests = 0;

  constructor(clock) {
    this.clock = clock;
  }

  get log() {
    return this.moves.map(describe);
  }

  get game() {
    const started = this.#startedAt !== null;
    return {
      ...SETUP,
      id: "game",
      version: this.version,
      moves_count: this.moves.length,
      board: this.#cells.map((row) => row.join("")),
      started_at: started ? new Date(this.#startedAt).toISOString() : null,
      elapsed_ms: started ? this.clock.now - this.#startedAt : 0,
      result: null,
    };
  }

  answer = ({ path, body, moves }) => {
    if (path === "/v1/players") return reply(201, sessionOf(`guest${++this.#guests}`));
    if (path === "/v1/tokens") return reply(200, sessionOf(body.refresh_token.split("-")[1]));
    if (!moves.length) return reply(200, this.game);
    if (moves.length > MAX_BATCH) return reply(422, { code: "invalid_request" });
    const logged = this.log.slice(body.after, body.after + moves.length);
    const differs = logged.findIndex((made, at) => made !== describe(moves[at]));
    if (differs >= 0 || !(body.after <= this.moves.length)) {
      const matched = Math.max(differs, 0);
      return reply(409, { code: "version_conflict", game: this.game, matched });
    }
    if (moves.length > logged.length) this.play(...moves.slice(logged.length));
    return reply(200, this.game);
  };

  /** Also how another device moves. */
  play(...moves) {
    this.version++;
    for (const move of moves) {
      const { action, row, col } = move;
      this.moves.push(move);
      if (action === "flag") this.#cells[row][col] = "F";
      else if (action === "unflag") this.#cells[row][col] = "#";
      else if (action === "chord") this.#openInTopRow(col - 1, col, col + 1);
      else if (row === 0) this.#openInTopRow(col);
      else this.#cells.splice(1, 3, ...UNDER_THE_TOP.map((text) => [...text]));
      if (action === "reveal") this.#startedAt ??= this.clock.now;
    }
  }

  #openInTopRow(...cols) {
    for (const col of cols) if (this.#cells[0][col] === "#") this.#cells[0][col] = SOLVED[0][col];
  }
}

export function soloWorld() {
  const clock = newClock();
  const server = new Server(clock);
  const network = new Network(clock, server.answer);
  const device = new Device(clock, { fetch: network.fetch });
  const wait = (ms = 0) => clock.tickAsync(ms);

  /** Opens a tab with a new game, or with the one that `bookmark` names. */
  async function openGame(bookmark = {}, own = true) {
    const tab = device.openTab();
    const { LiveGame } = await tab.import("play/live-game.js");
    const live = new LiveGame({ setup: SETUP, ...bookmark }, own);
    const player = {
      tab,
      live,
      connection: "",
      events: [],
      board: () => [...live.cells.join("").match(/.{6}/g)],
      async play(action, row, col) {
        live.play(action, row * SETUP.cols + col, clock.performance.now());
        await wait();
      },
    };
    for (const type of ["taken", "failed"]) {
      live.addEventListener(type, () => player.events.push(type));
    }
    const { watchConnection } = await tab.import("api/connection.js");
    watchConnection((message) => (player.connection = message));
    await wait();
    return player;
  }

  return { clock, server, network, device, wait, openGame };
}
