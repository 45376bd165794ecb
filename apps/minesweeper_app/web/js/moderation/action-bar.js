/** The buttons and keys that rule on the item on show, and never on one that has not been seen. */

import { fill, h } from "../ui/dom.js";
import { keepingFocus } from "../ui/focus.js";
import { hasModifier, isTyping, keyOf } from "../ui/keys.js";
import { notifyError } from "../ui/notices.js";

// Longer than a double press. A press within it starts it again, so that hammering does nothing.
const SEEN_AFTER_MS = 700;

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [key]
 * @property {string} [style]
 * @property {boolean} [harmless] it rules on nothing, so it need not wait
 */

/** @param {AbortSignal} signal */
export function actionBar(signal) {
  const element = h("div", { class: "actions", role: "group", "aria-label": "Rule" });
  /** @type {Action[]} */
  let actions = [];
  /** @type {"busy" | "unseen" | "ready"} */
  let state = "busy";
  let timer = 0;

  /** @param {typeof state} next */
  function enter(next) {
    state = next;
    clearTimeout(timer);
    if (next === "unseen") timer = setTimeout(() => enter("ready"), SEEN_AFTER_MS);
    actions.forEach((action, index) =>
      element.children[index].setAttribute("aria-disabled", String(!allows(action))),
    );
  }

  /** @param {Action} action */
  const allows = ({ harmless }) => state === "ready" || (state === "unseen" && harmless);

  /** @param {Action} action */
  async function press(action) {
    if (!allows(action)) return enter(state);
    const before = actions;
    enter("busy");
    try {
      await action.run();
    } catch (error) {
      notifyError(error);
    }
    if (actions === before) enter("unseen");
  }

  /** @param {Action} action */
  function buttonFor(action) {
    const { label, key = null, style = null } = action;
    const button = h(
      "button",
      { type: "button", class: style, "aria-keyshortcuts": key },
      label,
      key && h("kbd", { class: "for-mouse", "aria-hidden": "true" }, key.toUpperCase()),
    );
    button.addEventListener("click", () => press(action));
    return button;
  }

  // Enter, held on a button, would click it again and again.
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  addEventListener(
    "keydown",
    (event) => {
      if (hasModifier(event) || isTyping(event) || document.querySelector("dialog[open]")) return;
      const action = actions.find(({ key }) => key === keyOf(event));
      if (!action) return;
      event.preventDefault();
      if (!event.repeat) void press(action);
    },
    { signal },
  );

  return {
    element,
    /** Take no press until the next `offer`. */
    pause() {
      // A press that is still running must not bring these actions back when it ends.
      actions = [...actions];
      enter("busy");
    },
    /** @param {Action[]} offered for the item that has just come on show */
    offer(offered) {
      actions = offered;
      keepingFocus(element, () => fill(element, ...offered.map(buttonFor)));
      enter("unseen");
    },
  };
}
