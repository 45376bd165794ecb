/** Each player's progress, and at the end their places. It tells a screen reader what matters. */

/** @import { MatchPlayer, Player } from "../api/types.js" */
import { fill, h, setText } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { nameInText, nameLabel, ordinal, progress, signed } from "./format.js";

/**
 * @typedef {object} Standing
 * @property {Player | null} player
 * @property {boolean} own
 * @property {number} share of the safe cells that are open
 * @property {MatchPlayer["state"]} state
 * @property {number | null} timeMs
 * @property {number | null} place
 * @property {number | null} [ratingChange]
 */

const MILESTONES = [0.5, 0.75, 0.9];
const STATE_LABELS = { cleared: "cleared the board", exploded: "hit a mine", resigned: "resigned" };

/** @param {Standing} standing */
const who = ({ own, player }) => (own ? "You" : nameInText(player));

/** @param {Standing} standing */
const describeStanding = (standing) =>
  `${who(standing)} ${standing.state === "playing" ? progress(standing.share) : STATE_LABELS[standing.state]}.`;

/** @param {number} share */
const milestone = (share) => MILESTONES.findLastIndex((mark) => share >= mark);

function row() {
  const [place, name, fate, figure, change] = ["place", "who", "fate", "figure", "change"].map(
    (style) => h("span", { class: style }),
  );
  const element = h("li", {}, place, " ", name, " ", fate, " ", figure, " ", change);
  let named = "";

  /** @param {Standing} standing */
  function draw(standing) {
    const { own, player, share, state, timeMs, ratingChange = null } = standing;
    if (named !== who(standing)) fill(name, own ? "You" : nameLabel(player));
    named = who(standing);
    element.className = own ? "own" : "";
    element.dataset.state = state;
    element.style.setProperty("--share", String(share));
    setText(place, standing.place ? ordinal(standing.place) : "");
    setText(fate, state === "exploded" ? "Mine" : state === "resigned" ? "Resigned" : "");
    setText(figure, state === "cleared" ? duration(timeMs ?? 0) : progress(share));
    setText(change, ratingChange === null ? "" : signed(ratingChange));
    change.dataset.sign = String(Math.sign(ratingChange ?? 0));
  }
  return { element, draw };
}

export class Standings {
  #list = h("ol", { "aria-label": "Standings" });
  // Apart from the page's announcer, in which the player's next move would replace it.
  #announcer = h("p", { class: "unseen", role: "status" });
  element = h("div", { class: "standings" }, this.#list, this.#announcer);
  /** @type {ReturnType<typeof row>[]} */
  #rows = [];
  /** @type {Standing[]} */
  #shown = [];

  /**
   * During the race the rows keep their order, the player's own first, so a glance finds each.
   * @param {Standing[]} standings in the same order each time
   */
  draw(standings) {
    if (this.#rows.length !== standings.length) {
      this.#rows = standings.map(row);
      fill(this.#list, ...this.#rows.map(({ element }) => element));
      this.element.dataset.size = standings.length > 4 ? "many" : "few";
    }
    standings
      .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0) || Number(b.own) - Number(a.own))
      .forEach((standing, index) => this.#rows[index].draw(standing));

    const changes = standings.filter(({ own, share, state, place }, index) => {
      const before = this.#shown[index];
      if (own || place || !before) return false;
      return state !== before.state || milestone(share) > milestone(before.share);
    });
    if (changes.length) setText(this.#announcer, changes.map(describeStanding).join(" "));
    this.#shown = standings;
  }

  /** Everyone, the leader first. */
  describe() {
    return this.#shown
      .toSorted((a, b) => b.share - a.share)
      .map(describeStanding)
      .join(" ");
  }
}
