/** The recordings that this tab has been given. They are sent in turn, whatever screen is open. */

/** @import { Game } from "../api/types.js" */
import { ApiError } from "../api/http.js";
import { call } from "../api/session.js";
import { messageOf } from "../ui/notices.js";

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {Game} [game] once it is imported
 * @property {string} [problem] once it is refused
 */

const MAX_BYTES = 2 ** 20;
// A megabyte takes a while on a slow connection, and a second copy beside it would not help.
const PATIENT = { slowMs: 25_000, maxGapMs: 25_000 };

/** @type {Upload[]} */
export const uploads = [];
/** Sends `change`, whose detail is the upload that was added or has ended. */
export const changes = new EventTarget();
let last = Promise.resolve();

/** @param {Upload} upload */
const tell = (upload) => changes.dispatchEvent(new CustomEvent("change", { detail: upload }));

/** @param {File[]} files */
export function importFiles(files) {
  for (const file of files) {
    const upload = { file };
    uploads.push(upload);
    tell(upload);
    last = last.then(() => send(upload));
  }
}

/** @param {Upload} upload */
async function send(upload) {
  try {
    const data = await base64Of(upload.file);
    upload.game = await call("POST", "/v1/imports", { body: { data }, retry: PATIENT });
  } catch (error) {
    const cause = error instanceof ApiError && error.body?.errors?.[0]?.message;
    upload.problem = cause ? `This file ${cause}.` : messageOf(error);
  }
  tell(upload);
}

/** @param {File} file */
async function base64Of(file) {
  if (file.size > MAX_BYTES) throw new Error("This file is larger than 1 MiB, the limit.");
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("This could not be opened. If it is a folder, choose the files in it.");
  });
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
}

addEventListener("beforeunload", (event) => {
  if (uploads.some(({ game, problem }) => !game && !problem)) event.preventDefault();
});
