"""Concurrent callers in virtual time, so that a seed gives the same result on any machine."""

from __future__ import annotations

import heapq
import itertools
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from greenlet import getcurrent, greenlet

from benchmarks.model.dynamodb import ModelDynamoDb
from minesweeper.service.backend import Backend, connect
from minesweeper.storage.dynamo.client import RetryPolicy
from minesweeper_app.local.clients import SETTINGS

STARTS_AT_MS = 1_801_234_567_891


class Simulation:
    """Callers are plain functions. One runs at a time, until it sleeps or calls DynamoDB."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.dynamodb = ModelDynamoDb(self.sleep, self.monotonic)
        self._waiting: list[tuple[float, int, greenlet]] = []
        self._order = itertools.count()
        self._scheduler = getcurrent()

    def backend(self, retry_policy: RetryPolicy) -> Backend:
        """It has tables and a clock, but no signing key."""
        real = connect(SETTINGS, lambda *_: self.dynamodb, retry_policy)
        return Backend(
            real.db,
            real.keys,
            clock=lambda: STARTS_AT_MS + round(self.seconds * 1000),
            new_seed=lambda: random.randbytes(16).hex(),
            sleep=lambda ms: self.sleep(ms / 1000),
        )

    def spawn(self, caller: Callable[[], object], after: float = 0) -> None:
        self._wake(greenlet(caller, self._scheduler), after)

    def run(self) -> None:
        """Until every caller has returned. A caller's exception is raised here."""
        while self._waiting:
            self.seconds, _, caller = heapq.heappop(self._waiting)
            caller.switch()

    def sleep(self, seconds: float) -> None:
        """Outside a caller, as when filling the tables, it takes no time."""
        if getcurrent() is not self._scheduler:
            self._wake(getcurrent(), seconds)
            self._scheduler.switch()

    def monotonic(self) -> float:
        return self.seconds

    def _wake(self, caller: greenlet, after: float) -> None:
        heapq.heappush(self._waiting, (self.seconds + after, next(self._order), caller))


@contextmanager
def simulation(seed: int) -> Iterator[Simulation]:
    """Within it the service's retries wait in virtual time, and `random` is seeded."""
    world, state = Simulation(), random.getstate()
    random.seed(seed)
    try:
        with patch("minesweeper.storage.dynamo.client.time", world):
            yield world
    finally:
        random.setstate(state)
