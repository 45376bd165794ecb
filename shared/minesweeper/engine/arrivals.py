"""When each move reached the server, by the game's clock. No client can forge these times."""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

from minesweeper.engine import varint

# Fine enough to show a rhythm, and coarse enough that a gap of up to 2.5 s takes one byte.
TICK_MS = 20


class Arrivals(NamedTuple):
    """One number a move: the ticks since the move before."""

    packed: bytes = b""
    last_tick: int = 0

    def add(self, elapsed_ms: int) -> Arrivals:
        # Rounded up, so that no move seems to have come sooner than it did.
        tick = max(self.last_tick, -(-elapsed_ms // TICK_MS))
        return Arrivals(self.packed + varint.encode(tick - self.last_tick), tick)

    def times_ms(self) -> list[int]:
        return [tick * TICK_MS for tick in accumulate(varint.decode_all(self.packed))]
