/** Choosing recordings to import, and what became of each. */

/** @import { Screen } from "../router.js" */
/** @import { Upload } from "./queue.js" */
import { fill, h } from "../ui/dom.js";
import { counted, duration, isolatedName } from "../ui/format.js";
import { button, card, remark } from "../ui/widgets.js";
import { changes, importFiles, uploads } from "./queue.js";

/** @param {Upload} upload */
function describe({ file, game, problem }) {
  const title = h("bdi", { translate: "no" }, file.name);
  if (problem) return [h("div", {}, title, h("p", { class: "problem" }, problem))];
  if (!game?.result) return [h("div", {}, title, remark("Waiting…"))];
  const { time_ms, bbbv } = game.result;
  const outcome = `${game.status === "won" ? "Won in" : "Lost after"} ${duration(time_ms)}`;
  const label = `Replay of ${isolatedName(file)}`;
  return [
    h("div", {}, title, remark(`${outcome} · ${game.rows}×${game.cols} · 3BV ${bbbv}`)),
    h("a", { class: "button", href: `#/replay/${game.id}`, "aria-label": label }, "Replay"),
  ];
}

function chooser() {
  const input = h("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    importFiles([...(input.files ?? [])]);
    // Or choosing the same file again would do nothing.
    input.value = "";
  });
  return h(
    "div",
    { class: "drop-zone" },
    button("Choose files", () => input.click()),
    "or drop them on any screen",
    input,
  );
}

/** @param {AbortSignal} signal */
function results(signal) {
  const bar = h("progress", { "aria-label": "Files done" });
  const status = h("p", { role: "status" });
  const list = h("ul", { class: "uploads" });
  const element = card("Files", bar, status, list);
  /** @type {Map<Upload, HTMLElement>} */
  const rows = new Map();

  /** @param {Upload} upload */
  function showRow(upload) {
    const row = rows.get(upload) ?? list.appendChild(h("li"));
    rows.set(upload, row);
    fill(row, ...describe(upload));
  }

  function showProgress() {
    const imported = uploads.filter(({ game }) => game).length;
    const refused = uploads.filter(({ problem }) => problem).length;
    element.hidden = !uploads.length;
    bar.max = uploads.length || 1;
    bar.value = imported + refused;
    const done = `${imported.toLocaleString()} of ${counted(uploads.length, "file")} imported`;
    status.textContent = refused ? `${done}, ${refused.toLocaleString()} refused.` : `${done}.`;
  }

  /** @param {Event} event */
  function onChange(event) {
    showRow(/** @type {CustomEvent<Upload>} */ (event).detail);
    showProgress();
  }

  uploads.forEach(showRow);
  showProgress();
  changes.addEventListener("change", onChange, { signal });
  return element;
}

/** @type {Screen} */
export const importScreen = async ({ signal }) => [
  card(
    "From a desktop program",
    chooser(),
    remark(
      "AVF, EVF, MVF (Clone 0.97) and RMV files of up to 1 MiB, and 10,000 in all. Each joins your " +
        "history as a private practice game with a replay and an analysis, and never ranks. " +
        "A file that you import twice is kept once.",
    ),
  ),
  results(signal),
];
