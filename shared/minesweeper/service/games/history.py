"""Looking back: a player's games, and replays."""

from __future__ import annotations

from collections.abc import Callable, Iterator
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
# A page ends before it passes this size, which 50 Expert games do not reach. Its games are read in
# batches, so that few are read only to be left out.
MAX_PAGE_BYTES = 200_000
_BATCH = 25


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
    size = 0
    for _ in range(_MAX_INDEX_READS):
        listed = games.listed(backend.db, player_id, game_list, before, wanted)
        for stored in _load(backend, game_list, listed):
            if stored.expired(now):
                continue
            size += _bytes_of(stored)
            if len(found) == limit or (found and size > MAX_PAGE_BYTES):
                return GamePage(found, write_cursor(scope, str(found[-1].position)))
            found.append(stored)
        if len(listed) < wanted:
            return GamePage(found, None)
        before, wanted = listed[-1][0], _REFILL
    return GamePage(found, write_cursor(scope, str(before)))


def _load(
    backend: Backend, game_list: GameList, listed: list[tuple[int, str]]
) -> Iterator[StoredGame]:
    """Those of the games that are still where the index has them."""
    for start in range(0, len(listed), _BATCH):
        batch = listed[start : start + _BATCH]
        loaded = games.load_many(backend.db, list(dict.fromkeys(id_ for _, id_ in batch)))
        for position, game_id in batch:
            stored = loaded.get(game_id)
            if stored and (stored.position, stored.game_list) == (position, game_list):
                yield stored


def _bytes_of(stored: StoredGame) -> int:
    """At most what it adds to a reply, which lists a finished game's mines, plus its move log."""
    game = stored.game
    rows, cols, mines = game.setup.size
    return 1000 + rows * (cols + 3) + 8 * mines * game.finished + len(game.log.packed)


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
