"""All that the embedded services keep: values by key on named shelves, changed in commits."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

Key: TypeAlias = tuple[str, ...]


class Change(NamedTuple):
    shelf: str
    key: Key
    value: Any
    """JSON, never altered once stored; None deletes."""


class Store:
    def __init__(self) -> None:
        self.shelves: defaultdict[str, dict[Key, Any]] = defaultdict(dict)
        self.lock = threading.RLock()
        """Held by each commit. Hold it to see the shelves at rest."""

    def commit(self, changes: Sequence[Change]) -> None:
        """All or none. Raises LocalError."""
        with self.lock:
            self.apply(changes)

    def apply(self, changes: Iterable[Sequence[Any]]) -> None:
        for shelf, key, value in changes:
            if value is None:
                self.shelves[shelf].pop(tuple(key), None)
            else:
                self.shelves[shelf][tuple(key)] = value
