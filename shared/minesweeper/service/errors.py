"""Why a request is refused. Each message is written for the person who will read it."""

from __future__ import annotations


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


def key_reused(field: str = "Idempotency-Key") -> Invalid:
    return Invalid((field, "was used before with other settings: send a new key"))
