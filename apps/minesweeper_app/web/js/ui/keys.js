/** Keys as shortcuts, whatever the layout. */

const OTHER_SCRIPT = /^(?!\p{Script=Latin})[\p{L}\p{M}]/u;

/**
 * The key's name in lower case ("f", "1", " ", "arrowup"), so Caps Lock changes nothing. On a
 * layout of another script a letter goes by its position: Russian "а" is "f". So does the digit
 * row, where a French layout needs Shift.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code, shiftKey }) {
  const byPosition = OTHER_SCRIPT.test(key) ? /^Key(.)$/.exec(code) : null;
  const digit = shiftKey ? null : /^Digit(.)$/.exec(code);
  return ((byPosition ?? digit)?.[1] ?? key).toLowerCase();
}

/** @param {KeyboardEvent} event */
export const hasModifier = ({ ctrlKey, altKey, metaKey }) => ctrlKey || altKey || metaKey;

/** @param {KeyboardEvent} event */
export const isTyping = ({ target }) =>
  target instanceof HTMLTextAreaElement ||
  target instanceof HTMLSelectElement ||
  (target instanceof HTMLInputElement && target.type !== "checkbox");
