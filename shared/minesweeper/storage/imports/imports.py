"""Adding an imported game, together with the count of its player's imports."""

from __future__ import annotations

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, key, number, read_number
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

IMPORT_COUNT = Format("import count", 1)
_SORT_KEY = "imports"
_COUNT = "n"


def count(db: Database, player_id: str) -> int:
    item = db.get(PLAYERS, key(player_id, _SORT_KEY)) or {}
    return read_number(IMPORT_COUNT.check(item), _COUNT)


def add(db: Database, player: Player, stored: StoredGame, count_before: int) -> None:
    """Raises ConditionFailed if the game is there, or the player or the count has changed."""
    item = IMPORT_COUNT.attribute | key(player.id, _SORT_KEY) | {_COUNT: number(count_before + 1)}
    unchanged = f"attribute_not_exists(pk) OR {_COUNT} = :n"
    counted = Write("Put", PLAYERS, item, unchanged, {":n": number(count_before)})
    db.transact([games.put_new(stored), counted, players.check_unchanged(player)])


def discard_count(db: Database, player_id: str) -> None:
    db.delete_many(PLAYERS, [key(player_id, _SORT_KEY)])
