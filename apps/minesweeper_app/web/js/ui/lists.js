/** Tables, and lists that load a page at a time. */

/** @import { Child } from "./dom.js" */
import { fill, h } from "./dom.js";
import { focusHeading, keepingFocus } from "./focus.js";
import { currentPosition } from "./position.js";
import { button, remark } from "./widgets.js";

const STEP = 20;

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: Item) => Child} show
 * @property {string} [style] class names, for the heading and each cell
 */

/**
 * @template Item
 * @param {string} label
 * @param {Column<Item>[]} columns
 * @param {Item[]} items
 * @param {(item: Item) => boolean} [isOwn]
 */
export function table(label, columns, items, isOwn = () => false) {
  const headings = columns.map(({ title, style = null }) =>
    h("th", { scope: "col", class: style }, h("span", {}, title)),
  );
  /** @param {Item} item */
  const row = (item) =>
    h(
      "tr",
      { class: isOwn(item) && "own" },
      ...columns.map(({ title, show, style = null }) =>
        h("td", { class: style, "data-title": title }, show(item)),
      ),
    );
  return h(
    "table",
    { "aria-label": label },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...items.map(row)),
  );
}

/**
 * A list with a "Show more" button. After Back, it is as long as the player left it.
 * @template Item
 * @param {(cursor: string | null) => Promise<{items: Item[], cursor: string | null}>} load
 * @param {(items: Item[]) => Child} show
 * @param {string} empty what to say when there are none
 * @param {{name?: string, arrange?: (items: Item[]) => Item[]}} [options] `name` tells the lists of
 *   one screen apart, and `arrange` filters or sorts all that is loaded
 */
export async function paged(load, show, empty, { name = empty, arrange = (all) => all } = {}) {
  const { lengths } = currentPosition();
  const list = h("div");
  const more = button("Show more", showMore, { class: "more" });
  /** @type {Item[]} */
  const loaded = [];
  /** @type {string | null} */
  let cursor = null;
  let length = 0;

  function redraw() {
    const items = arrange(loaded);
    keepingFocus(list, () =>
      fill(list, items.length ? show(items.slice(0, length)) : remark(empty)),
    );
    more.hidden = !cursor && items.length <= length;
  }

  /** @param {number} wanted */
  async function growTo(wanted) {
    // A page may be short, or empty, without being the last.
    for (let first = !length; first || (cursor && arrange(loaded).length < wanted); first = false) {
      const page = await load(cursor);
      loaded.push(...page.items);
      cursor = page.cursor;
    }
    length = lengths[name] = wanted;
  }

  async function showMore() {
    const before = length;
    await growTo(length + STEP);
    const hadFocus = document.activeElement === more;
    redraw();
    if (!hadFocus) return;
    const next = list.querySelectorAll("tbody tr, li")[before]?.querySelector("a, button");
    // A second Enter must not press a button that the player has not seen.
    if (next instanceof HTMLAnchorElement) next.focus({ preventScroll: true });
    else if (more.hidden) focusHeading(list);
  }

  await growTo(lengths[name] ?? STEP);
  redraw();
  return Object.assign(h("div", {}, list, more), { redraw });
}
