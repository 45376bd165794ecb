"""Measuring a page at the window and text sizes that it must fit."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Locator

from tests.support.web.page import Tab


class Size(NamedTuple):
    width: int
    height: int
    text_percent: int = 100

    def __str__(self) -> str:
        return f"{self.width}x{self.height}-{self.text_percent}"


PHONES = [Size(320, 568), Size(568, 320), Size(844, 340)]
SIZES = [*PHONES, Size(960, 640), Size(390, 720, 200), Size(844, 340, 200), Size(1005, 720, 200)]

# Two frames, since a board that was resized fits itself in the next one.
_DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_BOX = "(element) => { const b = element.getBoundingClientRect(); return [b.left, b.top, b.right, b.bottom] }"  # noqa: E501
_IN_VIEW = """(elements) => elements.length > 0 && elements.every((element) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    return [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]].every(
        (point) => element.contains(document.elementFromPoint(...point)));
})"""
_FAULTS = Path(__file__).with_name("layout-faults.js").read_text(encoding="utf-8")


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


def each_size(tab: Tab, sizes: Sequence[Size] = SIZES) -> Iterator[Size]:
    for size in sizes:
        resize(tab, *size)
        yield size


class Inspector:
    """Gathers the faults of each screen that it is shown, so that one run names them all."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.faults: list[str] = []

    def __call__(self, tab: Tab, screen: str, *in_sight: str) -> None:
        """`in_sight` selects what must need no scrolling, unless the text is enlarged."""
        # Buttons that have just appeared let clicks through, and so would count as covered.
        tab.until("() => !document.querySelector('[style*=pointer-events]')")
        before = tab.page.viewport_size
        assert before
        for size in each_size(tab):
            found = layout_faults(tab)
            if size.text_percent == 100:
                hidden = [part for part in in_sight if not in_view(tab.page.locator(part))]
                found += [f"{part} is out of view" for part in hidden]
            self.faults += [f"{screen} at {size}: {fault}" for fault in found]
            if folder := os.environ.get("MINESWEEPER_SCREENSHOTS"):
                # Not the full page, which Chromium draws as if it had a mouse.
                tab.page.screenshot(path=Path(folder, f"{self.name}-{screen}-{size}.png"))
        resize(tab, before["width"], before["height"])
        self.faults += [f"{screen}: {fault}" for fault in tab.violations()]
