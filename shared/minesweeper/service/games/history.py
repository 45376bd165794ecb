"""Looking back: a player's games, and replays."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.errors import GameInProgress, NotFound
from minesweeper.service.ids import is_id
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import GameList, StoredGame
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

# The index also lists expired games that the TTL has yet to delete. After this many reads a page
# is sent short, with a cursor, so that a heap of them cannot time the request out.
_MAX_INDEX_READS = 8
_REFILL = 100


class GamePage(NamedTuple):
    games: list[StoredGame]
    cursor: str | None


def list_games(
    backend: Backend, player_id: str, game_list: GameList, limit: int, cursor: str | None
) -> GamePage:
    scope, now = game_list.key_for(player_id), backend.clock()
    before = int(read_cursor(scope, cursor, r"\d{1,18}")) if cursor else None
    found: list[StoredGame] = []
    # One more than the page, to learn whether it is the last.
    wanted = limit + 1
    for _ in range(_MAX_INDEX_READS):
        listed = games.listed(backend.db, player_id, game_list, before, wanted)
        loaded = games.load_many(backend.db, list(dict.fromkeys(id_ for _, id_ in listed)))
        for position, game_id in listed:
            stored = loaded.get(game_id)
            as_listed = stored and (stored.position, stored.game_list) == (position, game_list)
            if stored and as_listed and not stored.expired(now):
                found.append(stored)
        if len(found) > limit:
            return GamePage(found[:limit], write_cursor(scope, str(found[limit - 1].position)))
        if len(listed) < wanted:
            return GamePage(found, None)
        before, wanted = listed[-1][0], _REFILL
    return GamePage(found, write_cursor(scope, str(before)))


def replay(backend: Backend, caller: Callable[[], str], game_id: str) -> tuple[StoredGame, Player]:
    """`caller` gives the asking player's id, and is left alone where the replay is public."""
    hidden = NotFound("There is no such replay. Only ranked wins and shared games are public.")
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    is_public = stored and stored.game.finished and (stored.shared or not unranked_reasons(stored))
    caller_id = "" if is_public else caller()
    if stored is None or stored.expired(backend.clock()):
        raise hidden
    if not is_public and stored.player_id != caller_id:
        raise hidden
    if (player := players.load(backend.db, stored.player_id)) is None:
        raise hidden
    if not stored.game.finished:
        raise GameInProgress("A game has no replay until it has ended.")
    return stored, player
