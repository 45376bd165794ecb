"""New entries a second on one leaderboard, as the real `record` makes them in the latency model.

Each is a new player's Beginner win, the dearest case: it enters the all-time, weekly and daily
leaderboards, and all such times share two nodes. The leaderboards begin empty, with one shard.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.model.simulation import simulation
from benchmarks.report import Line
from minesweeper.api.streams.workers import RECORD
from minesweeper.service.ids import derived_id
from minesweeper.service.scores.record_game import record
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.scores import rank_nodes, rank_tree
from tests.support.games.stored_wins import ALL_TIME, ranks_by_sorting, store_win

TARGET = 500
# At 20 moves a win, the target takes 10,000 writes a second: ten partitions, each with its shard.
STREAM_SHARDS = 10
WRITERS = STREAM_SHARDS * RECORD.parallel_batches


class Result(NamedTuple):
    rate: float
    """Over the last half of the entries, up to when the first writer runs out of work."""
    seconds: float
    given_up: int
    """Calls of `record` that ran out of attempts, which Lambda then makes again."""
    shards: int
    exact: bool
    busiest_partition: float
    """Write units a second on one partition key of the counters, while the rate is measured."""


def measure(writers: int, entries: int) -> Result:
    with simulation(seed=1) as world:
        backend = world.backend(BACKGROUND)
        ids = [derived_id(str(number)) for number in range(entries)]
        times = {id_: round(random.lognormvariate(10, 0.6)) for id_ in ids}
        waiting = [(id_, store_win(backend, id_, time_ms)) for id_, time_ms in times.items()]
        recorded_at, given_up = [], []

        def write() -> None:
            while waiting:
                win = waiting.pop()
                try:
                    record(backend, *win)
                except Unavailable:
                    given_up.append(win)
                    waiting.append(win)
                    continue
                recorded_at.append(world.seconds)
                if len(recorded_at) == entries // 2:
                    world.dynamodb.writes.clear()

        for _ in range(writers):
            world.spawn(write)
        world.run()

        steady = recorded_at[entries // 2 : entries - writers]
        seconds = steady[-1] - steady[0]
        units: Counter[str] = Counter()
        for address, count in world.dynamodb.writes.items():
            if address.partition.startswith("rank#"):
                units[address.partition] += 2 * count
        ranks = rank_tree.read(backend.db, ALL_TIME, times.values())
        return Result(
            (len(steady) - 1) / seconds,
            world.seconds,
            len(given_up),
            rank_nodes.load_roots(backend.db, [ALL_TIME])[ALL_TIME].shards,
            ranks == ranks_by_sorting(times.values()),
            max(units.values()) / seconds,
        )


def run() -> Iterator[Line]:
    with patch.object(rank_tree, "MIN_ENTRIES_TO_SHARD", float("inf")):
        unsharded = measure(16, 200).rate
    for writers, entries in ((1, 100), (10, 800), (WRITERS, 4000)):
        result, is_goal = measure(writers, entries), writers == WRITERS
        yield Line(
            f"new entries a second with {writers} writing, beside 16 on one shard",
            f"{result.rate:.0f} (shards added: {result.shards})",
            f"{unsharded:.0f}",
            f"{result.rate / unsharded:.1f}x",
            f"at least {TARGET}" if is_goal else "",
            result.rate >= TARGET if is_goal else None,
        )
        verdict = "equal" if result.exact else "DIFFERENT"
        yield Line(f"its {entries:,} ranks", verdict, "a sorted list", "", "equal", result.exact)
    yield Line("time for them all, from one empty shard", f"{result.seconds:.1f} s")
    yield Line("records that Lambda had to deliver again meanwhile", f"{result.given_up}")
    what = "write units a second on the counters' busiest partition key"
    units = result.busiest_partition
    yield Line(what, f"{units:.0f}", "", "", "at most 1,000", units <= 1000)
