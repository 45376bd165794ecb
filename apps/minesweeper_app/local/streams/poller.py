"""Feeds a worker its stream records, as Lambda's event source mapping does.

One record an invocation, so that one that keeps failing holds up no other. None is given up on.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from minesweeper.api.streams.adapter import newest_of_each_item
from minesweeper.api.streams.workers import WORKERS, Worker
from minesweeper.service.backend import Backend
from minesweeper_app.local import functions
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.streams.records import Record, sequence_of

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 60.0


class Streams(Protocol):
    """`pending` and `done` raise LocalError, having logged it."""

    def pending(self, worker: Worker) -> list[Record]: ...

    def done(self, worker: Worker, records: Iterable[Record]) -> None: ...

    def wait(self, worker: Worker, seconds: float) -> None:
        """Return when there may be more, and after `seconds` at the latest."""

    def wake(self) -> None: ...


class _Retry(NamedTuple):
    at: float
    pause: float


class Poller:
    def __init__(self, worker: Worker, streams: Streams, backend: Backend) -> None:
        self._worker = worker
        self._streams = streams
        self._backend = backend
        self._invoke = functions.load(worker.name)
        self._retries: dict[str, _Retry] = {}
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.deliver_due()
            except LocalError:
                self.stopping.wait(1)
                continue
            pauses = [retry.at - time.monotonic() for retry in self._retries.values()]
            self._streams.wait(self._worker, max(min(pauses, default=_LONGEST_PAUSE), 0))

    def deliver_due(self) -> int:
        """Returns how many records were handled."""
        handled, records = 0, self._streams.pending(self._worker)
        if self._worker.pushes and len(newest := newest_of_each_item(records)) < len(records):
            kept = set(map(sequence_of, newest))
            self._streams.done(self._worker, [r for r in records if sequence_of(r) not in kept])
            records = newest
        # A retry that was left for a record no longer there would be due for ever.
        for gone in self._retries.keys() - map(sequence_of, records):
            del self._retries[gone]
        for record in records:
            if self.stopping.is_set():
                break
            sequence = sequence_of(record)
            retry = self._retries.get(sequence)
            if retry and retry.at > time.monotonic():
                continue
            if failure := self._failure(record):
                pause = min(2 * retry.pause, _LONGEST_PAUSE) if retry else _FIRST_PAUSE
                self._retries[sequence] = _Retry(time.monotonic() + pause, pause)
                log.warning("%s: %s; trying again in %g s.", self._worker.name, failure, pause)
            else:
                self._streams.done(self._worker, [record])
                self._retries.pop(sequence, None)
                handled += 1
        return handled

    def _failure(self, record: Record) -> str | None:
        try:
            reply = self._invoke({"Records": [record]}, self._backend)
        except Exception as error:
            # Not its text, which could quote an item.
            return type(error).__name__
        return "a record failed" if reply["batchItemFailures"] else None


@contextmanager
def polling(streams: Streams, backend: Backend) -> Iterator[None]:
    pollers = [Poller(worker, streams, backend) for worker in WORKERS]
    threads = [
        threading.Thread(target=poller.run, name="poller", daemon=True) for poller in pollers
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        for poller in pollers:
            poller.stopping.set()
        streams.wake()
        for thread in threads:
            # A record that is cut off is delivered again at the next start.
            thread.join(2)
