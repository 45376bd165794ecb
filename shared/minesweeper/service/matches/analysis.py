"""The game of a match's seat, which may be analysed where its replay may be seen."""

from __future__ import annotations

from minesweeper.engine.game import Game
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, NotFound
from minesweeper.service.matches.history import ended_match


def game_of_seat(backend: Backend, match_id: str, seat: int) -> Game:
    stored = ended_match(backend, match_id).stored
    if stored.match.result is None:
        raise NotFound("That match was cancelled, so it has no analysis.")
    if seat >= len(stored.entrants):
        raise Invalid(("seat", f"must be from 0 to {len(stored.entrants) - 1} in this match"))
    if not stored.entrants[seat].player_id:
        raise NotFound("That seat's player has been erased.")
    return stored.match.seats[seat].game
