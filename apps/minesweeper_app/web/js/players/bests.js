/** A player's best times, ratings and games on each level. */

/** @import { PersonalBest, PlayerRating, PublicProfile, Stat } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
import { query } from "../api/routes.js";
import { h } from "../ui/dom.js";
import { WIN_FIGURES, replayLink, timeOf } from "../ui/entries.js";
import { DIFFICULTIES, MODES, boardName, dateAndTime, duration, rate } from "../ui/format.js";
import { table } from "../ui/lists.js";
import { card, remark } from "../ui/widgets.js";

/** @param {PersonalBest} best */
const rankLink = ({ difficulty, mode, rank, total }) =>
  h(
    "a",
    { class: "rank-link", href: `#/leaderboards${query({ difficulty, mode })}` },
    h("span", {}, DIFFICULTIES[difficulty]),
    " ",
    h("small", {}, h("b", {}, `#${rank.toLocaleString()}`), ` of ${total.toLocaleString()}`),
  );

/** @type {Column<PersonalBest>[]} */
const BESTS = [
  { title: "Level and rank", show: rankLink },
  { title: "Time", style: "number strong", show: timeOf },
  ...WIN_FIGURES,
  { title: "Date", style: "number wide-only", show: ({ finished_at }) => dateAndTime(finished_at) },
  { title: "Replay", style: "tools", show: ({ game_id }) => replayLink(game_id) },
];

/** @type {Column<PlayerRating>[]} */
const RATINGS = [
  { title: "Level", show: ({ difficulty }) => DIFFICULTIES[difficulty] },
  {
    title: "Rating",
    style: "number strong",
    show: ({ rating, held }) =>
      h("span", {}, String(rating), held && h("small", { class: "below" }, "Not yet approved")),
  },
  { title: "Rated matches", style: "number", show: ({ matches }) => matches.toLocaleString() },
];

/** @type {Column<Stat>[]} */
const GAMES = [
  { title: "Board", show: boardName },
  { title: "Finished", style: "number", show: ({ played }) => played.toLocaleString() },
  { title: "Won", style: "number", show: ({ won }) => won.toLocaleString() },
];

/** @type {Column<Stat>} */
const BEST_SPEED = {
  title: "Best 3BV/s",
  style: "number strong",
  // The server cuts it to thousandths. Half of one makes it round as the win's own figure does.
  show: ({ best_bbbv_per_s: speed }) => rate(speed === null ? null : speed + 0.0005),
};

/** @param {PersonalBest[]} bests of one mode */
function sumOf(bests) {
  const missing = Object.entries(DIFFICULTIES)
    .filter(([level]) => !bests.some(({ difficulty }) => difficulty === level))
    .map(([, name]) => name);
  if (missing.length) {
    return remark(`The sum of the three levels needs a ranked win on ${missing.join(" and ")}.`);
  }
  const sum = bests.reduce((total, { time_ms }) => total + time_ms, 0);
  return h("p", {}, "Sum of the three levels: ", h("b", {}, duration(sum)));
}

/** @param {PublicProfile} player */
export function bestTimeCards({ bests }) {
  if (!bests.length) return [card("Best times", remark("No ranked wins."))];
  return Object.entries(MODES).map(([mode, name]) => {
    const ofMode = bests.filter((best) => best.mode === mode);
    const title = `Best times, ${name.toLowerCase()}`;
    return ofMode.length > 0 && card(title, table(title, BESTS, ofMode), sumOf(ofMode));
  });
}

/** @param {PublicProfile} player */
export const ratingsCard = ({ ratings }) =>
  card(
    "Race ratings",
    ratings.length ? table("Race ratings", RATINGS, ratings) : remark("No rated matches."),
  );

/**
 * @param {PublicProfile} player
 * @param {boolean} isOwn
 */
export function gamesCard({ stats }, isOwn) {
  const rows = stats.filter(({ played }) => played);
  if (!rows.length) return null;
  return card(
    "Games",
    table("Games", isOwn ? [...GAMES, BEST_SPEED] : GAMES, rows),
    remark("Abandoned, practice and daily games do not count."),
  );
}
