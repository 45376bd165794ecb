/** A player's ranked wins on one level: as a chart, as a table, and as their own averages. */

/** @import { PublicProfile, Win } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
/** @import { Level } from "./routes.js" */
import { query } from "../api/routes.js";
import { fill, h } from "../ui/dom.js";
import { WIN_FIGURES, replayLink } from "../ui/entries.js";
import { focusHeading } from "../ui/focus.js";
import { DIFFICULTIES, MODES, counted, dateAndTime, duration, rate } from "../ui/format.js";
import { paged, table } from "../ui/lists.js";
import { announce } from "../ui/notices.js";
import { currentPosition } from "../ui/position.js";
import { button, card, linkTabs, remark } from "../ui/widgets.js";
import { winsChart } from "./chart.js";
import { average, personalBests } from "./records.js";
import { getWins } from "./routes.js";

const RECENT = [5, 20, 100];

/** @type {Column<ReturnType<typeof average>>[]} */
const AVERAGES = [
  { title: "Average of", show: ({ count }) => `Last ${counted(count, "win")}` },
  { title: "Time", style: "number strong", show: ({ timeMs }) => duration(timeMs) },
  { title: "3BV/s", style: "number", show: ({ speed }) => rate(speed) },
];

/**
 * The level in the address, or else the one with a best time that the player has won most.
 * @param {PublicProfile} player
 * @param {URLSearchParams} parameters
 * @returns {Level}
 */
function chosenLevel({ stats }, parameters) {
  const [usual] = stats.filter(({ best_ms }) => best_ms !== null).sort((a, b) => b.won - a.won);
  /** @type {(name: keyof Level, known: object) => string} */
  const oneOf = (name, known) => {
    const values = Object.keys(known);
    return (
      [parameters.get(name), usual?.[name]].find((one) => one && values.includes(one)) ?? values[0]
    );
  };
  return { difficulty: oneOf("difficulty", DIFFICULTIES), mode: oneOf("mode", MODES) };
}

/**
 * @param {string} id
 * @param {Level} level
 * @param {keyof Level} name
 * @param {Record<string, string>} options
 */
const tabs = (id, level, name, options) =>
  linkTabs(
    name,
    options,
    level[name],
    (value) => `#/players/${id}${query({ ...level, [name]: value })}`,
  );

/** @param {Win[]} wins newest first */
function averages(wins) {
  const counts = new Set(RECENT.map((count) => Math.min(count, wins.length)));
  const rows = [...counts].map((count) => average(wins.slice(0, count)));
  return table("Recent averages", AVERAGES, rows);
}

/**
 * @param {Win[]} wins
 * @param {Win[]} records
 */
function winsTable(wins, records) {
  /** @param {Win} win */
  const time = ({ game_id, time_ms }) =>
    h(
      "span",
      {},
      duration(time_ms),
      records.some((record) => record.game_id === game_id) &&
        h("small", { class: "below verified" }, "Personal best"),
    );
  /** @type {Column<Win>[]} */
  const columns = [
    { title: "Date", show: ({ finished_at }) => dateAndTime(finished_at) },
    { title: "Time", style: "number strong", show: time },
    ...WIN_FIGURES,
    { title: "Replay", style: "tools", show: ({ game_id }) => replayLink(game_id) },
  ];
  return table("Ranked wins", columns, wins);
}

/**
 * @param {PublicProfile} player
 * @param {boolean} isOwn
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
export async function progressCard(player, isOwn, parameters, signal) {
  const level = chosenLevel(player, parameters);
  /** @param {Level} one */
  const isLevel = (one) => one.difficulty === level.difficulty && one.mode === level.mode;
  const best = player.bests.find(isLevel);
  // Until a rebuild, wins of the first release are not listed, and leave the best 3BV/s unknown.
  const allListed = player.stats.find(isLevel)?.best_bbbv_per_s !== null;
  const toolbar = h(
    "div",
    { class: "toolbar" },
    tabs(player.id, level, "difficulty", DIFFICULTIES),
    tabs(player.id, level, "mode", MODES),
  );
  const { lengths } = currentPosition();
  /** @type {Win[]} */
  const wins = [];
  /** @type {string | null} */
  let cursor = null;

  async function load() {
    const page = await getWins(player.id, level, cursor, signal);
    wins.push(...page.wins);
    cursor = page.cursor;
  }

  // After Back, as much is loaded as the player had.
  do await load();
  while (cursor && wins.length < (lengths.loaded ?? 0));
  if (!wins.length) {
    return card("Progress", toolbar, remark("No ranked wins to show on this level."));
  }

  const chart = h("div");
  const scope = remark("");
  const rows = h("div");
  const details = h(
    "details",
    { open: lengths.open > 0 },
    h("summary", {}, "Wins as a table"),
    rows,
  );
  details.addEventListener("toggle", () => (lengths.open = Number(details.open)));
  const older = button("Load older wins", async () => {
    await load();
    if (!cursor && document.activeElement === older) focusHeading(older);
    await draw();
    announce(scope.textContent);
  });

  async function draw() {
    const records = personalBests(wins, !cursor && allListed, best);
    const list = await paged(
      async () => ({ items: wins, cursor: null }),
      (some) => winsTable(some, records),
      "",
      { name: "wins" },
    );
    fill(chart, winsChart(wins, records));
    fill(rows, list);
    const count = counted(wins.length, "ranked win");
    scope.textContent = cursor
      ? `The latest ${count}. The line starts at the all-time best until all older wins are loaded.`
      : `${count}.`;
    older.hidden = !cursor;
    lengths.loaded = wins.length;
  }

  await draw();
  return card("Progress", toolbar, chart, scope, older, isOwn && averages(wins), details);
}
