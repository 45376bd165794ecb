/** One tab's claim on one game's record. Only the owner sends a game's moves or abandons it. */

/** @import { Bookmark } from "./saved-games.js" */
import { randomToken } from "../api/random.js";
import { currentSession } from "../api/session.js";
import { recordName, readSaved, watchSaved, writeSaved } from "./saved-games.js";

/**
 * @typedef {object} Records where the records of one kind of game are kept
 * @property {(name: string) => {owner: string} | null} read
 * @property {(name: string, record: any) => void} write
 */

/** @type {Set<Claim>} */
const held = new Set();
let pageOpen = true;

export class Claim {
  // Never stored with the tab, since a duplicated tab inherits its storage.
  #token = randomToken();
  #name = "";
  /** @type {string | undefined} */
  #player;
  #describe;
  #onLost;
  #records;

  /**
   * @param {() => Omit<Bookmark, "setup">} describe the game as it stands, with its unanswered moves
   * @param {(taken: boolean) => void} onLost told whether someone else has the game now
   * @param {Records} [records] by default, those of solo games
   */
  constructor(describe, onLost, records = { read: readSaved, write: writeSaved }) {
    this.#records = records;
    this.#describe = describe;
    this.#onLost = onLost;
  }

  /** Whether we still own the game. */
  check() {
    if (!held.has(this)) return false;
    const saved = this.#records.read(this.#name);
    if (saved?.owner === this.#token) return true;
    held.delete(this);
    this.#onLost(saved !== null);
    return false;
  }

  take() {
    held.add(this);
    this.#name = "";
    this.#write(pageOpen);
    checkAll();
  }

  /** @param {boolean} [open] */
  save(open = pageOpen) {
    if (this.check()) this.#write(open);
  }

  /** Give the game up, and leave its moves for a later visit. */
  suspend() {
    this.save(false);
    held.delete(this);
  }

  release() {
    if (this.check()) this.#records.write(this.#name, null);
    held.delete(this);
  }

  /** @param {boolean} open */
  #write(open) {
    const game = this.#describe();
    if (this.#name && this.#name !== recordName(game)) this.#records.write(this.#name, null);
    this.#name = recordName(game);
    this.#player ??= currentSession()?.player.id;
    const ownership = { owner: this.#token, open, player: this.#player, savedAt: Date.now() };
    this.#records.write(this.#name, { ...game, ...ownership });
  }
}

function checkAll() {
  for (const claim of [...held]) claim.check();
}

/** @param {boolean} open */
function setPageOpen(open) {
  pageOpen = open;
  for (const claim of [...held]) claim.save();
}

watchSaved(checkAll);
addEventListener("pagehide", () => setPageOpen(false));
addEventListener("pageshow", () => setPageOpen(true));
