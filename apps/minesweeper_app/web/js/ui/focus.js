/** Keeping the keyboard's focus when the element that has it is replaced. */

import { byId } from "./dom.js";

const FOCUSABLE = "a[href], button, input, select, textarea, [tabindex]";

/** @typedef {{name: string, nth: number}} FocusMark */

/** @param {Element} element */
const focusKey = (element) =>
  element.id ||
  element.getAttribute("href") ||
  element.getAttribute("aria-label") ||
  (element.closest("label") ?? element).textContent;

/** @type {(parent: Element, name: string) => Element[]} */
const named = (parent, name) =>
  [...parent.querySelectorAll(FOCUSABLE)].filter((element) => focusKey(element) === name);

/**
 * Describe the focused element, so that its replacement can be found after a redraw.
 * @param {Element} parent
 * @returns {FocusMark | null} null if the focus is not within `parent`
 */
export function markFocus(parent) {
  const focused = document.activeElement;
  if (!focused || !parent.contains(focused)) return null;
  const name = focusKey(focused);
  return { name, nth: named(parent, name).indexOf(focused) };
}

/**
 * @param {Element} parent
 * @param {FocusMark | null} mark
 */
export function restoreFocus(parent, mark) {
  if (!mark) return;
  const element = named(parent, mark.name)[mark.nth];
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  if (document.activeElement !== element) focusHeading(parent);
}

/**
 * Focus the heading of the card that holds this element, or else that of the page.
 * @param {Element} element
 */
export function focusHeading(element) {
  const heading = element.closest(".card")?.querySelector("h2") ?? byId("page-title");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/**
 * @param {Element} parent
 * @param {() => void} redraw
 */
export function keepingFocus(parent, redraw) {
  const mark = markFocus(parent);
  redraw();
  restoreFocus(parent, mark);
}
