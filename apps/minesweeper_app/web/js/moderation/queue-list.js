/** The queue as a table. */

/** @import { QueueItem } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
/** @import { winSelection } from "./selection.js" */
import { h } from "../ui/dom.js";
import { counted, dateAndTime, rate } from "../ui/format.js";
import { table } from "../ui/lists.js";
import { button, playerName } from "../ui/widgets.js";
import { gameName, matchName, ratingName } from "./widgets.js";

/** @param {QueueItem} item */
export function whyQueued({ kind, reason, reports }) {
  if (!reason) return kind === "flagged" ? "Flagged" : "Held";
  return `${counted(reports, "report")} of ${reason === "name" ? "the name" : "cheating"}`;
}

/**
 * @param {QueueItem[]} items
 * @param {QueueItem | undefined} current
 * @param {ReturnType<typeof winSelection>} selection
 * @param {(item: QueueItem) => void} open
 */
export function queueTable(items, current, selection, open) {
  /** @param {QueueItem} item */
  function what(item) {
    const { win, match, rating } = item;
    const name =
      (win && gameName(win)) ?? (match && matchName(match)) ?? (rating && ratingName(rating));
    return h("small", { class: "below" }, whyQueued(item), name && ` · ${name}`);
  }
  /** @type {Column<QueueItem>[]} */
  const columns = [
    { title: "Select", style: "tools", show: ({ win }) => selection.checkbox(win) },
    {
      title: "Item",
      style: "name",
      show: (item) => h("span", {}, playerName(item.player), what(item)),
    },
    { title: "Doubt", style: "number", show: ({ doubt }) => rate(doubt) },
    { title: "Date", style: "number wide-only", show: ({ queued_at }) => dateAndTime(queued_at) },
    {
      title: "Review",
      style: "tools",
      show: (item) =>
        button("Review", () => open(item), { "aria-current": String(item === current) }),
    },
  ];
  return selection.redraw(() => table("Queue", columns, items, (item) => item === current));
}
