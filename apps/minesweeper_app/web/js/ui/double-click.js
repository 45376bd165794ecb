/** The second half of a double click or tap never acts on what has just appeared under it. */

const DOUBLE_CLICK_MS = 500;
const SAME_SPOT_PX = { mouse: 4, finger: 24 };
// A board is one control: a fast player opens a cell and chords on it in one double click.
const CONTROLS = "[role=grid], button, a, label, input, select, summary";

/** @type {{control: Element | null, x: number, y: number, at: number} | null} */
let first = null;
/** Whether the control of the press before this one has since moved, gone or been covered. */
let displaced = false;
let ignoring = false;

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/**
 * A pager's link is drawn anew on each page, and people click through it quickly.
 * @param {Element | null} control
 * @param {Element} earlier
 */
const isSameLink = (control, earlier) =>
  control instanceof HTMLAnchorElement && control.textContent === earlier.textContent;

/** @param {PointerEvent} event */
function recordPress({ target, clientX: x, clientY: y, timeStamp: at, pointerType }) {
  const control = controlOf(target);
  const before = first;
  displaced = Boolean(
    before?.control &&
    control !== before.control &&
    !isSameLink(control, before.control) &&
    controlOf(document.elementFromPoint(before.x, before.y)) !== before.control,
  );
  const reach = pointerType === "mouse" ? SAME_SPOT_PX.mouse : SAME_SPOT_PX.finger;
  ignoring =
    displaced &&
    before !== null &&
    at - before.at < DOUBLE_CLICK_MS &&
    Math.hypot(x - before.x, y - before.y) <= reach;
  // A third click is measured against the first as well.
  first = ignoring && before ? { ...before, at } : { control, x, y, at };
}

/** @param {MouseEvent} event */
function filter(event) {
  if (event.type === "pointerdown") recordPress(/** @type {PointerEvent} */ (event));
  // The system may allow a double click more time than we do.
  else if (event.type === "mousedown" && event.detail > 1 && displaced) ignoring = true;
  // A click without a count comes from a key or a screen reader.
  if (!ignoring || (event.type === "click" && !event.detail)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** For a control that goes only once the server has answered, when an impatient click may follow. */
export function extendDoubleClick() {
  if (first) first.at = performance.now();
}

/**
 * For buttons that appear unasked, where a click meant for the board may be on its way.
 * @template {HTMLElement} E
 * @param {E} element
 */
export function ignoreEarlyClicks(element) {
  element.style.pointerEvents = "none";
  setTimeout(() => element.style.removeProperty("pointer-events"), DOUBLE_CLICK_MS);
  return element;
}

for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
  addEventListener(type, filter, { capture: true });
}
