/** JSON in the browser's storage, or in memory where that storage is blocked or full. */

const PREFIX = "minesweeper.";

class Store {
  /** @type {Map<string, string | null>} */
  #unsaved = new Map();
  #area;

  /** @param {() => Storage} area */
  constructor(area) {
    this.#area = area;
  }

  /** Whether all that was written will outlive this page. */
  get persistent() {
    return this.#unsaved.size === 0;
  }

  /**
   * Whether what was last written under this key will outlive this page.
   * @param {string} key
   */
  isSaved(key) {
    return !this.#unsaved.has(key);
  }

  /**
   * @param {string} prefix
   * @returns {string[]} what follows it in each key that has it
   */
  namesUnder(prefix) {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#area())) {
        if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      // Storage is blocked, so memory has all that there is.
    }
    return [...keys]
      .filter((key) => key.startsWith(prefix) && this.read(key) !== null)
      .map((key) => key.slice(prefix.length));
  }

  /**
   * @param {string} key
   * @returns {any} null where there is nothing readable
   */
  read(key) {
    try {
      const text = this.#unsaved.has(key)
        ? this.#unsaved.get(key)
        : this.#area().getItem(PREFIX + key);
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes the key
   */
  write(key, value) {
    const text = value === null ? null : JSON.stringify(value);
    try {
      if (text === null) this.#area().removeItem(PREFIX + key);
      else this.#area().setItem(PREFIX + key, text);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, text);
    }
  }
}

export const deviceStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);

/**
 * @param {string} key
 * @param {() => void} listener called when another tab changes a key that starts like this
 */
export function watchOtherTabs(key, listener) {
  addEventListener("storage", (event) => {
    if (event.key?.startsWith(PREFIX + key)) listener();
  });
}
