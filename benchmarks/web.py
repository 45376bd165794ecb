"""The web client in Chromium, against the local server.

Time: an Expert win of under 30 s (the fastest in MINESWEEPER_HUMAN_GAMES, or else a simulated one)
is played as real mouse events at its own pace, never waiting for a reply. A loopback proxy on
another origin adds 150 ms to each round trip, and in a second run loses every tenth reply. The
player's own time runs from the browser's stamp on the first click to that on the last.

Outage: with 150 ms round trips, requests vanish for 22 s after a click. The network returns at the
worst moment, just after a retry has vanished; the figure is from then until the cell shows open.

Cold start: every request that arrives before the first one is answered takes 1.2 s longer, as each
starts a function of its own. The figure is from the click until the cell shows open, beside the
same on a warm function.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser

from benchmarks.report import Line, duration
from minesweeper.service.backend import secret_seed, system_clock
from minesweeper_app.local.backends import Overrides, on_embedded
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.gateway.listener import listen
from minesweeper_app.local.gateway.server import serving
from tests.support.web.browser import chromium
from tests.support.web.fast_game import fast_game, play_at_pace
from tests.support.web.network import Network, Reply, Request
from tests.support.web.page import DESKTOP, Tab

ROUND_TRIP_MS = 150
SILENCE_SECONDS = 22
RESUME_SECONDS = 2
COLD_START_SECONDS = 1.2
# One click at the bottom leaves the top row, whose odd cells are safe.
COMB = ["*." * 8 + "*", *["." * 17] * 3]


def run() -> Iterator[Line]:
    with chromium() as browser:
        lines = [_fast_game(browser, lossy=False), _fast_game(browser, lossy=True)]
        lines += [_outage(browser), _cold_start(browser)]
    yield from lines


@contextmanager
def player(browser: Browser, round_trip_ms: int = 0) -> Iterator[tuple[Tab, Network]]:
    with (
        listen("127.0.0.1", 0) as listener,
        on_embedded(EmbeddedAws(), Overrides(system_clock, secret_seed)) as backend,
        serving(listener, backend),
        Network(listener.getsockname()[1], round_trip_ms) as network,
        browser.new_context(**DESKTOP) as context,
    ):
        yield Tab(context.new_page(), network.url), network


def _fast_game(browser: Browser, *, lossy: bool) -> Line:
    game = fast_game()
    with player(browser, ROUND_TRIP_MS) as (tab, network):
        if lossy:
            network.lose_every(10)
        replay, clicked_at = play_at_pace(tab, game)
    stored = [(move["action"], move["row"], move["col"]) for move in replay["moves"]]
    intact = stored == [move[:3] for move in game.moves]
    late_ms = replay["time_ms"] - clicked_at[-1]
    link = "every tenth reply lost" if lossy else f"{ROUND_TRIP_MS} ms round trips"
    return Line(
        f"Web: server's time against the player's, {game.origin} Expert game, {link}",
        duration(replay["time_ms"] / 1000),
        duration(clicked_at[-1] / 1000),
        f"{late_ms / ROUND_TRIP_MS:+.2f} round trips, {len(stored)} of {len(game.moves)} clicks",
        "no click lost" if lossy else "within 2 round trips, no click lost",
        intact and (lossy or abs(late_ms) <= 2 * ROUND_TRIP_MS),
    )


def _await_open(tab: Tab, col: int) -> None:
    shows = "(col) => document.querySelectorAll('#board [role=gridcell]')[col].dataset.shows"
    tab.until(f"(col) => ({shows})(col) === '2'", col)


def _seconds_to_open(tab: Tab, col: int) -> float:
    tab.point_at(0, col)
    tab.page.mouse.down()
    began = time.monotonic()
    tab.page.mouse.up()
    _await_open(tab, col)
    return time.monotonic() - began


@contextmanager
def _game_under_way(browser: Browser) -> Iterator[tuple[Tab, Network, float]]:
    """Also gives the usual seconds from a click to its answer."""
    with player(browser, ROUND_TRIP_MS) as (tab, network):
        tab.open_layout(COMB).click(3, 0)
        tab.settle()
        yield tab, network, min(_seconds_to_open(tab, col) for col in (3, 5, 7))


def _outage(browser: Browser) -> Line:
    with _game_under_way(browser) as (tab, network, usual):
        with network.silent() as vanished:
            tab.click(0, 1)
            time.sleep(SILENCE_SECONDS)
            count, give_up = len(vanished), time.monotonic() + SILENCE_SECONDS
            while len(vanished) == count and time.monotonic() < give_up:
                time.sleep(0.002)
        back = time.monotonic()
        _await_open(tab, 1)
        late = time.monotonic() - back
    return Line(
        f"Web: play resumes after {SILENCE_SECONDS} s of silence, against a usual click",
        duration(late),
        duration(usual),
        f"{len(vanished)} attempts lost",
        f"within {RESUME_SECONDS} s",
        late <= RESUME_SECONDS,
    )


def _cold_start(browser: Browser) -> Line:
    with _game_under_way(browser) as (tab, network, usual):
        warm = threading.Event()

        def cold(request: Request) -> Reply:
            if not warm.is_set():
                time.sleep(COLD_START_SECONDS)
                warm.set()
            return network.forward(request)

        network.answer = cold
        seconds = _seconds_to_open(tab, 1)
    extra = (seconds - usual - COLD_START_SECONDS) * 1000 / ROUND_TRIP_MS
    return Line(
        f"Web: a click that meets a cold start of {COLD_START_SECONDS} s, against a usual click",
        duration(seconds),
        duration(usual),
        f"{extra:+.2f} round trips beyond the start itself",
        "at most 1 round trip",
        extra <= 1,
    )
