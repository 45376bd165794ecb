"""Starting a game."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.errors import RateLimited, player_erased
from minesweeper.service.games.game_request import GameRequest, build_game
from minesweeper.service.ids import derived_id, new_id
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from minesweeper.storage.games.games import GameChanged
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, Moderation, StoredGame
from minesweeper.storage.players.players import Player, PlayerGone
from minesweeper.storage.players.rate_limits import RateLimit, RateLimitExceeded, count_for_player

GAMES_PER_PLAYER = RateLimit(uses=120, window_ms=60 * 1000)


def start(
    backend: Backend, player_id: str, wanted: GameRequest, idempotency_key: str | None = None
) -> StoredGame:
    db, now = backend.db, backend.clock()
    difficulty, game = build_game(wanted, backend.new_seed())

    game_id = derived_id(f"{player_id}|{idempotency_key}") if idempotency_key else new_id()
    earlier = games.load(db, game_id) if idempotency_key else None
    if earlier and not earlier.expired(now):
        load_caller(backend, player_id)
        return earlier

    player, count = count_new_game(db, player_id, now)
    position = now * POSITIONS_PER_MS + count
    moderation = Moderation(banned=player.banned, trusted=player.trusted)
    stored = StoredGame(
        game_id, player_id, position, difficulty, wanted.practice, game, now, moderation=moderation
    )
    return db.retry_on_conflict(lambda: _store(backend, stored))


def _store(backend: Backend, stored: StoredGame) -> StoredGame:
    try:
        games.create(backend.db, stored)
        return stored
    except GameChanged as changed:
        # This very write sent twice, a concurrent one with the same key, or an expired game.
        if changed.current is None:
            raise
        if not changed.current.expired(stored.created_at):
            return changed.current
        games.replace(backend.db, changed.current, stored)
        return stored


def count_new_game(db: Database, player_id: str, now: int) -> tuple[Player, int]:
    """For a game or a match. Returns the player, and which use of their limit this is."""
    try:
        return count_for_player(db, player_id, GAMES_PER_PLAYER, now)
    except PlayerGone:
        raise player_erased() from None
    except RateLimitExceeded as exceeded:
        message = f"A player may start {GAMES_PER_PLAYER.uses} games a minute."
        raise RateLimited(message, exceeded.wait_ms) from None
