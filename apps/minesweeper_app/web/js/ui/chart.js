/** What charts share. A plot stretches to any size, so its labels are HTML around it. */

export const [WIDTH, HEIGHT] = [1000, 300];

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} label
 * @param {SVGElement[]} shapes
 */
export function plot(label, ...shapes) {
  const element = shape("svg", {
    class: "plot",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
  });
  element.append(...shapes);
  return element;
}

/**
 * The part of a path that keeps its level up to each point, and then jumps to it.
 * @param {[x: number, y: number][]} points
 */
export const steps = (points) => points.map(([x, y]) => `H${x}V${y}`).join("");
