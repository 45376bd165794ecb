"""Searches for a duel, as the real `quick` answers them in the latency model.

All are at one difficulty. Each searcher asks again as the web client does, until they are paired.
Meanwhile one guest floods the queue, searching and resigning without pause on several connections.
"""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from benchmarks.model.simulation import STARTS_AT_MS, simulation
from benchmarks.report import Line
from minesweeper.engine.match import COUNTDOWN_MS
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import RateLimited
from minesweeper.service.ids import derived_id
from minesweeper.service.matches.current import read
from minesweeper.service.matches.play import leave
from minesweeper.service.matches.quick import quick
from minesweeper.storage.dynamo.client import INTERACTIVE, shared_budget
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.matches import matches, ratings
from minesweeper.storage.matches.ratings import Rating
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

LEVEL = Difficulty.BEGINNER
FLOOD_CONNECTIONS = 4


class Result(NamedTuple):
    refused: float
    """The share of the searchers' requests that got a 503."""
    unpaired: int
    twice: int
    """Searchers who were seated in more than one duel."""
    with_themselves: int
    taken_by_flooder: int
    waits: list[float]
    """Seconds from each search to its duel's countdown, shortest first."""


def add_player(backend: Backend, name: str, rating: Rating | None = None) -> str:
    player = Player(derived_id(name), name, backend.clock())
    backend.db.write(players.put_profile(player))
    if rating:
        backend.db.write(ratings.put_rating(player.id, LEVEL, Rating(), rating))
    return player.id


def measure(rate: int, seconds: float, spread: float, index_lag: float) -> Result:
    """`spread` is the standard deviation of the searchers' ratings."""
    with simulation(seed=1) as world:
        backend, replies = world.backend(INTERACTIVE), Counter[bool]()
        flooder, arrivals = add_player(backend, "flooder"), dict[str, float]()

        def search(player_id: str) -> None:
            for pause in itertools.islice(itertools.chain([2, 8], itertools.repeat(10)), 5):
                try:
                    with shared_budget():
                        stored = quick(backend, player_id, LEVEL).stored
                except Unavailable:
                    replies[False] += 1
                    world.sleep(1)
                    continue
                replies[True] += 1
                if stored.match.waiting:
                    world.sleep(pause)
                # A push would have told them.
                if read(backend, stored.id).stored.match.starts_at:
                    return

        def flood() -> None:
            while world.seconds < seconds:
                with suppress(RateLimited, Unavailable), shared_budget():
                    stored = quick(backend, flooder, LEVEL).stored
                    if not stored.match.waiting:
                        leave(backend, flooder, stored.id)

        for number in range(round(rate * seconds)):
            rating = Rating(round(random.gauss(1500, spread)), 100, 20)
            player_id = add_player(backend, str(number), rating)
            arrivals[player_id] = random.uniform(0, seconds)
            world.spawn(partial(search, player_id), after=arrivals[player_id])
        for _ in range(FLOOD_CONNECTIONS):
            world.spawn(flood)
        world.dynamodb.index_lag = index_lag
        world.run()

        duels = [it for it in matches.scan(backend.db) if it.match.starts_at]
        seated = Counter(who.player_id for it in duels for who in it.entrants)
        waits = [
            ((it.match.starts_at or 0) - COUNTDOWN_MS - STARTS_AT_MS) / 1000
            - arrivals[who.player_id]
            for it in duels
            for who in it.entrants
            if who.player_id != flooder
        ]
        return Result(
            replies[False] / replies.total(),
            sum(not seated[player_id] for player_id in arrivals),
            sum(seated[player_id] > 1 for player_id in arrivals),
            sum(it.entrants[0].player_id == it.entrants[1].player_id for it in duels),
            seated[flooder],
            sorted(waits),
        )


def run() -> Iterator[Line]:
    for ratings_are, spread in [("all equal", 0), ("1500 ± 200", 200)]:
        for lag in (0, 0.3):
            it = measure(200, 3, spread, lag)
            median, slow = (it.waits[int(len(it.waits) * share)] for share in (0.5, 0.95))
            yield Line(
                f"200 searches a second, ratings {ratings_are}, index {lag:g} s behind",
                f"{it.refused:.2%} refused, {it.twice} twice, {it.with_themselves} with themselves",
                result=(
                    f"wait {median:.2f} s (95%: {slow:.2f} s); {it.unpaired} unpaired; "
                    f"the flooder took {it.taken_by_flooder}"
                ),
                target="under 1%, 0, 0",
                # An odd one out has nobody left to meet.
                met=it.refused < 0.01 and it.unpaired <= 1 and not it.twice + it.with_themselves,
            )
