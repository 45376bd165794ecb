"""Giving a player a puzzle."""

from __future__ import annotations

from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.puzzles.making import make_puzzle, theme_for
from minesweeper.engine.puzzles.puzzle import Puzzle, Theme
from minesweeper.service.backend import Backend
from minesweeper.service.errors import NoBoardFound, RateLimited
from minesweeper.service.ids import new_id
from minesweeper.service.players.lookup import load_caller
from minesweeper.service.puzzles.mistakes import next_mistake
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.players import players
from minesweeper.storage.players.rate_limits import RateLimit, RateLimitExceeded, put_count
from minesweeper.storage.puzzles import progress, puzzles
from minesweeper.storage.puzzles.puzzles import StoredPuzzle

PUZZLES_PER_PLAYER = RateLimit(uses=60, window_ms=60 * 1000)


def start_puzzle(backend: Backend, player_id: str, theme: Theme | None) -> StoredPuzzle:
    db, now = backend.db, backend.clock()
    # A player who is over the limit is refused before the work.
    _put_count(backend, player_id, now)
    if theme is Theme.MY_MISTAKES:
        stored = StoredPuzzle(new_id(), player_id, now, *next_mistake(backend, player_id))
    else:
        stored = StoredPuzzle(new_id(), player_id, now, _make(backend, player_id, theme))

    def attempt() -> None:
        not_erased = players.check_unchanged(load_caller(backend, player_id))
        db.transact([not_erased, _put_count(backend, player_id, now), puzzles.put_puzzle(stored)])

    db.retry_on_conflict(attempt)
    return stored


def _make(backend: Backend, player_id: str, theme: Theme | None) -> Puzzle:
    seed = backend.new_seed()
    try:
        theme = theme or theme_for(progress.load(backend.db, player_id).rating, seed)
        return make_puzzle(theme, seed)
    except DealFailed:
        raise NoBoardFound("No puzzle was found this time. Try again.") from None


def _put_count(backend: Backend, player_id: str, now: int) -> Write:
    try:
        return put_count(backend.db, player_id, puzzles.COUNTER, PUZZLES_PER_PLAYER, now)
    except RateLimitExceeded as exceeded:
        message = f"A player may take {PUZZLES_PER_PLAYER.uses} puzzles a minute."
        raise RateLimited(message, exceeded.wait_ms) from None
