/** Working through the queue: one item on show with its evidence, and the rest listed below. */

/** @import { QueueItem } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Choice } from "./queue-actions.js" */
/** @import { Shown } from "./queue-item.js" */
import { refusedWith } from "../api/http.js";
import { fill, h } from "../ui/dom.js";
import { keepingFocus } from "../ui/focus.js";
import { announce, notifyError, wasAborted } from "../ui/notices.js";
import { button, card, problemCard } from "../ui/widgets.js";
import { actionBar } from "./action-bar.js";
import { choicesFor, isSameTarget } from "./queue-actions.js";
import { loadItem } from "./queue-item.js";
import { queueTable } from "./queue-list.js";
import { getQueue } from "./routes.js";
import { removeMany, submitRuling } from "./ruling.js";
import { winSelection } from "./selection.js";
import { noteField, playerLink } from "./widgets.js";

/** @type {(a: QueueItem, b: QueueItem) => boolean} */
const isSame = (a, b) => isSameTarget(a, b) && a.reason === b.reason;

/**
 * @param {string | null} kind
 * @param {AbortSignal} signal
 */
export async function queue(kind, signal) {
  /** @type {QueueItem[]} */
  let items = [];
  /** @type {string | null} */
  let cursor = null;
  /** @type {QueueItem | undefined} */
  let current;
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());

  const [heading, body, list] = [h("header"), h("div"), h("div")];
  const [bar, note] = [actionBar(signal), noteField()];
  const controls = h("div", { class: "field-row" }, note.label, bar.element);
  const panel = h("section", { class: "card ruling-bar", "aria-label": "Item" }, heading, controls);
  const more = button("Show more", () => loadPage(cursor).then(drawList), { class: "more" });
  const selection = winSelection(async (wins) => {
    bar.pause();
    await removeMany(wins, note.input.value, () => restart(wins[0].id));
    await restart();
  });
  const rest = card("Queue", selection.controls, list, more);
  // The keys work again once the note is typed.
  note.input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === "Escape") panel.focus();
  });
  panel.tabIndex = -1;

  /** @param {string | null} after */
  async function loadPage(after) {
    // A page may be empty without being the last.
    for (let added = 0, first = true; first || (after && !added); first = false) {
      const page = await getQueue(kind, after, signal);
      const fresh = page.items.filter((item) => !items.some((known) => isSame(known, item)));
      added = fresh.length;
      items.push(...fresh);
      cursor = after = page.cursor;
    }
  }

  /** @param {string | QueueItem} [wanted] the id of a game, or an item, to come back to */
  async function restart(wanted) {
    if (signal.aborted) return;
    items = [];
    bar.pause();
    if (!(await loadPage(null).then(() => true, showFailure))) return;
    const found = items.find((item) =>
      typeof wanted === "object" ? isSame(item, wanted) : item.game_id === wanted,
    );
    await show(found ?? items[0]);
  }

  /** @param {unknown} error */
  function showFailure(error) {
    if (wasAborted(error)) return;
    showing.abort();
    current = undefined;
    drawList();
    draw([h("h2", {}, "The queue could not be read")], problemCard(error));
    bar.offer([checkAgain]);
  }

  function drawList() {
    keepingFocus(list, () => fill(list, queueTable(items, current, selection, open)));
    more.hidden = !cursor;
    rest.hidden = !items.length;
  }

  /** @param {QueueItem} item */
  async function open(item) {
    await show(item);
    scrollTo(0, 0);
    panel.focus({ preventScroll: true });
  }

  /** @param {QueueItem | undefined} item */
  async function show(item) {
    showing.abort();
    const mine = (showing = new AbortController());
    if (item !== current) note.input.value = "";
    current = item;
    bar.pause();
    drawList();
    /** @type {Shown | undefined} */
    let shown;
    try {
      shown = item && (await loadItem(item, mine.signal));
      if (mine.signal.aborted) return;
    } catch (error) {
      if (wasAborted(error) || !item) return;
      if (refusedWith(error, 404)) return advance((other) => other === item);
      draw([h("h2", {}, playerLink(item.player))], problemCard(error));
      return bar.offer([skip]);
    }
    if (!item || !shown) {
      draw([h("h2", {}, "Nothing awaits a ruling")], null);
      return bar.offer([checkAgain]);
    }
    // Another moderator has ruled since the list was read.
    if (!shown.waits) return advance((other) => other === item);
    draw(shown.heading, shown.body);
    const choices = choicesFor(item, shown.target);
    bar.offer([...choices.map((it) => ({ ...it, run: () => decide(item, it) })), skip]);
  }

  /** @type {(top: Child[], below: Child) => void} */
  function draw(top, below) {
    keepingFocus(heading, () => fill(heading, ...top));
    keepingFocus(body, () => fill(body, below));
    note.label.hidden = !current;
    announce(heading.innerText);
    // An item that is scrolled out of sight has not been seen.
    if (body.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  /**
   * Drop some items, and show the one after the current.
   * @param {(item: QueueItem) => boolean} isSettled
   * @returns {Promise<void>}
   */
  async function advance(isSettled) {
    const passed = new Set(items.slice(0, current ? items.indexOf(current) + 1 : 0));
    const next = () => items.find((item) => !passed.has(item));
    items = items.filter((item) => !isSettled(item));
    // At the end it looks afresh, as a ruling can bring up a player's next held win.
    if (!next() && !(await loadPage(cursor).then(() => true, showFailure))) return;
    await show(next() ?? items[0]);
  }

  /** @type {(item: QueueItem, choice: Choice) => Promise<void>} */
  async function decide(item, { ruling, settles }) {
    try {
      await submitRuling({ ...ruling, note: note.input.value }, () => restart(item));
    } catch (error) {
      if (!refusedWith(error, 409) && !refusedWith(error, 404)) throw error;
      notifyError(error);
    }
    if (current === item) return advance(settles);
    items = items.filter((other) => other === current || !settles(other));
    drawList();
  }

  const checkAgain = { label: "Check again", harmless: true, run: () => restart() };
  const skip = { label: "Skip", key: "s", harmless: true, run: () => advance(() => false) };

  await loadPage(null);
  await show(items[0]);
  return [panel, body, rest];
}
