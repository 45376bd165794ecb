/** Notices that let clicks through, and announcements for a screen reader. */

import { watchConnection } from "../api/connection.js";
import { byId, fill, h, setText } from "./dom.js";
import { ignoreEarlyClicks } from "./double-click.js";
import { isTyping, keyOf } from "./keys.js";

export const NOTICE_MS = 8000;

let noticeTimer = 0;
/** @type {(() => void) | undefined} */
let undoShown;
/** @type {(() => unknown) | undefined} */
let stillTrue;

/**
 * @param {string} text
 * @param {() => void} [undo] offered for as long as the notice shows
 */
export function notify(text, undo) {
  stillTrue = undefined;
  const notice = byId("notice");
  if (notice.contains(document.activeElement)) {
    byId(byId("play").hidden ? "page-title" : "play-title").focus({ preventScroll: true });
  }
  undoShown = undo;
  const button = undo && h("button", { type: "button", "aria-keyshortcuts": "Control+Z" }, "Undo");
  button?.addEventListener("click", runUndo);
  fill(notice, text, button && " ", button && ignoreEarlyClicks(button));
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
}

/**
 * A notice about a state, which goes as soon as `recheckNotice` finds that state over.
 * @param {() => unknown} isTrue
 * @param {string} text
 * @param {() => void} [undo]
 */
export function notifyWhile(isTrue, text, undo) {
  if (!isTrue()) return;
  notify(text, undo);
  stillTrue = isTrue;
}

export function recheckNotice() {
  if (stillTrue && !stillTrue()) notify("");
}

function runUndo() {
  const undo = undoShown;
  notify("");
  undo?.();
}

addEventListener("keydown", (event) => {
  const asked = (event.ctrlKey || event.metaKey) && keyOf(event) === "z" && !isTyping(event);
  if (!asked || !undoShown) return;
  event.preventDefault();
  runUndo();
});

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Leaving a screen aborts its requests, which is no failure.
 * @param {unknown} error
 */
export const wasAborted = (error) => error instanceof Error && error.name === "AbortError";

/** @param {unknown} error */
export function notifyError(error) {
  if (!wasAborted(error)) notify(messageOf(error));
}

/**
 * A new element each time, so that the same words twice are read twice.
 * @param {string} text
 */
export const announce = (text) => fill(byId("announcer"), h("p", {}, text));

export function showConnection() {
  watchConnection((message) => setText(byId("connection"), message));
}
