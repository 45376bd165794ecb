"""Starting a game."""

from __future__ import annotations

from minesweeper.engine.game import Game
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import RateLimited, key_reused, player_erased
from minesweeper.service.games.game_request import GameRequest, build_game
from minesweeper.service.ids import derived_id, new_id
from minesweeper.service.players.own_ids import load_with_id_secret, own_id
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

    def as_asked(found: StoredGame) -> StoredGame:
        asked = _settings(difficulty, wanted.practice, game)
        if _settings(found.difficulty, found.practice, found.game) != asked:
            raise key_reused()
        return found

    game_id = new_id()
    if idempotency_key:
        owner = load_with_id_secret(backend, player_id)
        game_id = own_id(owner, "game", idempotency_key)
        # A game from before the player had a secret is stored under a plain hash.
        older = [derived_id(f"{player_id}|{idempotency_key}")] if owner.id_secret_added_at else []
        for known_id in (game_id, *older):
            if (earlier := games.load(db, known_id)) and not earlier.expired(now):
                return as_asked(earlier)

    player, count = count_new_game(db, player_id, now)
    position = now * POSITIONS_PER_MS + count
    moderation = Moderation(banned=player.banned, trusted=player.trusted)
    stored = StoredGame(
        game_id, player_id, position, difficulty, wanted.practice, game, now, moderation=moderation
    )
    return as_asked(db.retry_on_conflict(lambda: _store(backend, stored)))


def _settings(difficulty: Difficulty, practice: bool, game: Game) -> tuple[object, ...]:
    """All that a request chooses. The board is its choice only in practice."""
    size, mode, seed, _ = game.setup
    board = (game.board.mines if seed is None else seed) if practice else None
    return difficulty, size, mode, board, game.copied_moves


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
