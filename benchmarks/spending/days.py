"""The simulated days. Each takes a seed, and returns its site."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from benchmarks.spending.site import DAY, HTTP, POOL, SOCKET, Load, Site
from minesweeper.api.routes import ROUTES, SOCKET_ROUTES
from minesweeper.storage.dynamo.schema import TABLES

FLOOD = 10_000
MOVES = "POST /v1/games/{id}/moves"
LARGE_MOVES = [Load(HTTP, MOVES, FLOOD, ms=200, kilobytes=12, reads=100, writes=400)]
FLOODS = {
    "moves on the largest games": LARGE_MOVES,
    "the leaderboard": [
        Load(HTTP, "GET /v1/leaderboards/{difficulty}", FLOOD, 30, 8, "scores", True, reads=180)
    ],
    "lists of games": [Load(HTTP, "GET /v1/games", FLOOD, 60, 32, reads=2000)],
    "new guests": [Load(HTTP, "POST /v1/players", FLOOD, table="players", reads=2, writes=5)],
    "slow analyses": [Load(HTTP, "GET /v1/games/{id}/analysis", FLOOD, ms=10_000, reads=10)],
    "the largest replays": [Load(HTTP, "GET /v1/games/{id}/replay", FLOOD, 2000, 6144, reads=100)],
    "idle sockets": [Load(SOCKET, "$connect", FLOOD)],
    "oversized messages": [Load(SOCKET, key, FLOOD, 2, 128) for key in ("$default", "moves")],
    "pushes to a crowd": [
        Load(SOCKET, "match_moves", FLOOD, table="matches", writes=4, pushes=125, worker_ms=500)
    ],
}
SIGN_UPS = [Load(POOL, "", FLOOD)]
EVERYTHING = [
    *(
        Load(HTTP, r.key, FLOOD, 10_000, 6144 if r.costly and r.method == "GET" else 32)
        for r in ROUTES
    ),
    *(Load(SOCKET, key, FLOOD, 10_000, 128) for key in SOCKET_ROUTES),
    *(
        Load(HTTP, MOVES, 1, 0, 0, table.name, on_index, reads=1e5, writes=1e5)
        for table in TABLES
        for on_index in (False, True)
    ),
    *FLOODS["pushes to a crowd"],
    *SIGN_UPS,
]


def expert_games(seed: int) -> Site:
    """10,000 wins of 208 moves, with an evening peak of five times the mean."""
    site = Site(seed)
    weights = [0.3 + 4.7 * math.exp(-(((minute - 1200) / 121) ** 2)) for minute in range(DAY)]
    each = 10_000 / 60 / sum(weights)
    for weight in weights:
        games = each * weight * site.aws.random.uniform(0.8, 1.2)
        site.run(
            1,
            [
                Load(HTTP, MOVES, 208.5 * games, reads=1, writes=1.25),
                Load(HTTP, "POST /v1/games", games, table="scores", writes=40, worker_ms=300),
                Load(HTTP, "GET /v1/leaderboards/{difficulty}/me", 3 * games, reads=12),
                Load(HTTP, "GET /v1/leaderboards/{difficulty}", games, reads=55),
                Load(HTTP, "GET /v1/games/{id}/analysis", games, ms=500, kilobytes=30),
            ],
        )
    return site


def flood(loads: list[Load], seed: int) -> Site:
    site = Site(seed)
    site.run_until_closed(loads)
    site.run(10, loads)
    return site


def sign_ups(seed: int) -> Site:
    site = Site(seed)
    site.run(DAY, SIGN_UPS)
    return site


def _just_under_the_limit(site: Site) -> None:
    while sum(site.bills.values()) < 0.97 * site.settings.daily_limit:
        site.run(1, FLOODS["the largest replays"])
    site.run(5)


def worst(seed: int) -> Site:
    site = Site(seed)
    site.aws.delays = [3]
    _just_under_the_limit(site)
    # Sign-ups are counted at once, so they would only close it sooner.
    site.run(10, [load for load in EVERYTHING if load.api != POOL])
    site.run(DAY - site.aws.minute % DAY, SIGN_UPS)
    return site


def over_midnight(seed: int) -> Site:
    site = Site(seed, hour=23.5)
    site.run(60, EVERYTHING)
    return site


def deploy_while_closed(seed: int) -> Site:
    site = Site(seed)
    site.run(20, EVERYTHING)
    site.deploy(read_throttle=30)
    site.run(10, EVERYTHING)
    return site


def failing_guard(seed: int) -> Site:
    """One run in three is throttled by Lambda, and one call in a hundred fails."""
    site = Site(seed)
    chance = site.aws.random.random
    site.guard_runs = lambda: chance() > 1 / 3
    site.aws.fails = lambda operation, request: operation != "update_item" and chance() < 0.01
    site.run(30, EVERYTHING)
    return site


DAYS: dict[str, Callable[[int], Site]] = {
    "10,000 Expert games": expert_games,
    **{f"a flood of {name}": partial(flood, loads) for name, loads in FLOODS.items()},
    "a flood of sign-ups": sign_ups,
    "just under the limit, then every flood at once": worst,
    "every flood, over midnight": over_midnight,
    "every flood, and a deploy while closed": deploy_while_closed,
    "every flood, and a guard that often fails": failing_guard,
}
