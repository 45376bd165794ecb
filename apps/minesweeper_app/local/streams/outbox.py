"""The stream records that each worker has yet to handle.

A record is committed with the write that caused it and deleted once handled, so after a crash
exactly the unfinished ones are left.
"""

from __future__ import annotations

import itertools
import threading
import time
from collections.abc import Iterable, Iterator

from minesweeper.api.streams.workers import WORKERS, Worker
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import Table
from minesweeper_app.local.dynamo.store import Change, Store
from minesweeper_app.local.streams.records import Record, sequence_of, stream_record, wants


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._arrived = {worker.name: threading.Event() for worker in WORKERS}
        waiting = [int(key[0]) for worker in WORKERS for key in store.shelves[_shelf(worker)]]
        self._sequence = itertools.count(max([time.time_ns(), *waiting]) + 1)

    def entries(
        self, table: Table, old: Item | None, new: Item | None, *, expired: bool
    ) -> Iterator[Change]:
        """What to commit together with a write. The caller holds the store's lock until then."""
        for worker in WORKERS:
            if worker.source == table:
                sequence = f"{next(self._sequence):021}"
                record = stream_record(table, old, new, sequence, expired=expired)
                if wants(worker, record):
                    # The worker needs the store's lock to look, so it looks after the commit.
                    self._arrived[worker.name].set()
                    yield Change(_shelf(worker), (sequence,), record)

    def pending(self, worker: Worker) -> list[Record]:
        """Oldest first."""
        with self._store.lock:
            return list(self._store.shelves[_shelf(worker)].values())

    def done(self, worker: Worker, records: Iterable[Record]) -> None:
        self._store.commit([Change(_shelf(worker), (sequence_of(r),), None) for r in records])

    def wait(self, worker: Worker, seconds: float) -> None:
        self._arrived[worker.name].wait(seconds)
        self._arrived[worker.name].clear()

    def wake(self) -> None:
        for event in self._arrived.values():
            event.set()


def _shelf(worker: Worker) -> str:
    return f"stream:{worker.name}"
