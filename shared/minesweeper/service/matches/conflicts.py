"""Refusals that come with the match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.service.errors import Refusal

# Every function loads this module to map its errors, and most need no store of matches.
if TYPE_CHECKING:
    from minesweeper.service.matches.current import Snapshot


class MatchConflict(Refusal):
    """Carries the match as it is, so that a client can catch up without another request."""

    def __init__(self, message: str, current: Snapshot, player_id: str) -> None:
        super().__init__(message)
        self.current = current
        self.player_id = player_id


class MatchFull(MatchConflict):
    pass


class NotStarted(MatchConflict):
    pass


class MatchOver(MatchConflict):
    pass


class MatchInProgress(MatchConflict):
    pass


class SeatVersionConflict(MatchConflict):
    def __init__(
        self, message: str, current: Snapshot, player_id: str, matched: int | None = None
    ) -> None:
        super().__init__(message, current, player_id)
        self.matched = matched
