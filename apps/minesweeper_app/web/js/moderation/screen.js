/** The moderators' screen, and which of its sections an address means. */

/** @import { Screen } from "../router.js" */
import { getMe } from "../api/routes.js";
import { currentSession } from "../api/session.js";
import { h } from "../ui/dom.js";
import { rememberRole } from "../ui/moderator-link.js";
import { card, problemCard, remark } from "../ui/widgets.js";
import { gamePage } from "./game.js";
import { logCard } from "./log.js";
import { address } from "./parts.js";
import { playerPage } from "./player.js";
import { queue } from "./queue.js";
import { search } from "./search.js";

const KINDS = { held: "Held", flagged: "Flagged", report: "Reports" };

/** @type {(label: string, links: [text: string, href: string, isCurrent: boolean][]) => HTMLElement} */
const tabs = (label, links) =>
  h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    ...links.map(([text, href, isCurrent]) =>
      h("a", { href, "aria-current": String(isCurrent) }, text),
    ),
  );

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
  if (me) rememberRole(me);
  if (!me?.moderator) return [refusal(me?.id)];

  const id = parameters.get("id") ?? "";
  const kind = Object.keys(KINDS).find((known) => known === parameters.get("kind")) ?? null;
  const sections = new Map([
    ["players", () => search(parameters.get("q") ?? "", signal)],
    ["player", () => playerPage(id, signal)],
    ["game", () => gamePage(id, signal)],
    ["log", async () => [await logCard(null, signal)]],
  ]);
  const other = sections.get(section);
  const toolbar = h(
    "div",
    { class: "toolbar" },
    tabs("Section", [
      ["Queue", address(""), !other],
      ["Players", address("players"), section.startsWith("player")],
      ["Log", address("log"), section === "log"],
    ]),
    !other &&
      tabs(
        "Kind",
        Object.entries({ "": "All", ...KINDS }).map(([value, text]) => [
          text,
          address("", { kind: value || null }),
          value === (kind ?? ""),
        ]),
      ),
  );
  const content = other ? other() : queue(kind, signal);
  return [toolbar, ...(await content.catch((error) => [problemCard(error)]))];
}
