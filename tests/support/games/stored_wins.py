"""Beginner wins put straight into storage, for when thousands are needed, and their true ranks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.service.backend import Backend
from minesweeper.service.ids import derived_id
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, StoredGame
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import Period
from minesweeper.storage.scores.rank_tree import Place, Ranks

ALL_TIME = Leaderboard(Difficulty.BEGINNER, Mode.CLASSIC, Period.ALL, 0)


@cache
def _one_click_from_a_win() -> Game:
    """Mines wall in the top left cell, and all else is open."""
    size = PRESETS[Difficulty.BEGINNER]
    top = [".", "*" * (size.mines - size.cols + 1)]
    rows = [top[0].ljust(size.cols, "*"), top[1], *[""] * (size.rows - 2)]
    game = Game.from_layout([row.ljust(size.cols, ".") for row in rows])
    return game.play(Move(Action.REVEAL, size.rows - 1, 0), 0)


def store_win(backend: Backend, player_id: str, time_ms: int) -> str:
    """A won game that is not yet recorded, and its player if new. Returns the game's id."""
    db, now = backend.db, backend.clock()
    if players.load_even_if_erased(db, player_id) is None:
        db.write(players.put_profile(Player(player_id, "Player", now)))
    game = _one_click_from_a_win().play(Move(Action.REVEAL, 0, 0), time_ms)
    game_id, position = derived_id(f"{player_id} {time_ms}"), now * POSITIONS_PER_MS
    games.create(
        db, StoredGame(game_id, player_id, position, ALL_TIME.difficulty, False, game, now)
    )
    return game_id


def ranks_by_sorting(scores: Iterable[int]) -> Ranks:
    ordered = sorted(scores)
    places = {}
    for score in ordered:
        better = bisect_left(ordered, score)
        places[score] = Place(better, bisect_right(ordered, score) - better)
    return Ranks(len(ordered), places)
