"""Why a request is refused. Each message is written for the person who will read it."""

from __future__ import annotations

from minesweeper.storage.games.stored_game import StoredGame


class Refusal(Exception):
    """The request changed nothing."""


class Invalid(Refusal):
    def __init__(self, *errors: tuple[str, str]) -> None:
        """Each error is a field and what is wrong with it."""
        super().__init__("; ".join(f"{field} {message}" for field, message in errors))
        self.errors = errors


class Unauthorized(Refusal):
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


class GameInProgress(Refusal):
    pass


class MoveLimit(Refusal):
    pass


class NoBoardFound(Refusal):
    pass


class AlreadyLinked(Refusal):
    pass


class RateLimited(Refusal):
    def __init__(self, message: str, wait_ms: int) -> None:
        super().__init__(message)
        self.wait_ms = wait_ms


def player_erased() -> Unauthorized:
    return Unauthorized("This player has been erased.")
