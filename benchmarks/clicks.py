"""From a click to its reply, in Chromium.

The fastest Expert wins (recorded, or else simulated) are played as in `web`, through a proxy that
adds 150 ms to each round trip, and again with 300 ms. MINESWEEPER_BENCH_GAMES says how many; each
takes about a minute. A click's time runs from the browser's stamp on its event until the page has
read a reply that counts it. The round trip is the median request of the same run, which includes
the local server's own time.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Browser

from benchmarks.report import Line, within
from benchmarks.web import player
from tests.support.web.browser import chromium
from tests.support.web.fast_game import FastGame, fast_games, play_at_pace

ROUND_TRIPS_MS = (150, 300)
# Each request with a move: when it left, when its reply was read, and the moves that this counts.
WATCH_REQUESTS = """
    window.batches = [];
    const { fetch } = window;
    window.fetch = async (url, options) => {
        if (!options?.body?.includes('"action"')) return fetch(url, options);
        const batch = { sentAt: performance.now(), count: 0 };
        batches.push(batch);
        const response = await fetch(url, options);
        const text = await response.text();
        Object.assign(batch, { readAt: performance.now(), count: JSON.parse(text).moves_count });
        return Object.assign(response, { text: async () => text });
    };
"""


def run() -> Iterator[Line]:
    games = fast_games(int(os.environ.get("MINESWEEPER_BENCH_GAMES", "3")))
    with chromium() as browser:
        lines = [line for trip_ms in ROUND_TRIPS_MS for line in _lines(browser, games, trip_ms)]
    yield from lines


def _lines(browser: Browser, games: list[FastGame], trip_ms: int) -> Iterator[Line]:
    waits: list[float] = []
    trips: list[float] = []
    requests = 0
    for game in games:
        with player(browser, trip_ms) as (tab, _):
            tab.page.add_init_script(WATCH_REQUESTS)
            replay, _ = play_at_pace(tab, game)
            clicks, batches = tab.page.evaluate("[clicks, batches]")
        assert len(replay["moves"]) == len(clicks) == len(game.moves)
        answered = [batch for batch in batches if batch["count"]]
        for count, clicked_at in enumerate(clicks, start=1):
            read_at = min(batch["readAt"] for batch in answered if batch["count"] >= count)
            waits.append((read_at - clicked_at) / 1000)
        trips += [(batch["readAt"] - batch["sentAt"]) / 1000 for batch in answered]
        requests += len(batches)
    which = f"{len(games)} {games[0].origin} Expert wins at {trip_ms} ms"
    slow = quantiles(waits, n=20)[-1]
    what = f"click to reply, 95th percentile, against a round trip: {which}"
    yield within(what, slow, median(trips), at_most=1.15)
    yield within(f"requests against moves: {which}", requests, len(waits), at_most=1.1, show=str)
