/** Small parts that several screens use. */

/** @import { Child } from "./dom.js" */
import { h, setText } from "./dom.js";
import { messageOf, notify, notifyError, wasAborted } from "./notices.js";

/**
 * @param {Child} label
 * @param {() => unknown} act it cannot run twice at once, and a failure becomes a notice
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(label, act, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  const run = oneAtATime(element, act, notifyError);
  element.addEventListener("click", run);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {() => unknown} act
 * @param {(error: unknown) => void} report
 */
function oneAtATime(element, act, report) {
  return async () => {
    if (element.classList.contains("working")) return;
    element.classList.add("working");
    try {
      await act();
    } catch (error) {
      report(error);
    } finally {
      element.classList.remove("working");
    }
  };
}

/**
 * @param {HTMLElement} form
 * @param {HTMLElement} problem where a failure is told
 * @param {() => unknown} act
 */
function onSubmit(form, problem, act) {
  const run = oneAtATime(form, act, (error) => {
    if (!wasAborted(error)) setText(problem, messageOf(error));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    setText(problem, "");
    void run();
  });
}

/**
 * @param {string} label
 * @param {Record<string, string>} options the text for each value
 * @param {string} value
 * @param {(value: string) => void} choose
 */
export function select(label, options, value, choose) {
  const entries = Object.entries(options);
  const element = h(
    "select",
    {},
    ...entries.map(([key, text]) => h("option", { value: key }, text)),
  );
  element.value = value;
  element.addEventListener("change", () => choose(element.value));
  return h("label", { class: "choice" }, h("span", {}, label), element);
}

/**
 * A row of links, one of them current. Their ids keep the focus on one when its address changes.
 * @param {string} label
 * @param {Record<string, string>} options the text for each value
 * @param {string | null} current
 * @param {(value: string) => string} addressOf
 */
export function linkTabs(label, options, current, addressOf) {
  const links = Object.entries(options).map(([value, text]) =>
    h(
      "a",
      { id: `tab-${value}`, href: addressOf(value), "aria-current": String(value === current) },
      text,
    ),
  );
  return h("div", { class: "segments", role: "group", "aria-label": label }, ...links);
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), ...children);

/** @param {string} text */
export const remark = (text) => h("p", { class: "remark" }, text);

/** @type {(values: Record<string, string>) => HTMLElement} */
export const figures = (values) =>
  h(
    "dl",
    { class: "figures" },
    ...Object.entries(values).map(([name, value]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value)),
    ),
  );

/** @param {unknown} error */
export const problemCard = (error) =>
  h("p", { class: "card problem", role: "alert" }, messageOf(error));

/**
 * Names are not unique. Ids are random, so their first 25 bits tell namesakes apart.
 * @param {{id: string}} player
 */
export const playerTag = ({ id }) => `#${id.slice(0, 5)}`;

/**
 * A player's name and tag, kept from reordering the text around them. This form, without a link,
 * is for a dialog or the inside of another control.
 * @param {{id: string, name: string}} player
 */
export const playerLabel = (player) =>
  h(
    "span",
    { class: "player" },
    h("bdi", {}, player.name),
    " ",
    h("span", { class: "player-tag" }, playerTag(player)),
  );

/**
 * A player's name and tag, as a link.
 * @param {{id: string, name: string}} player
 * @param {string} [href] by default, their page
 */
export const playerName = (player, href = `#/players/${player.id}`) =>
  h("a", { class: "player", href }, ...playerLabel(player).childNodes);

/**
 * A form of one field.
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {string} action
 * @param {() => Promise<void>} act
 */
export function lineForm(label, input, action, act) {
  const problem = h("p", { class: "problem", role: "alert" });
  const row = h(
    "div",
    { class: "field-row" },
    h("label", {}, label, input),
    h("button", {}, action),
  );
  const form = h("form", {}, row, problem);
  onSubmit(form, problem, act);
  return form;
}

/**
 * A field that shows the whole of a text to be copied, and its button.
 * @param {string} label
 * @param {string} text
 * @param {string} action
 */
export function copyField(label, text, action) {
  const input = h("textarea", { readonly: true, rows: 1, "aria-label": label, translate: "no" });
  input.value = text;
  const field = h("span", { class: "copy-field", "data-text": text }, input);
  const copy = button(action, async () => {
    try {
      await navigator.clipboard.writeText(text);
      notify("Copied.");
    } catch {
      // There is no clipboard over plain HTTP, or where the player has denied it.
      input.classList.remove("masked");
      input.select();
      notify("Selected: copy it from the field.");
    }
  });
  return { input, row: h("div", { class: "field-row" }, h("label", {}, label, field), copy) };
}
