/** Run in a page, this lists what is cut, covered, too small or off the screen. */

() => {
  const SMALLEST_FONT = 10;
  const SMALLEST_CONTROL = 43.5;
  // A name that ends in an ellipsis keeps about ten letters.
  const SHORTEST_NAME = 70;

  const faults = new Set();
  const style = getComputedStyle;
  const root = document.querySelector("dialog[open], #custom-form:not([hidden])") ?? document.body;
  const quoted = (node) => `"${node.textContent.trim().slice(0, 30)}"`;
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const overlap = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isEmpty = ({ left, top, right, bottom }) => right - left < 1.5 || bottom - top < 1.5;

  /** What is there only for a screen reader is clipped away, or in a box of one pixel. */
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    ancestors(element).every(
      (one) => style(one).clipPath !== "inset(50%)" && style(one).width !== "1px",
    );

  function checkControls() {
    for (const element of root.querySelectorAll("a, button, input, select, textarea, td, h2")) {
      if (!element.checkVisibility()) continue;
      const target = element.closest("label.choice, label.tick, .places li") ?? element;
      const { left, right, width, height } = target.getBoundingClientRect();
      const name = element.ariaLabel ?? (element.id || element.textContent);
      const small = Math.min(width, height) < SMALLEST_CONTROL;
      if (small && !element.matches("td, h2")) faults.add(`${name} is small`);
      if (left < -0.5 || right > document.body.clientWidth + 0.5) {
        faults.add(`${name} is off the screen`);
      }
      const card = element.closest(".card")?.getBoundingClientRect();
      if (card && right > card.right + 0.5) faults.add(`${name} sticks out of its card`);
      if (element.matches("input, select") || !element.clientWidth) continue;
      const spills = element.scrollWidth > element.clientWidth + 1;
      const cut = element.matches("textarea") && element.scrollHeight > element.clientHeight + 1;
      if (spills || cut) faults.add(`${name} is cut off`);
    }
  }

  function checkFont(element, name, pseudo) {
    const size = parseFloat(style(element, pseudo).fontSize);
    if (size && size < SMALLEST_FONT) faults.add(`${name} has a font of ${size.toFixed(1)} px`);
  }

  function checkFonts(texts) {
    for (const text of texts) checkFont(text.parentElement, quoted(text));
    for (const field of root.querySelectorAll("input, select, textarea"))
      checkFont(field, "A field");
    for (const grid of root.querySelectorAll("[role=grid]")) {
      const number = grid.querySelector("[role=gridcell]:not(:empty)");
      const noted = grid.querySelector("[data-text]:not([data-text=''])");
      if (number && isShown(grid)) checkFont(number, "A cell's number");
      if (noted && isShown(grid)) checkFont(noted, "A cell's note", "::after");
    }
  }

  /** The lines of a text, as far as they are scrolled into view. Any other clipping is a fault. */
  function linesOf(text) {
    const range = new Range();
    range.selectNodeContents(text);
    // A line's box is higher than its letters.
    let lines = [...range.getClientRects()].map(({ left, top, right, bottom, height }) => ({
      left,
      right,
      top: top + height / 5,
      bottom: bottom - height / 5,
    }));
    for (const box of ancestors(text.parentElement)) {
      const { overflowX, overflowY, textOverflow, display } = style(box);
      if (overflowX === "visible" || ["inline", "contents"].includes(display)) continue;
      const area = box.getBoundingClientRect();
      const shortened = textOverflow === "ellipsis" && area.width >= SHORTEST_NAME;
      const scrolls = overflowY === "auto" && area.height >= 24;
      for (const { left, top, right, bottom } of lines) {
        const across = !shortened && (left < area.left - 1 || right > area.right + 1);
        const down = scrolls
          ? top + box.scrollTop < area.top - 1
          : top < area.top - 1 || bottom > area.bottom + 1;
        if (across || down) faults.add(`${quoted(text)} is cut`);
      }
      lines = lines.map((line) => overlap(line, area)).filter((line) => !isEmpty(line));
    }
    return lines.filter((line) => !isEmpty(line)).map((line) => ({ ...line, text }));
  }

  function checkOverlaps(lines) {
    for (const [index, line] of lines.entries()) {
      for (const other of lines.slice(index + 1)) {
        if (other.text === line.text || isEmpty(overlap(line, other))) continue;
        faults.add(`${quoted(line.text)} overlaps ${quoted(other.text)}`);
      }
    }
  }

  /** Only what is in the window can be probed. */
  function checkCovers(lines) {
    const isOpaque = (element) => style(element).backgroundColor.startsWith("rgb(");
    for (const { left, top, right, bottom, text } of lines) {
      for (const x of [left + 1, (left + right) / 2, right - 1]) {
        const stack = document.elementsFromPoint(x, (top + bottom) / 2);
        const above = stack.slice(
          0,
          Math.max(
            0,
            stack.findIndex((one) => one.contains(text)),
          ),
        );
        const cover = above.find(isOpaque);
        if (cover) faults.add(`${quoted(text)} is covered by ${cover.localName} ${quoted(cover)}`);
      }
    }
  }

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!data.trim() || parent.matches("[role=gridcell], textarea, option")) continue;
    if (isShown(parent)) texts.push(walker.currentNode);
  }

  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  checkControls();
  checkFonts(texts);
  checkOverlaps(texts.flatMap(linesOf));

  // What lets clicks through covers all the same.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(solid);
  const scrolled = scrollY;
  for (let y = 0; y < document.documentElement.scrollHeight; y += innerHeight) {
    scrollTo(0, y);
    checkCovers(texts.flatMap(linesOf));
  }
  scrollTo(0, scrolled);
  document.adoptedStyleSheets.pop();
  return [...faults];
};
