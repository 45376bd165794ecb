"""Taking turns by caller. Here all requests share one core, which the busiest would otherwise get.

A caller is a token, or else a network. The token is not checked: forging many gains no more than
making guests does, and the network's limit covers both.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from minesweeper.service.callers import Caller


class Limit(NamedTuple):
    running: int
    pending: int
    """Those that run and those that wait."""


class Limits(NamedTuple):
    caller: Limit
    network: Limit
    running: int
    rest: int
    """A caller with a long queue rests after each request, for this multiple of its time."""


# Enough in all that requests do not queue behind others that wait on a slow endpoint.
ORDINARY = Limits(caller=Limit(2, 100), network=Limit(16, 400), running=100, rest=4)
# Each can hold 25 MB, and encoding a large reply keeps the GIL from every move meanwhile.
COSTLY = Limits(caller=Limit(1, 20), network=Limit(2, 80), running=4, rest=14)

_LONG_QUEUE = 5
_LONGEST_REST_SECONDS = 5.0


class _Queue:
    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        self.pending = 0
        self.turns = asyncio.Semaphore(limit.running)

    def end_turn(self) -> None:
        self.turns.release()


class Turns:
    """Requests that wait hold no thread."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._turns = asyncio.Semaphore(limits.running)
        self._callers: WeakValueDictionary[Caller, _Queue] = WeakValueDictionary()
        self._networks: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    def has_room_for(self, caller: Caller) -> bool:
        return all(queue.pending < queue.limit.pending for queue in self._queues(caller))

    @asynccontextmanager
    async def turn(self, caller: Caller) -> AsyncIterator[None]:
        own, network = self._queues(caller)
        # Sockets wait even beyond their caller's limit, and must not crowd out its neighbours.
        within_limit = own.pending < own.limit.pending
        own.pending += 1
        network.pending += within_limit
        try:
            await own.turns.acquire()
            seconds = 0.0
            try:
                async with network.turns, self._turns:
                    began = time.monotonic()
                    yield
                    seconds = time.monotonic() - began
            finally:
                if own.pending >= _LONG_QUEUE:
                    rest = min(seconds * self._limits.rest, _LONGEST_REST_SECONDS)
                    # The timer also keeps the queue from being forgotten.
                    asyncio.get_running_loop().call_later(rest, own.end_turn)
                else:
                    own.end_turn()
        finally:
            own.pending -= 1
            network.pending -= within_limit

    def _queues(self, caller: Caller) -> tuple[_Queue, _Queue]:
        return (
            self._callers.setdefault(caller, _Queue(self._limits.caller)),
            self._networks.setdefault(caller.network, _Queue(self._limits.network)),
        )
