"""What API Gateway's management API does: sending to an open socket by its id."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager


class OpenSockets:
    def __init__(self) -> None:
        self._senders: dict[str, Callable[[str], None]] = {}

    @contextmanager
    def registered(self, connection_id: str, send: Callable[[str], None]) -> Iterator[None]:
        """`send` is called from a worker's thread, and must not wait."""
        self._senders[connection_id] = send
        try:
            yield
        finally:
            del self._senders[connection_id]

    def send(self, connection_ids: Sequence[str], text: str) -> list[str]:
        closed = []
        for connection_id in connection_ids:
            if send := self._senders.get(connection_id):
                send(text)
            else:
                closed.append(connection_id)
        return closed

    def take_lost(self) -> Counter[str]:
        return Counter()


# Ids are random, so the servers of one process can share it.
OPEN_SOCKETS = OpenSockets()
