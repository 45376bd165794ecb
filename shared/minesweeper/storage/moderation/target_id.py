"""Which of a player's things a report, a ruling or an item of the queue is about."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import Difficulty


class TargetId(NamedTuple):
    """At most one field is set. With none, it is about the player."""

    game_id: str = ""
    match_id: str = ""
    rating: Difficulty | None = None

    def __bool__(self) -> bool:
        return any(self)

    @property
    def key(self) -> str:
        """For stored keys, in which a game has always stood as its bare id."""
        if self.match_id:
            return f"match_{self.match_id}"
        return f"rating_{self.rating}" if self.rating else self.game_id

    @staticmethod
    def parse(key: str) -> TargetId:
        kind, _, name = key.partition("_")
        if kind == "match":
            return TargetId(match_id=name)
        return TargetId(rating=Difficulty(name)) if kind == "rating" else TargetId(key)


THE_PLAYER = TargetId()
