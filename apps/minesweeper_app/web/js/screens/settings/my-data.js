/** The card that saves all that the server stores about the player. */

/** @import { ExportPage } from "../../api/types.js" */
import { query } from "../../api/routes.js";
import { call } from "../../api/session.js";
import { h, setText } from "../../ui/dom.js";
import { button, card, remark } from "../../ui/widgets.js";

/**
 * Each page becomes a blob at once, so that no one string has to hold years of games.
 * @param {AbortSignal} signal
 * @param {(records: number) => void} progress
 */
async function exportFile(signal, progress) {
  /** @type {Map<string, BlobPart[]>} */
  const lists = new Map();
  let count = 0;
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {ExportPage} */
    const page = await call("GET", `/v1/me/export${query({ cursor })}`, { signal });
    for (const [name, records] of Object.entries(page.data)) {
      const lines = new Blob([records.map((record) => JSON.stringify(record)).join(",\n")]);
      const parts = lists.get(name);
      if (parts) parts.push(",\n", lines);
      else lists.set(name, [lines]);
      count += records.length;
    }
    progress(count);
    cursor = page.cursor;
  } while (cursor);
  const members = [...lists].flatMap(([name, parts], index) => [
    `${index ? "," : ""}\n${JSON.stringify(name)}: [\n`,
    ...parts,
    "\n]",
  ]);
  return new Blob(["{", ...members, "\n}\n"], { type: "application/json" });
}

/** @param {AbortSignal} signal leaving the screen stops the download */
export function myDataCard(signal) {
  const status = h("span", { class: "remark", role: "status" });
  /** @param {number} count */
  const progress = (count) =>
    setText(status, `${count.toLocaleString()} records so far. Stay on this page.`);

  async function download() {
    setText(status, "Collecting your data…");
    try {
      const href = URL.createObjectURL(await exportFile(signal, progress));
      signal.addEventListener("abort", () => URL.revokeObjectURL(href));
      h("a", { href, download: "minesweeper-my-data.json" }).click();
    } finally {
      setText(status, "");
    }
  }

  return card(
    "Your data",
    remark("All that the server stores about your player, with every game, as one JSON file."),
    h("div", { class: "actions" }, button("Download my data", download), status),
  );
}
