"""Looking back: a player's games, and replays."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.errors import GameInProgress, NotFound
from minesweeper.service.games.relisting import relist_games
from minesweeper.service.ids import is_id
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import FINISHES_BELOW, GameList, StoredGame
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
# No page of finished games is in order until all are relisted, so until then pages are empty.
_MAX_RELISTED = 100


class GamePage(NamedTuple):
    games: list[StoredGame]
    cursor: str | None


class _Place(NamedTuple):
    """Where a list goes on."""

    before: int | None = None
    created_before: int | None = None
    """From a cursor of 1.0 or 1.1, whose finished games so far were those created since."""

    @staticmethod
    def read(scope: str, game_list: GameList, cursor: str) -> _Place:
        place = _Place(*map(int, read_cursor(scope, cursor, r"\d{1,18}(/\d{1,18})?").split("/")))
        if game_list is GameList.FINISHED and place.before and place.before > FINISHES_BELOW:
            return _Place(FINISHES_BELOW, place.before)
        return place

    def cursor(self, scope: str, before: int) -> str:
        rest = f"/{self.created_before}" if self.created_before else ""
        return write_cursor(scope, f"{before}{rest}")


def list_games(
    backend: Backend, player_id: str, game_list: GameList, limit: int, cursor: str | None
) -> GamePage:
    """Unfinished games by their creation and finished ones by their finish, latest first."""
    scope, now = game_list.key_for(player_id), backend.clock()
    place = _Place.read(scope, game_list, cursor) if cursor else _Place()
    before, relisted = place.before, set()
    if game_list is GameList.FINISHED and before in (None, FINISHES_BELOW):
        before = FINISHES_BELOW
        written = islice(relist_games(backend.db, player_id), _MAX_RELISTED)
        relisted = {(stored.list_position, stored.id) for stored in written}
        if len(relisted) == _MAX_RELISTED:
            return GamePage([], place.cursor(scope, before))
    found: list[StoredGame] = []
    # One more than the page, to learn whether it is the last.
    wanted = limit + 1
    size = 0
    for _ in range(_MAX_INDEX_READS):
        indexed = games.listed(backend.db, player_id, game_list, before, wanted)
        # The index may not have those that were relisted just now.
        listed = sorted(relisted.union(indexed), reverse=True)[:wanted]
        relisted.difference_update(listed)
        for stored in _load(backend, game_list, listed):
            if stored.expired(now) or stored.position >= (place.created_before or math.inf):
                continue
            size += _bytes_of(stored)
            if len(found) == limit or (found and size > MAX_PAGE_BYTES):
                return GamePage(found, place.cursor(scope, found[-1].list_position))
            found.append(stored)
        if len(listed) < wanted:
            return GamePage(found, None)
        before, wanted = listed[-1][0], _REFILL
    return GamePage(found, place.cursor(scope, listed[-1][0]))


def _load(
    backend: Backend, game_list: GameList, listed: list[tuple[int, str]]
) -> Iterator[StoredGame]:
    """Those of the games that are still where the index has them."""
    for start in range(0, len(listed), _BATCH):
        batch = listed[start : start + _BATCH]
        loaded = games.load_many(backend.db, list(dict.fromkeys(id_ for _, id_ in batch)))
        for position, game_id in batch:
            stored = loaded.get(game_id)
            if stored and (stored.list_position, stored.game_list) == (position, game_list):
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
