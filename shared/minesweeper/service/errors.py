"""Why a request is refused. Each message is written for the person who will read it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.storage.games.stored_game import StoredGame

if TYPE_CHECKING:
    from minesweeper.service.matches.current import Snapshot


class Refusal(Exception):
    """The request changed nothing."""


class Invalid(Refusal):
    def __init__(self, *errors: tuple[str, str]) -> None:
        """Each error is a field and what is wrong with it."""
        super().__init__("; ".join(f"{field} {message}" for field, message in errors))
        self.errors = errors


class Unauthorized(Refusal):
    pass


class Forbidden(Refusal):
    pass


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """Carries the game as it is, so that a client can catch up without another request."""

    def __init__(self, message: str, current: StoredGame, now: int) -> None:
        super().__init__(message)
        self.current = current
        self.now = now


class VersionConflict(Conflict):
    pass


class GameOver(Conflict):
    pass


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
    pass


class GameInProgress(Refusal):
    pass


class MoveLimit(Refusal):
    pass


class NoBoardFound(Refusal):
    pass


class AlreadyLinked(Refusal):
    pass


class RulingConflict(Refusal):
    pass


class AlreadyPlayed(Refusal):
    pass


class RateLimited(Refusal):
    def __init__(self, message: str, wait_ms: int) -> None:
        super().__init__(message)
        self.wait_ms = wait_ms


def player_erased() -> Unauthorized:
    return Unauthorized("This player has been erased.")
