/** The Race screen: starting a race, the ladder, and the player's own matches. */

/** @import { LadderEntry, Match } from "../api/types.js" */
/** @import { Column } from "../ui/lists.js" */
import { getMe } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { chosenSetup } from "../play/setup.js";
import { deviceStore } from "../storage.js";
import { h, icon } from "../ui/dom.js";
import { onceEach } from "../ui/entries.js";
import { DIFFICULTIES, counted, dateAndTime } from "../ui/format.js";
import { paged, table } from "../ui/lists.js";
import { button, card, playerName, problemCard, remark, select } from "../ui/widgets.js";
import { track } from "./alerts.js";
import { computerOffer } from "./computer.js";
import { matchName, nameLabel, ordinal, signed, winnerOf } from "./format.js";
import { hasEnded, ownSeat, rematchOffered } from "./match.js";
import { linkButton } from "./panel.js";
import { replayOffer } from "./replay-offer.js";
import { createMatch, getLadder, homeAddress, listMatches, matchAddress } from "./routes.js";
import { findOpponent } from "./search.js";

const SEATS = Object.fromEntries([2, 3, 4, 5, 6, 7, 8].map((count) => [count, String(count)]));
const LADDER_DUELS = 5;

/** @returns {{difficulty: string, seats: number, show_boards: boolean}} as last chosen here */
const choices = () => ({
  difficulty: chosenSetup().difficulty,
  seats: 2,
  show_boards: false,
  ...deviceStore.read("race"),
});

/** @param {Partial<ReturnType<typeof choices>>} changes */
const choose = (changes) => deviceStore.write("race", { ...choices(), ...changes });

/** @param {string} chosen */
function tabs(chosen) {
  const links = Object.entries(DIFFICULTIES).map(([value, text]) => {
    const current = String(value === chosen);
    return h("a", { id: `tab-${value}`, href: homeAddress(value), "aria-current": current }, text);
  });
  const group = h(
    "div",
    { class: "segments", role: "group", "aria-label": "Difficulty" },
    ...links,
  );
  return h("div", { class: "toolbar" }, group);
}

/**
 * @param {string} difficulty
 * @param {AbortSignal} signal
 */
function duelCard(difficulty, signal) {
  const intro = remark(
    "A rated duel with the nearest rating that is waiting. Ratings start at 1500.",
  );
  if (currentSession()) {
    getMe(signal).then(
      ({ ratings }) => {
        const own = ratings.find((one) => one.difficulty === difficulty);
        if (!own) return;
        const held = own.held ? " It is on the ladder only once a moderator approves it." : "";
        intro.textContent = `A rated duel with the nearest rating that is waiting. Your rating is ${own.rating}, after ${counted(own.matches, "duel")}.${held}`;
      },
      // The lists below say what is wrong.
      () => {},
    );
  }
  const find = () => findOpponent(difficulty, signal);
  return card("Duel a stranger", intro, button("Find an opponent", find, { class: "primary" }));
}

/**
 * @param {string} difficulty
 * @param {AbortSignal} signal
 */
function inviteCard(difficulty, signal) {
  const { seats, show_boards } = choices();
  const count = select("Players", SEATS, String(seats), (value) => choose({ seats: +value }));
  const boards = h("input", { class: "switch", type: "checkbox", checked: show_boards });
  boards.addEventListener("change", () => choose({ show_boards: boards.checked }));
  async function create() {
    const size = Number(count.querySelector("select")?.value);
    const body = { difficulty, seats: size, show_boards: boards.checked };
    location.hash = matchAddress((await createMatch(body, signal)).id);
  }
  return card(
    "Race your friends",
    count,
    h("label", { class: "choice" }, "Show the boards to anyone who watches", boards),
    button("Invite by link", create, { class: "primary" }),
  );
}

/**
 * @param {string} difficulty
 * @param {AbortSignal} signal
 */
async function ladder(difficulty, signal) {
  /** @param {LadderEntry} entry */
  const isOwn = ({ player }) => player.id === currentSession()?.player.id;
  /** @type {Column<LadderEntry>[]} */
  const columns = [
    { title: "Rank", style: "rank", show: ({ rank }) => rank.toLocaleString() },
    {
      title: "Player",
      style: "name",
      show: (entry) =>
        h("span", {}, playerName(entry.player), isOwn(entry) && h("small", {}, " you")),
    },
    { title: "Rating", style: "number strong", show: ({ rating }) => String(rating) },
    { title: "Duels", style: "number", show: ({ matches }) => matches.toLocaleString() },
  ];
  const list = await paged(
    async (cursor) => {
      const page = await getLadder(difficulty, cursor, signal);
      return { items: page.entries, cursor: page.cursor };
    },
    (entries) => table("Ladder", columns, entries, isOwn),
    `Nobody is on this ladder yet. It takes ${LADDER_DUELS} rated duels.`,
    { arrange: onceEach },
  );
  return card(`${DIFFICULTIES[difficulty]} ladder`, list);
}

/** @param {Match} match */
function opponents(match) {
  const others = match.players.filter((seat) => seat !== ownSeat(match));
  const names =
    others.length === 1 ? nameLabel(others[0].player) : counted(others.length, "player");
  const when = `${matchName(match)} · ${dateAndTime(match.starts_at ?? match.created_at)}`;
  return h("span", {}, names, h("small", { class: "below" }, when));
}

/** @param {Match} match */
function ownResult(match) {
  const own = ownSeat(match);
  const [place, change] = [own?.place ?? 1, own?.rating_change ?? null];
  const unrated =
    match.rating_status === "void" ? "Not rated" : match.rating_note && "Not rated yet";
  const points = change === null ? unrated : signed(change) + (own?.refunded ? ", given back" : "");
  const won = winnerOf(match) === own;
  const lost = match.players.length > 2 ? `${ordinal(place)} of ${match.players.length}` : "Lost";
  return h(
    "span",
    {},
    h("span", { class: won ? "badge won" : "badge" }, won ? "Won" : place === 1 ? "Tie" : lost),
    points && h("small", { class: "below" }, points),
  );
}

/** @param {Match} match */
function openLink({ id }) {
  const attributes = { class: "button square", href: matchAddress(id), "aria-label": "Open match" };
  return h("a", attributes, icon("next"));
}

/** @param {Match} match one that has not ended, or whose rematch is offered */
function openRow(match) {
  const { id, next_id, status } = match;
  const state = next_id ? "rematch offered" : status === "waiting" ? "waiting" : "under way";
  const link = linkButton(next_id ? "Open" : "Return", matchAddress(next_id ?? id));
  return h("li", {}, h("span", {}, `${matchName(match)}, ${state}`), link);
}

/** @param {AbortSignal} signal */
async function ownMatches(signal) {
  const empty = { matches: [], cursor: null };
  const first = currentSession() ? await listMatches(null, signal) : empty;
  /** @type {Column<Match>[]} */
  const columns = [
    { title: "Against", style: "name", show: opponents },
    { title: "Result", style: "number", show: ownResult },
    { title: "Open", style: "tools", show: openLink },
  ];
  const list = await paged(
    async (cursor) => {
      const page = cursor ? await listMatches(cursor, signal) : first;
      return { items: page.matches, cursor: page.cursor };
    },
    (matches) => table("Your matches", columns, matches),
    "You have finished no match in the last 90 days.",
    { arrange: (all) => all.filter(({ result }) => result) },
  );
  // A search ends on leaving its screen, perhaps only after this list was read.
  const open = first.matches.filter(
    (match) => !hasEnded(match) && !(match.rated && match.status === "waiting"),
  );
  // Their seats may have been taken on another device.
  open.forEach(track);
  const offers = first.matches.filter(
    (match) => rematchOffered(match) && !open.some(({ id }) => id === match.next_id),
  );
  const rows = [...open, ...offers].map(openRow);
  return {
    open: rows.length > 0 && card("Your open races", h("ul", { class: "players" }, ...rows)),
    past: card("Your matches", list),
  };
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
export async function raceHome(parameters, signal) {
  const asked = [parameters.get("difficulty") ?? "", choices().difficulty];
  const difficulty = asked.find((one) => Object.hasOwn(DIFFICULTIES, one)) ?? "beginner";
  choose({ difficulty });
  const ways = [duelCard, computerOffer, inviteCard, replayOffer].map((make) =>
    make(difficulty, signal),
  );
  const [ranks, own] = await Promise.all([
    ladder(difficulty, signal).catch(problemCard),
    ownMatches(signal).catch((error) => ({ open: null, past: problemCard(error) })),
  ]);
  return [own.open, tabs(difficulty), h("div", { class: "ways" }, ...ways), ranks, own.past];
}
