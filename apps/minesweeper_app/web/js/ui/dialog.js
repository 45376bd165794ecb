/** A modal question before something that cannot be undone, or a few choices. */

/** @import { Child } from "./dom.js" */
import { h, setText } from "./dom.js";
import { markFocus, restoreFocus } from "./focus.js";
import { messageOf, wasAborted } from "./notices.js";
import { button } from "./widgets.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child} text
 * @property {Child[]} [fields] shown between the text and the buttons
 * @property {string} [confirm] the label of the button that acts, if there is one
 * @property {string} [cancel]
 * @property {(signal: AbortSignal, say: (status: string, cancel?: string) => void) => unknown} [act]
 *   its signal is aborted as soon as the dialog is cancelled, or the screen is left
 */

/**
 * @param {Question} question
 * @param {AbortSignal} screenSignal
 */
export function confirmDialog(question, screenSignal) {
  const { title, text, fields = [], confirm, cancel = "Cancel", act } = question;
  const page = document.querySelector("main") ?? document.body;
  const opener = markFocus(page);
  const open = new AbortController();
  const status = h("p", { role: "status" });
  const cancelButton = button(cancel, close);

  function close() {
    if (open.signal.aborted) return;
    open.abort();
    dialog.close();
    dialog.remove();
    restoreFocus(page, opener);
  }

  /** @type {Parameters<Required<Question>["act"]>[1]} */
  function say(words, label = cancel) {
    setText(status, words);
    setText(cancelButton, label);
  }

  async function run() {
    try {
      await act?.(open.signal, say);
      close();
    } catch (error) {
      if (!wasAborted(error)) say(messageOf(error));
    }
  }

  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    h("p", { class: "remark" }, text),
    ...fields,
    h(
      "div",
      { class: "actions" },
      cancelButton,
      confirm && button(confirm, run, { class: "danger" }),
    ),
    status,
  );
  // `close` comes a moment after Escape, in which a retry could go out.
  for (const type of ["cancel", "close"]) dialog.addEventListener(type, close);
  screenSignal.addEventListener("abort", close, { signal: open.signal });
  page.append(dialog);
  dialog.showModal();
}
