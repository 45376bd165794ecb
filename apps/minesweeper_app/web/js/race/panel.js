/** What a race's screen says beside the board, and offers to do next. */

/** @import { Child } from "../ui/dom.js" */
import { fill, h, setText } from "../ui/dom.js";
import { ignoreEarlyClicks } from "../ui/double-click.js";
import { keepingFocus } from "../ui/focus.js";
import { announce } from "../ui/notices.js";

/** @type {(text: string, href: string, style?: string) => HTMLElement} */
export const linkButton = (text, href, style = "") =>
  h("a", { class: `button ${style}`.trim(), href }, text);

export class Panel {
  #title = h("h2", { tabindex: -1 });
  #text = h("p", { class: "remark" });
  #actions = h("div", { class: "actions" });
  element = h("section", { class: "card race-panel" }, this.#title, this.#text, this.#actions);
  /** @type {string | undefined} */
  #offered;

  /**
   * @param {object} content
   * @param {string} content.title
   * @param {string} content.text
   * @param {boolean} [content.won]
   * @param {boolean} [content.quiet] it is not announced
   * @param {Child[]} [content.actions] replaced only if their labels or targets have changed
   */
  draw({ title, text, won = false, quiet = false, actions = [] }) {
    const isFirst = this.#offered === undefined;
    const changed = title !== this.#title.textContent || text !== this.#text.textContent;
    if (changed && !quiet) announce(`${title}. ${text}`);
    setText(this.#title, title);
    setText(this.#text, text);
    this.element.classList.toggle("won", won);

    const offered = actions
      .map((one) => one instanceof Element && `${one.textContent} ${one.getAttribute("href")}`)
      .join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    keepingFocus(this.#actions, () => fill(this.#actions, ...actions));
    if (!isFirst) ignoreEarlyClicks(this.#actions);
  }
}
