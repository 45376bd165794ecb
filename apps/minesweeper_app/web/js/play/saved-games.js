/**
 * Games on this device: who owns each, and its unanswered moves. The last to write a record owns
 * the game, and an owner reads it before each write. That needs no Web Locks, which plain HTTP
 * lacks, and no word from a tab that was frozen or killed.
 */

/** @import { Move } from "../api/types.js" */
/** @import { SavedBatch } from "./move-queue.js" */
/** @import { Setup } from "./setup.js" */
import { deviceStore, watchOtherTabs } from "../storage.js";

/**
 * @typedef {object} Bookmark which game a tab shows, and how
 * @property {Setup} setup
 * @property {string} [key] the `Idempotency-Key`, which names the game until it has an id
 * @property {string} [id]
 * @property {boolean} [untouched] no move of this game had been sent
 * @property {boolean} [flagMode]
 * @property {number} [firstCell]
 * @property {number} [lastCell]
 * @property {SavedBatch | null} [batch] in a bookmark, only as the first release stored it
 * @property {Move[]} [queue] likewise
 *
 * @typedef {object} Ownership
 * @property {string} owner
 * @property {boolean} open false once the owner's page has closed
 * @property {string} [player]
 * @property {number} savedAt
 *
 * @typedef {Bookmark & Ownership} SavedGame
 */

const PREFIX = "saved.";

/** @param {Pick<Bookmark, "id" | "key">} bookmark */
export const recordName = ({ id, key }) => id ?? key ?? "";

/** @type {(name: string) => SavedGame | null} */
export const readSaved = (name) => deviceStore.read(PREFIX + name);

/** @type {(name: string, saved: SavedGame | null) => void} */
export const writeSaved = (name, saved) => deviceStore.write(PREFIX + name, saved);

export const savedNames = () => deviceStore.namesUnder(PREFIX);

/** @param {() => void} listener called when another tab changes a record */
export const watchSaved = (listener) => watchOtherTabs(PREFIX, listener);

/** @param {Bookmark | null} saved */
export const hasUnanswered = (saved) => Boolean(saved?.batch || saved?.queue?.length);
