"""Measuring a page at the window and text sizes that it must fit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playwright.sync_api import Locator

from tests.support.web.page import Tab

WINDOWS = [(320, 568), (375, 553), (390, 720), (844, 340), (960, 640), (1005, 720)]

# Two frames, since a board that was resized fits itself in the next one.
_DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_BOX = "(element) => { const b = element.getBoundingClientRect(); return [b.left, b.top, b.right, b.bottom] }"  # noqa: E501
_IN_VIEW = """(elements) => elements.length > 0 && elements.every((element) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    return [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]].every(
        (point) => element.contains(document.elementFromPoint(...point)));
})"""
_FAULTS = """() => {
    const faults = [];
    const width = document.body.clientWidth;
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    for (const element of document.querySelectorAll("a, button, input, select, textarea, td, h2")) {
        if (!element.checkVisibility()) continue;
        const target = element.closest("label.choice, label.tick, .places li") ?? element;
        const box = target.getBoundingClientRect();
        const name = element.ariaLabel ?? (element.id || element.textContent);
        const isControl = !element.matches("td, h2");
        if (isControl && Math.min(box.width, box.height) < 43.5) faults.push(`${name} is small`);
        if (box.left < -0.5 || box.right > width + 0.5) faults.push(`${name} is off the screen`);
        const isField = element.matches("input, select");
        const spills = element.scrollWidth > element.clientWidth + 1;
        const cut = element.matches("textarea") && element.scrollHeight > element.clientHeight + 1;
        if (!isField && element.clientWidth && (spills || cut)) faults.push(`${name} is cut off`);
    }
    return faults;
}"""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def gap_to(self, other: Box) -> float:
        """Negative where they overlap."""
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom)


def box_of(element: Locator) -> Box:
    return Box(*element.evaluate(_BOX))


def in_view(elements: Locator) -> bool:
    """Whole on the screen, and covered by nothing."""
    return bool(elements.evaluate_all(_IN_VIEW))


def layout_faults(tab: Tab) -> list[str]:
    return list(tab.page.evaluate(_FAULTS))


def resize(tab: Tab, width: int, height: int, text_percent: int = 100) -> None:
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.evaluate(f"document.documentElement.style.fontSize = '{93.75 * text_percent / 100}%'")
    tab.until(f"() => document.body.clientWidth > {width} - 20 && innerHeight >= {height}")
    tab.page.evaluate(_DRAWN)


def each_size(tab: Tab) -> Iterator[str]:
    for text_percent in (100, 200):
        for width, height in WINDOWS:
            resize(tab, width, height, text_percent)
            yield f"{width}x{height}, text at {text_percent}%"
