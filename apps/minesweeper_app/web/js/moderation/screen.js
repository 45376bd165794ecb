/** The moderators' screen, and which of its sections an address means. */

/** @import { Screen } from "../router.js" */
import { getMe } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { h } from "../ui/dom.js";
import { rememberProfile } from "../ui/profile.js";
import { card, linkTabs, problemCard, remark } from "../ui/widgets.js";
import { gamePage, matchPage } from "./game.js";
import { logCard } from "./log.js";
import { playerPage } from "./player.js";
import { queue } from "./queue.js";
import { search } from "./search.js";
import { address } from "./widgets.js";

const SECTIONS = { queue: "Queue", players: "Players", log: "Log" };
const KINDS = {
  held: "Held",
  flagged: "Flagged",
  duel: "Duels",
  rating: "Ratings",
  report: "Reports",
};

/** @param {string | undefined} id */
const refusal = (id) =>
  card(
    "Only for moderators",
    id
      ? remark(`The operator can give you the role with: minesweeper admin moderator add ${id}`)
      : remark("Sign in or enter your recovery code under Settings."),
  );

/** @type {Screen} */
export async function moderation({ id: section, parameters, signal }) {
  const me = currentSession() && (await getMe(signal));
  if (me) rememberProfile(me);
  if (!me?.moderator) return [refusal(me?.id)];

  const id = parameters.get("id") ?? "";
  const kind = Object.keys(KINDS).find((known) => known === parameters.get("kind")) ?? null;
  const sections = new Map([
    ["players", () => search(parameters.get("q") ?? "", signal)],
    ["player", () => playerPage(id, signal)],
    ["game", () => gamePage(id, signal)],
    ["match", () => matchPage(id, signal)],
    ["log", async () => [await logCard(null, signal)]],
  ]);
  const other = sections.get(section);
  const current = other ? section.replace(/^player$/, "players") : "queue";
  const toolbar = h(
    "div",
    { class: "toolbar" },
    linkTabs("Section", SECTIONS, current, (value) => address(value === "queue" ? "" : value)),
    !other &&
      linkTabs("Kind", { all: "All", ...KINDS }, kind ?? "all", (value) =>
        address("", { kind: value === "all" ? null : value }),
      ),
  );
  const content = other ? other() : queue(kind, signal);
  return [toolbar, ...(await content.catch((error) => [problemCard(error)]))];
}
