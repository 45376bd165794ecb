"""The web client in one browser tab, as a player sees and handles it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Locator, Page, expect

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
TIMEOUT_MS = 60_000
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}

Button = Literal["left", "middle", "right"]

_BOARD = """() => [...document.querySelectorAll("[role=grid]")]
    .filter((grid) => grid.offsetParent)
    .flatMap((grid) => [...grid.children])
    .map((row) => [...row.children].map((cell) => cell.dataset.shows).join(""))"""
_BOOKMARK = """() => JSON.parse(
    sessionStorage["minesweeper.next"] ?? sessionStorage["minesweeper.game"] ?? null)"""

expect.set_options(timeout=TIMEOUT_MS)


class Tab:
    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.url = url
        page.set_default_timeout(TIMEOUT_MS)

    def open(self, route: str = "") -> Tab:
        self.page.goto(f"{self.url}/{route}")
        return self

    def open_layout(self, layout: Sequence[str], **preferences: object) -> Tab:
        """Arrive as someone who had just asked to play this board again."""
        size = {"rows": len(layout), "cols": len(layout[0]), "mines": "".join(layout).count("*")}
        setup = {
            "difficulty": "custom",
            "mode": "classic",
            "practice": True,
            "layout": layout,
            **size,
        }
        self.page.add_init_script(
            f"""if (location.origin === "{self.url}" && !localStorage.length) {{
                localStorage["minesweeper.game"] = {json.dumps(json.dumps({"setup": setup}))};
                localStorage["minesweeper.preferences"] = {json.dumps(json.dumps(preferences))};
            }}"""
        )
        self.open().settle()
        return self

    def until(self, condition: str, argument: object = None) -> None:
        """Playwright's `wait_for_function` needs `eval`, which the page's policy forbids."""
        self.page.evaluate(
            f"""async (argument) => {{
                const giveUp = performance.now() + {TIMEOUT_MS};
                while (!({condition})(argument)) {{
                    if (performance.now() > giveUp) throw new Error("Still not so");
                    await new Promise((resolve) => setTimeout(resolve, 15));
                }}
            }}""",
            argument,
        )

    def settle(self) -> str:
        """Wait until the server has the game and all its moves. Gives the game's id, or once it
        has ended that of the next one."""
        self.until(
            f"""() => {{
                const id = ({_BOOKMARK})()?.id;
                const saved = JSON.parse(localStorage[`minesweeper.saved.${{id}}`] ?? null);
                const shown = document.querySelector("#board[aria-busy=false]");
                return shown && id && !saved?.batch && !saved?.queue.length;
            }}"""
        )
        return str(self.page.evaluate(_BOOKMARK)["id"])

    def let_undo_expire(self) -> None:
        """Have the abandoned games deleted now, and wait until that is done or decided against."""
        marks = "Object.keys(localStorage).filter((key) => key.includes('.abandoned.'))"
        self.page.evaluate(
            f"""{marks}.forEach((key) => {{
                localStorage[key] = JSON.stringify({{...JSON.parse(localStorage[key]), dueAt: 0}});
            }})"""
        )
        self.until(f"() => !{marks}.length")

    def board(self) -> list[str]:
        return list(self.page.evaluate(_BOARD))

    def shows(self, *rows: str) -> None:
        try:
            self.until(f"(rows) => ({_BOARD})().join() === rows.join()", rows)
        finally:
            assert self.board() == list(rows)

    def cell(self, row: int, col: int) -> Locator:
        return self.page.locator(f"#board > :nth-child({row + 1}) > :nth-child({col + 1})")

    def centre(self, row: int, col: int) -> tuple[float, float]:
        box = self.cell(row, col).bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point_at(self, row: int, col: int) -> None:
        self.page.mouse.move(*self.centre(row, col))

    def click(self, row: int, col: int, button: Button = "left") -> None:
        self.page.mouse.click(*self.centre(row, col), button=button)

    def click_all(self, cells: Sequence[tuple[int, int]]) -> None:
        (left, top), (right, _) = self.centre(0, 0), self.centre(0, 1)
        for row, col in cells:
            self.page.mouse.click(left + col * (right - left), top + row * (right - left))

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def go(self, link: str) -> None:
        self.page.get_by_role("link", name=link, exact=True).first.click()
        if link == "Play":
            # The address changes before the screen does, and keys or reads would come too early.
            self.page.locator("#play").wait_for()

    def notice(self) -> Locator:
        return self.page.locator("#notice")

    def session(self) -> Any:
        self.until("() => localStorage['minesweeper.session']")
        return json.loads(self.page.evaluate("localStorage['minesweeper.session']"))

    def violations(self) -> list[str]:
        """What axe-core finds wrong with the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        # Preloading would have axe fetch the style sheets, which the page's policy may forbid.
        found = self.page.evaluate(
            "axe.run({preload: false, resultTypes: ['violations']}).then((all) => all.violations)"
        )
        return [f"{rule['id']}: {node['html']}" for rule in found for node in rule["nodes"]]
