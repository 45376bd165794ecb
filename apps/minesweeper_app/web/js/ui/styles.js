/** Style sheets that are fetched on demand. */

import { h } from "./dom.js";

/** @type {Map<string, {link: HTMLLinkElement, loaded: Promise<unknown>, failed: boolean}>} */
const sheets = new Map();

/**
 * Add each sheet that the page lacks. Rejects if one fails, and the next call tries that one again.
 * @param {string[]} addresses a sheet comes after those that it overrides
 */
export const loadStyles = (addresses) => Promise.all(addresses.map(loadSheet));

/** @param {string} href */
function loadSheet(href) {
  const earlier = sheets.get(href);
  if (earlier && !earlier.failed) return earlier.loaded;
  const link = h("link", { rel: "stylesheet", href });
  const loaded = new Promise((resolve, reject) => {
    link.addEventListener("load", resolve);
    link.addEventListener("error", reject);
  });
  const sheet = { link, loaded, failed: false };
  loaded.catch(() => (sheet.failed = true));
  sheets.set(href, sheet);
  // A second try keeps the first one's place in the cascade.
  if (earlier) earlier.link.replaceWith(link);
  else document.head.append(link);
  return loaded;
}
