/**
 * Enough of a browser for the client's logic. Each tab loads its own copy of the modules; the tabs
 * of a device share its storage and a fake clock.
 */

import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import vm from "node:vm";
import FakeTimers from "@sinonjs/fake-timers";

const CLIENT = new URL("../../../../apps/minesweeper_app/web/js/", import.meta.url);
const FROM_NODE = {
  AbortController,
  AbortSignal,
  CustomEvent,
  Event,
  EventTarget,
  URLSearchParams,
  btoa,
  crypto,
  queueMicrotask,
};

export const newClock = () => FakeTimers.createClock(Date.parse("2040-06-15T12:00:00Z"));

function storageOver(items, onChange = () => {}) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem(key, text) {
      items[key] = text;
      onChange(key);
    },
    removeItem(key) {
      delete items[key];
      onChange(key);
    },
  };
  return new Proxy(items, { get: (_, name) => methods[name] });
}

/** Enough of an element to hold a notice. */
class Element extends EventTarget {
  children = [];
  style = { removeProperty() {} };
  setAttribute() {}
  contains = () => false;
  append = (...children) => this.children.push(...children);
  replaceChildren = (...children) => (this.children = children);
  toString = () => this.children.join("");
}

function newDocument() {
  const elements = {};
  return Object.assign(new EventTarget(), {
    hidden: false,
    documentElement: { dataset: {} },
    createElement: () => new Element(),
    getElementById: (id) => (elements[id] ??= new Element()),
  });
}

export class Device {
  storage = {};
  tabs = new Set();

  /** `globals` are added to each tab's, such as its `fetch`. */
  constructor(clock, globals = {}) {
    this.clock = clock;
    this.globals = globals;
  }

  openTab() {
    return new Tab(this);
  }

  read(key) {
    return JSON.parse(this.storage[`minesweeper.${key}`] ?? null);
  }

  write(key, value) {
    this.storage[`minesweeper.${key}`] = JSON.stringify(value);
  }
}

class Tab {
  document = newDocument();
  navigator = { onLine: true };
  #window = new EventTarget();
  #modules = new Map();
  #context;
  #device;

  constructor(device) {
    const { clock } = device;
    this.#device = device;
    device.tabs.add(this);
    setMaxListeners(0, this.#window);
    const tellOtherTabs = (key) => {
      for (const tab of device.tabs) {
        if (tab !== this) clock.setTimeout(() => tab.dispatch("storage", { key }));
      }
    };
    this.#context = vm.createContext({
      ...FROM_NODE,
      Date: clock.Date,
      performance: clock.performance,
      setTimeout: (act, ms) => clock.setTimeout(() => device.tabs.has(this) && act(), ms),
      clearTimeout: clock.clearTimeout,
      addEventListener: this.#window.addEventListener.bind(this.#window),
      localStorage: storageOver(device.storage, tellOtherTabs),
      sessionStorage: storageOver({}),
      document: this.document,
      navigator: this.navigator,
      ...device.globals,
    });
    // Backoff has jitter, and the tests are to be repeatable.
    vm.runInContext("Math.random = () => 0.5", this.#context);
  }

  /** `path` is within the client's js folder. */
  async import(path) {
    const module = this.#load(new URL(path, CLIENT));
    if (module.status === "unlinked") {
      await module.link((specifier, { identifier }) => this.#load(new URL(specifier, identifier)));
    }
    await module.evaluate();
    return module.namespace;
  }

  dispatch(type, fields) {
    this.#window.dispatchEvent(Object.assign(new Event(type), fields));
  }

  /** Its timers stop, and it gets no more events. */
  kill() {
    this.#device.tabs.delete(this);
  }

  close() {
    this.dispatch("pagehide");
    this.kill();
  }

  #load(url) {
    if (!this.#modules.has(url.href)) {
      const options = { context: this.#context, identifier: url.href };
      this.#modules.set(url.href, new vm.SourceTextModule(readFileSync(url, "utf8"), options));
    }
    return this.#modules.get(url.href);
  }
}
