"""Rulings. Each is stored on a game or a player first, and the leaderboards follow."""

from __future__ import annotations

from contextlib import suppress

from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound
from minesweeper.service.ids import is_id
from minesweeper.service.scores.eligibility import awaits_ruling
from minesweeper.service.scores.record_game import record
from minesweeper.service.scores.repair_player import repair_scores
from minesweeper.storage.errors import Damaged
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import GameList, Ruling, StoredGame
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player, PlayerGone
from minesweeper.storage.scores import outcomes


def flagged_wins(backend: Backend, limit: int) -> list[tuple[StoredGame, str]]:
    """Wins that await a ruling, newest first, each with its player's name."""
    game_ids = outcomes.flagged_game_ids(backend.db, limit)
    loaded = games.load_many(backend.db, game_ids)
    wins = [loaded[id_] for id_ in game_ids if id_ in loaded and awaits_ruling(loaded[id_])]
    names = players.names(backend.db, {win.player_id for win in wins})
    return [(win, names[win.player_id]) for win in wins if win.player_id in names]


def find_win(backend: Backend, game_id: str) -> StoredGame:
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    if stored is None:
        raise NotFound(f"There is no game {game_id!a}.")
    if stored.game.status is not Status.WON:
        raise NotFound(f"Game {game_id} is not a win: its status is {stored.game.status}.")
    return stored


def rule_on(backend: Backend, game_id: str, ruling: Ruling) -> StoredGame:
    def attempt() -> StoredGame:
        stored = find_win(backend, game_id)
        if stored.moderation.ruling is ruling:
            return stored
        return games.moderate(backend.db, stored, stored.moderation._replace(ruling=ruling))

    stored = backend.db.retry_on_conflict(attempt)
    # The stream would do this too, but an operator should see the result at once.
    record(backend, stored.player_id, game_id)
    return find_win(backend, game_id)


def set_banned(backend: Backend, player_id: str, banned: bool) -> Player:
    """Safe to run again if it is cut short."""
    try:
        if not is_id(player_id):
            raise PlayerGone
        player = players.set_banned(backend.db, player_id, banned)
    except PlayerGone:
        raise NotFound(f"There is no player {player_id!a}.") from None
    # The leaderboards change first: marking each game takes long for a player with thousands.
    repair_scores(backend, player_id)
    # Fastest first, so that an unban changes each leaderboard only once.
    counted = sorted(outcomes.load_all(backend.db, player_id), key=lambda o: o.as_best)
    game_ids = [outcome.game_id for outcome in counted]
    game_ids += [game_id for _, game_id in games.listed(backend.db, player_id, GameList.FINISHED)]
    for game_id in dict.fromkeys(game_ids):
        # A damaged game is `rebuild`'s to report, and cannot rank while its player is banned.
        with suppress(Damaged):
            record(backend, player_id, game_id)
    return player
