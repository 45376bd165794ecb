/** Screens by the address's hash, so that static hosting needs no rewrites. */

/** @import { Child } from "./ui/dom.js" */
import { byId, fill, h } from "./ui/dom.js";
import { markFocus, restoreFocus } from "./ui/focus.js";
import { loadPosition, savePosition } from "./ui/position.js";
import { loadStyles } from "./ui/styles.js";
import { problemCard } from "./ui/widgets.js";

/**
 * `signal` is aborted when the player leaves the screen, or it is drawn again.
 * @typedef {(visit: {id: string, parameters: URLSearchParams, signal: AbortSignal}) => Promise<Child[]>} Screen
 */

/**
 * A screen's script and style sheets are fetched when it is first opened.
 * @typedef {{title: string, load: () => Promise<Screen>, styles?: string[]}} Route
 */

const body = byId("page-body");
/** @type {Map<string, Route>} */
let routes = new Map();
let showPlay = () => {};
let visit = new AbortController();
/** @type {string | null | undefined} undefined before the first screen */
let shownName;

/**
 * @param {Record<string, Route>} pages
 * @param {() => void} play shows the screen that is always on the page, and that any other address leads to
 */
export function startRouter(pages, play) {
  [routes, showPlay] = [new Map(Object.entries(pages)), play];
  addEventListener("hashchange", reload);
  addEventListener("pagehide", rememberPosition);
  reload();
}

function rememberPosition() {
  if (body.getAttribute("aria-busy") === "false") savePosition(markFocus(body));
}

/** Reload, and leave nothing of the old screen in sight meanwhile. */
export function clearAndReload() {
  shownName = null;
  reload();
}

/** Show the screen of the present address afresh. */
export function reload() {
  rememberPosition();
  visit.abort();
  visit = new AbortController();
  const [path, search] = location.hash.split("?");
  const [, asked = "", id = ""] = path.split("/");
  const route = routes.get(asked);
  const name = route ? asked : "";
  const [arrived, first] = [name !== shownName, shownName === undefined];
  shownName = name;

  document.title = route ? `${route.title} · Minesweeper` : "Minesweeper";
  for (const link of byId("navigation").querySelectorAll("a")) {
    link.setAttribute("aria-current", link.hash === `#/${name}` ? "page" : "false");
  }
  byId("play").hidden = Boolean(route);
  byId("page").hidden = !route;
  byId("page").dataset.screen = name;
  document.documentElement.dataset.screen = name || "play";
  byId("page-title").textContent = route?.title ?? "";
  body.setAttribute("aria-busy", "true");
  if (arrived) {
    fill(body);
    // Beside the board, notices have room of their own, so that Undo never lies over a cell.
    byId(route ? "page" : "play-sidebar").append(byId("notices"));
  }
  if (route) void render(route, id, new URLSearchParams(search), visit.signal);
  else showPlay();
  if (arrived && !first) {
    scrollTo(0, 0);
    byId(route ? "page-title" : "play-title").focus();
  }
}

/**
 * @param {Route} route
 * @param {string} id
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 */
async function render(route, id, parameters, signal) {
  const { position, isKnown } = loadPosition();
  const screen = await loadScreen(route).catch(() => notLoaded(route));
  if (signal.aborted) return;
  const children = await screen({ id, parameters, signal }).catch((error) => [problemCard(error)]);
  if (signal.aborted) return;
  const focus = markFocus(body);
  fill(body, ...children);
  body.setAttribute("aria-busy", "false");
  restoreFocus(body, focus ?? position.focus);
  if (isKnown) scrollTo(0, position.scrollY);
}

/** @param {Route} route */
async function loadScreen({ load, styles = [] }) {
  const [screen] = await Promise.all([load(), loadStyles(styles)]);
  return screen;
}

/**
 * What stands in for a screen whose files did not arrive.
 * @param {Route} route
 * @returns {Screen}
 */
function notLoaded(route) {
  return async ({ signal }) => {
    const problem = "This screen could not be loaded. Check your connection, and try again.";
    const button = h("button", { type: "button" }, "Try again");
    button.addEventListener("click", () => {
      button.classList.add("working");
      void retry(route, signal);
    });
    return [
      h("div", { class: "card" }, h("p", { class: "problem", role: "alert" }, problem), button),
    ];
  };
}

/**
 * A browser may remember a failed import, and an old release's files may be gone. Reloading the
 * page mends both, but offline it would take the game away.
 * @param {Route} route
 * @param {AbortSignal} signal
 */
async function retry(route, signal) {
  const loaded = await loadScreen(route).catch(() => null);
  const page = loaded ? null : await fetch("./", { cache: "no-store", signal }).catch(() => null);
  if (signal.aborted) return;
  if (page?.ok) location.reload();
  else reload();
}
