"""The bound on the work of an analysis. It is a count, so every machine gives the same answer."""

from __future__ import annotations

# A step is about a microsecond of work, and keeps at most about 100 bytes.
POSITION_STEPS = 500_000
GAME_STEPS = 1_500_000


class TooComplex(Exception):
    """Counting a position's layouts would take more steps than are allowed."""


class Budget:
    def __init__(self, steps: int = POSITION_STEPS) -> None:
        self._left = steps
        self.start_position()

    def start_position(self) -> None:
        """Cap the next position's share, so that one hard position leaves steps for the others."""
        self._floor = max(0, self._left - POSITION_STEPS)

    @property
    def left(self) -> int:
        return self._left

    @property
    def exhausted(self) -> bool:
        return self._left <= self._floor

    def spend(self, steps: int) -> None:
        """Call it before the work. A refusal uses up the position's share."""
        self._left -= steps
        if self._left < self._floor:
            self._left = self._floor
            raise TooComplex("the position has too many possible layouts to count")
