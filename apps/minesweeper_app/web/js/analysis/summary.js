/** The analysis beside a replay. */

/** @import { Analysis } from "../api/types.js" */
/** @import { replayPlayer } from "../replay/player.js" */
/** @import { Analyse } from "./routes.js" */
import { fill, h } from "../ui/dom.js";
import { NOTHING, counted } from "../ui/format.js";
import { messageOf } from "../ui/notices.js";
import { button, figures, remark } from "../ui/widgets.js";
import { Annotations } from "./annotations.js";
import { RISKY_KINDS, chance } from "./format.js";
import { tryFrom } from "./practice.js";
import { ReplayTools } from "./replay-tools.js";

/**
 * Also adds the analysis to the player's controls. The replay plays without waiting for it.
 * @param {ReturnType<typeof replayPlayer>} player
 * @param {Analyse} analyse
 * @param {AbortSignal} signal
 */
export function analysisCard(player, analyse, signal) {
  const { replay } = player.playback;
  const tools = new ReplayTools(player, signal);
  const title = h("h2", {}, "Analysis");
  const card = h("section", { class: "card summary analysis", "aria-label": "Analysis" });

  async function load() {
    fill(card, title, remark("Analysing…"));
    try {
      const analysis = await analyse({ signal, maxAttempts: 4 });
      signal.throwIfAborted();
      tools.load(analysis, analyse);
      const element = h("p", { class: "verdict" });
      new Annotations(player.view, signal).show([], { element, text: analysis.explanation });
      const practise = () => tryFrom(replay, analysis, player.playback.count, signal);
      const why = analysis.steps.length > 0 && button("Show why", () => tools.explain());
      const actions = h("div", { class: "actions" }, why, button("Try from here", practise));
      fill(card, title, element, ...summary(analysis), actions, legend());
    } catch (error) {
      fill(card, title, remark(messageOf(error)), button("Try again", load));
    }
  }
  void load();
  return card;
}

/** @param {Analysis} analysis */
function summary({ moves, luck, zini }) {
  /** @param {string} kind */
  const count = (kind) => moves.filter((move) => move.kind === kind).length;
  const [unknown, copied] = [count("unknown"), count("copied")];
  return [
    figures({
      Luck: luck === null ? NOTHING : chance(luck),
      "Needless guesses": `${count("needless_guess")}${unknown ? " or more" : ""}`,
      "Wasted clicks": String(count("wasted")),
      // ZiNi is for the whole board, so it is no measure of a retry's clicks.
      ...(copied
        ? { Clicks: String(moves.length - copied) }
        : { "Clicks / ZiNi": `${moves.length} / ${zini}` }),
    }),
    unknown > 0 && remark(`${counted(unknown, "move")} had too many possible layouts to count.`),
    remark(
      `Luck is the chance of surviving these moves.${copied ? "" : " ZiNi estimates the fewest clicks to win."}`,
    ),
  ];
}

function legend() {
  const kinds = Object.entries(RISKY_KINDS).map(([kind, name]) =>
    h("li", {}, h("span", { class: "move-mark", "data-kind": kind }), name),
  );
  return h(
    "div",
    { class: "legend remark" },
    h("ul", { "aria-label": "Marks on the scrubber" }, ...kinds),
    h("p", {}, "Probabilities are in percent, the lowest underlined. ✓ is safe and ✕ a mine."),
  );
}
