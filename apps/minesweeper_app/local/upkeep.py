"""A running server's rounds of its database: deleting what has expired, and scrubbing the file."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.errors import LocalError

ROUND_SECONDS = 60.0
# After an erasure, rewriting a large file waits for a round without play, but no longer than this.
MOST_ROUNDS_UNSCRUBBED = 60


@contextmanager
def upkeep(aws: EmbeddedAws, clock: Callable[[], int]) -> Iterator[None]:
    stopping = threading.Event()

    def run() -> None:
        changes = None
        for number in itertools.count(1):
            # The store has logged it, and the next round tries again.
            with suppress(LocalError):
                quiet, changes = aws.store.changes == changes, None
                aws.expire(clock())
                aws.store.scrub(even_if_large=quiet or number % MOST_ROUNDS_UNSCRUBBED == 0)
                changes = aws.store.changes
            if stopping.wait(ROUND_SECONDS):
                return

    thread = threading.Thread(target=run, name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(2)
