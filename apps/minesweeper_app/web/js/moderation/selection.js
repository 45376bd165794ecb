/** Choosing many wins in a table, to remove them at once. */

/** @import { GameSummary } from "../api/types.js" */
import { h, setText } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { gameName } from "./widgets.js";

/** @param {(wins: GameSummary[]) => Promise<void>} remove */
export function winSelection(remove) {
  /** @type {Set<string>} */
  const chosen = new Set();
  /** @type {Map<HTMLInputElement, GameSummary>} the table's boxes as last drawn */
  const boxes = new Map();
  const wins = () => new Map([...boxes.values()].map((win) => [win.id, win]));
  const chosenWins = () => [...wins().values()].filter(({ id }) => chosen.has(id));
  const allChosen = () => boxes.size > 0 && chosenWins().length === wins().size;

  const all = button("", () => {
    if (allChosen()) chosen.clear();
    else for (const id of wins().keys()) chosen.add(id);
    draw();
  });
  const removeButton = button(
    "",
    async () => {
      const selected = chosenWins();
      if (!selected.length) return notify("Select some wins first.");
      chosen.clear();
      await remove(selected);
    },
    { class: "danger" },
  );
  const controls = h("div", { class: "actions" }, all, removeButton);

  function draw() {
    for (const [box, { id }] of boxes) box.checked = chosen.has(id);
    const count = chosenWins().length;
    controls.hidden = !boxes.size;
    setText(all, allChosen() ? "Select none" : "Select all");
    setText(removeButton, count ? `Remove ${counted(count, "win")}` : "Remove selected");
  }

  /** @param {GameSummary | null} win */
  function checkbox(win) {
    if (win?.status !== "won" || win.ruling === "removed") return null;
    const box = h("input", { type: "checkbox", "aria-label": `Select ${gameName(win)}` });
    box.addEventListener("change", () => {
      if (box.checked) chosen.add(win.id);
      else chosen.delete(win.id);
      draw();
    });
    boxes.set(box, win);
    return h("label", { class: "tick" }, box);
  }

  /**
   * @template T
   * @param {() => T} build makes the table, calling `checkbox` for each row
   */
  function redraw(build) {
    boxes.clear();
    const built = build();
    draw();
    return built;
  }

  draw();
  return { controls, checkbox, redraw };
}
