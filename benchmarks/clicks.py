"""From a click to its reply, in Chromium.

The fastest Expert wins (recorded, or else simulated) are played as in `web`, through a proxy that
answers 150 ms after each request, and again with 300 ms; the local server works within that time.
MINESWEEPER_BENCH_GAMES says how many wins; each takes about a minute. A click's time runs from the
browser's stamp on its event until the page has read a reply that counts it. The round trip is the
median request of the same run, as the page times it.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles

from playwright.sync_api import Browser

from benchmarks.report import Line, duration, within
from benchmarks.web import player
from tests.support.web.browser import chromium
from tests.support.web.fast_game import FastGame, fast_games, play_at_pace
from tests.support.web.network import Network, Reply, Request

ROUND_TRIPS_MS = (150, 300)
# Each request with a move: when it left and its last move; when its reply was read and its count.
WATCH_REQUESTS = """
    window.batches = [];
    const { fetch } = window;
    window.fetch = async (url, options) => {
        if (!options?.body?.includes('"action"')) return fetch(url, options);
        const { after, moves } = JSON.parse(options.body);
        const batch = { sentAt: performance.now(), end: after + moves.length, count: 0 };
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


def _answer_after(trip_ms: int, network: Network, request: Request) -> Reply:
    due = time.monotonic() + trip_ms / 1000
    reply = network.forward(request)
    time.sleep(max(0, due - time.monotonic()))
    return reply


def _lines(browser: Browser, games: list[FastGame], trip_ms: int) -> Iterator[Line]:
    waits: list[float] = []
    delays: list[float] = []
    trips: list[float] = []
    requests = 0
    for game in games:
        with player(browser) as (tab, network):
            network.answer = partial(_answer_after, trip_ms, network)
            tab.page.add_init_script(WATCH_REQUESTS)
            replay, _ = play_at_pace(tab, game)
            clicks, batches = tab.page.evaluate("[clicks, batches]")
        assert len(replay["moves"]) == len(clicks) == len(game.moves)
        answered = [batch for batch in batches if batch["count"]]
        for count, clicked_at in enumerate(clicks, start=1):
            read_at = min(batch["readAt"] for batch in answered if batch["count"] >= count)
            sent_at = min(batch["sentAt"] for batch in batches if batch["end"] >= count)
            delays.append((sent_at - clicked_at) / 1000)
            waits.append((read_at - clicked_at) / 1000)
        trips += [(batch["readAt"] - batch["sentAt"]) / 1000 for batch in answered]
        requests += len(batches)
    which = f"{len(games)} {games[0].origin} Expert wins at {trip_ms} ms"
    slow = quantiles(waits, n=20)[-1]
    what = f"click to reply, 95th percentile, against a round trip: {which}"
    yield within(what, slow, median(trips), at_most=1.15)
    yield Line("  of which before its request leaves", duration(quantiles(delays, n=20)[-1]))
    yield within(f"requests against moves: {which}", requests, len(waits), at_most=1.1, show=str)
