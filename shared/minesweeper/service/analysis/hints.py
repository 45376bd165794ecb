"""Giving a hint. It is a request like a move, so a game's version orders the two."""

from __future__ import annotations

import hashlib

from minesweeper.engine.analysis.budget import TooComplex
from minesweeper.engine.analysis.hints import Hint, hint
from minesweeper.engine.game import Game
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid
from minesweeper.service.games.play import MoveResult, repeat_or_refuse, resume, store_move
from minesweeper.storage.games.last_request import LastRequest


def take_hint(
    backend: Backend, player_id: str, game_id: str, version: int
) -> tuple[MoveResult, Hint]:
    """Returns only once the game is stored as assisted. A move that read the game before that
    fails on the version, so it cannot write the mark away."""
    before = resume(backend, player_id, game_id)
    if before.daily is not None:
        raise Invalid(("game", "is a daily challenge, which takes no hints"))
    now = max(backend.clock(), before.touched_at)
    request_hash = hashlib.blake2b(f"{version};hint".encode(), digest_size=8).digest()
    if before.version != version or before.game.finished:
        # The same position always gives the same hint, so a retry needs none stored.
        return repeat_or_refuse(before, version, request_hash, now), _hint(before.game)
    # Found first, so that a game is never unranked for a hint that cannot be given.
    found = _hint(before.game)
    request = LastRequest(request_hash, applied=0, opened=0)
    after = before._replace(
        assisted=True, touched_at=now, version=version + 1, last_request=request
    )
    return store_move(backend, before, after, request), found


def _hint(game: Game) -> Hint:
    try:
        return hint(game)
    except TooComplex:
        raise Invalid(("game", "has too many possible layouts to find a safest cell")) from None
