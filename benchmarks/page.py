"""What the bundled web client costs a browser: its downloads, and its main thread's CPU time.

Download: every script and style sheet that Chromium fetches until a first click is answered.

Click: on a half-open board, from the event through the server's reply to the paint. Flags and
reveals are timed apart. A tab for each size takes turns with the other, and the median counts.

Restart: after a first click that opened most of the board, which is timed too. Both take several
frames to draw, so beside the total stands the longest task, for which the page cannot respond.
"""

from __future__ import annotations

import json
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Browser

from benchmarks.report import Line, duration, within
from benchmarks.web import player
from infra.web.bundle import bundle_for_local_server
from minesweeper_app import web_files
from tests.support.web.browser import chromium
from tests.support.web.downloads import MAX_FILES, MAX_GZIPPED_BYTES, first_visit
from tests.support.web.page import Button, Tab

# Right of the wall of mines, where each cell has a number and so opens alone.
TARGETS = [(row, col) for row in range(8) for col in (6, 8)]
RESTARTS = 3
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_BOARD_AT_REST = """async () => {
    let changed = true;
    const observer = new MutationObserver(() => (changed = true));
    observer.observe(document.getElementById("board"), {attributes: true, subtree: true});
    while (changed) {
        changed = false;
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }
    observer.disconnect();
}"""


def run() -> Iterator[Line]:
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(web_files, "BUNDLES", Path(folder)),
        patch("benchmarks.web.secret_seed", lambda: "page"),
        chromium() as browser,
    ):
        bundle_for_local_server(Path(folder))
        lines = [_download(browser), *_clicks(browser), *_restarts(browser)]
    yield from lines


def _download(browser: Browser) -> Line:
    with player(browser) as (tab, _):
        sizes = first_visit(tab)
    return Line(
        "Web: scripts and styles before the first game can be played",
        f"{len(sizes)} files, {sum(sizes) / 1000:.1f} KB gzipped",
        target=f"at most {MAX_FILES} files, {MAX_GZIPPED_BYTES // 1000} KB",
        met=len(sizes) <= MAX_FILES and sum(sizes) <= MAX_GZIPPED_BYTES,
    )


class _Timer:
    """The CPU seconds that a tab's main thread spends on each of a kind of action."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.samples: dict[str, list[float]] = {}
        self._devtools = tab.page.context.new_cdp_session(tab.page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    @contextmanager
    def timing(self, kind: str) -> Iterator[None]:
        before = self._busy_seconds()
        with self.tab.page.expect_response("**/moves") as reply:
            yield
        reply.value.body()
        self.tab.page.evaluate(_PAINTED)
        self.samples.setdefault(kind, []).append(self._busy_seconds() - before)

    def median(self, kind: str) -> float:
        return statistics.median(self.samples[kind])

    def _busy_seconds(self) -> float:
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))


def _half_open(tab: Tab, side: int) -> Tab:
    """Walls of mines, which keep the first click from winning and later ones from spreading."""
    top = [("." * 5 + "*.*.").ljust(side, ".")] * 8
    rest = ["." * side] * (side - 8)
    rest[0] = ("." * 5 + "*").ljust(side, "*")
    rows = top + rest
    if side > 9:
        rows[side * 2 // 3] = "*" * side
    tab.open_layout(rows).click(2, 2)
    tab.settle()
    tab.page.evaluate(_BOARD_AT_REST)
    return tab


def _clicks(browser: Browser) -> list[Line]:
    steps: list[tuple[str, Button]] = [("flag", "right"), ("flag", "right"), ("reveal", "left")]
    with player(browser) as (one, _), player(browser) as (other, _):
        large, small = _Timer(_half_open(one, 100)), _Timer(_half_open(other, 9))
        # One is left, so that the game is not won.
        for cell in TARGETS[:-1]:
            for timer in (large, small):
                x, y = timer.tab.centre(*cell)
                for kind, button in steps:
                    with timer.timing(kind):
                        timer.tab.page.mouse.click(x, y, button=button)
    return [
        within(
            f"Web: main-thread time for a {kind}, 100x100 against 9x9",
            large.median(kind),
            small.median(kind),
            at_most=1.5,
        )
        for kind in ("flag", "reveal")
    ]


def _custom(tab: Tab) -> None:
    tab.open().button("Custom").click()
    for field, value in [("rows", 100), ("cols", 100), ("mines", 500)]:
        tab.page.locator(f"#custom-{field}").fill(str(value))
    tab.page.keyboard.press("Enter")
    tab.until("() => document.getElementById('board').children.length === 100")
    tab.settle()


@contextmanager
def _tracing(
    browser: Browser, tab: Tab, answered_at: str, runs: list[list[float]]
) -> Iterator[None]:
    """Adds to `runs` the CPU seconds of each of the main thread's tasks."""
    browser.start_tracing(page=tab.page, categories=["disabled-by-default-devtools.timeline"])
    with tab.page.expect_response(answered_at):
        yield
    tab.settle()
    tab.page.evaluate(_BOARD_AT_REST)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    threads = [one for one in events if one["name"] == "thread_name"]
    main = {one["tid"] for one in threads if one["args"]["name"] == "CrRendererMain"}
    tasks = [one for one in events if one["name"] == "RunTask" and one["tid"] in main]
    runs.append([task.get("tdur", 0) / 1e6 for task in tasks])


def _restarts(browser: Browser) -> list[Line]:
    openings: list[list[float]] = []
    restarts: list[list[float]] = []
    with player(browser) as (tab, _):
        _custom(tab)
        for _restart in range(RESTARTS):
            x, y = tab.centre(4, 4)
            with _tracing(browser, tab, "**/moves", openings):
                tab.page.mouse.click(x, y)
            opened = sum(cell != "#" for row in tab.board() for cell in row)
            with _tracing(browser, tab, "**/v1/games", restarts):
                tab.page.keyboard.press("F2")
    return [
        Line(
            f"Web: main-thread time for {what} on 100x100, {opened:,} cells",
            f"longest task {duration(statistics.median(map(max, runs)))}",
            result=f"{duration(statistics.median(map(sum, runs)))} in all",
        )
        for what, runs in [("an opening", openings), ("a restart", restarts)]
    ]
