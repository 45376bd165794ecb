"""The board of a lesson or a puzzle, and the marks on any board."""

from __future__ import annotations

from playwright.sync_api import Locator

from tests.support.web.page import Tab


def cell(tab: Tab, row: int, col: int) -> Locator:
    return tab.page.locator(f"#learn-board > :nth-child({row + 1}) > :nth-child({col + 1})")


def feedback(tab: Tab) -> Locator:
    return tab.page.locator(".trainer .explanation > p")


def notes(tab: Tab, style: str) -> list[str]:
    """What a screen reader says of each cell with this annotation."""
    cells = tab.page.locator(f"[role=grid]:visible [data-note={style}]")
    return list(cells.evaluate_all("(cells) => cells.map((cell) => cell.ariaLabel)"))
