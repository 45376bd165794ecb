"""The stream records that each worker has yet to handle.

A record is committed with the write that caused it and deleted once handled, so after a crash
exactly the unfinished ones are left.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable

from minesweeper.api.streams.workers import SWEEP, WORKERS, Worker
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import Table
from minesweeper_app.local.dynamo.store import ERASED, META, STREAMS, Store
from minesweeper_app.local.streams.records import Record, sequence_of, stream_record, wants

# How soon a worker notices what another process, such as `minesweeper admin`, has written.
_POLL_SECONDS = 0.5


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._arrived = {worker.name: threading.Event() for worker in WORKERS}
        self._sequence = int(store.run(f"SELECT max(sk) FROM {STREAMS}")[0][0] or 0)

    def add(self, table: Table, old: Item | None, new: Item | None, *, expired: bool) -> None:
        """Call it within the write's transaction."""
        # The clock keeps two processes' records in order, since they write in turn.
        self._sequence = max(self._sequence + 1, time.time_ns())
        record = stream_record(table, old, new, f"{self._sequence:021}", expired=expired)
        for worker in WORKERS:
            if worker.source.name == table.name and wants(worker, record):
                self._store.put(STREAMS, (worker.name, sequence_of(record)), record)
                # The worker's read waits for this transaction to end.
                self._arrived[worker.name].set()

    def pending(self, worker: Worker) -> list[Record]:
        """Oldest first."""
        return list(self._store.select(STREAMS, "WHERE pk = ? ORDER BY sk", worker.name).values())

    def done(self, worker: Worker, records: Iterable[Record]) -> None:
        with self._store.transaction():
            for record in records:
                self._store.put(STREAMS, (worker.name, sequence_of(record)), None)
            if worker == SWEEP:
                self._store.put(META, ERASED, True)
        if worker == SWEEP:
            self._store.scrub()

    def wait(self, worker: Worker, seconds: float) -> None:
        self._arrived[worker.name].wait(min(seconds, _POLL_SECONDS))
        self._arrived[worker.name].clear()

    def wake(self) -> None:
        for event in self._arrived.values():
            event.set()
