/** How this device shows and plays the game. */

import { deviceStore, watchOtherTabs } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  cellSize: "auto",
  clickChords: true,
  turnToFit: true,
  questionMarks: false,
};

const events = new EventTarget();
let current = load();

/** @returns {typeof DEFAULTS} */
function load() {
  return { ...DEFAULTS, ...deviceStore.read("preferences") };
}

function apply() {
  current = load();
  document.documentElement.dataset.theme = current.theme;
  events.dispatchEvent(new Event("change"));
}

export const preferences = () => current;

/** @param {Partial<typeof DEFAULTS>} changes */
export function setPreferences(changes) {
  deviceStore.write("preferences", { ...current, ...changes });
  apply();
}

/** @param {() => void} listener */
export function onPreferences(listener) {
  events.addEventListener("change", listener);
}

watchOtherTabs("preferences", apply);
apply();
