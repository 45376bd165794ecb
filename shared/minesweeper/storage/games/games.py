"""The store of games. Each write is one call, on condition that nobody got there first."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Item, number, text
from minesweeper.storage.dynamo.schema import GAMES
from minesweeper.storage.errors import ConditionFailed, Damaged
from minesweeper.storage.games.stored_game import (
    ID,
    LIST,
    LIST_POSITION,
    REVISION,
    VERSION,
    GameList,
    Moderation,
    StoredGame,
    from_item,
    id_of,
    to_item,
)

# The position tells a game from an earlier one that had the same idempotency key, and so id.
_UNCHANGED = f"{VERSION} = :v AND {LIST_POSITION} = :c"


class GameChanged(ConditionFailed):
    """The game is not as it was read; `current` is None where it is gone."""

    def __init__(self, current: StoredGame | None) -> None:
        super().__init__()
        self.current = current


def load(db: Database, game_id: str) -> StoredGame | None:
    item = db.get(GAMES, _key(game_id))
    return from_item(item) if item else None


def load_many(db: Database, game_ids: Sequence[str]) -> dict[str, StoredGame]:
    """A damaged game is left out, so that it cannot hide the rest."""
    items = db.get_many(GAMES, [_key(game_id) for game_id in game_ids])
    return {stored.id: stored for stored in _undamaged(items, damaged=[])}


def create(db: Database, stored: StoredGame) -> None:
    _write(db, stored.id, put_new(stored))


def put_new(stored: StoredGame) -> Write:
    return Write("Put", GAMES, to_item(stored), f"attribute_not_exists({ID})")


def replace(db: Database, before: StoredGame, after: StoredGame) -> None:
    _write(db, before.id, Write("Put", GAMES, to_item(after), _UNCHANGED, _as_read(before)))


def delete(db: Database, stored: StoredGame) -> None:
    _write(db, stored.id, Write("Delete", GAMES, _key(stored.id), _UNCHANGED, _as_read(stored)))


def put_moderation(stored: StoredGame, moderation: Moderation) -> Write:
    """For a transaction: `revise`, of the moderation alone."""
    return _put_revised(stored, stored._replace(moderation=moderation))[0]


def revise(db: Database, before: StoredGame, after: StoredGame) -> StoredGame:
    """Change a finished game. Raises ConditionFailed if another change came first."""
    write, revised = _put_revised(before, after)
    db.write(write)
    return revised


def relist(db: Database, stored: StoredGame) -> None:
    """Write a finished game again as it is, which lists it by its finish."""
    # Any other change does that too, and a deleted game needs no place.
    with suppress(ConditionFailed):
        db.write(_put_finished(stored, stored))


def discard(db: Database, game_id: str) -> None:
    db.write(Write("Delete", GAMES, _key(game_id)))


def discard_many(db: Database, game_ids: Sequence[str]) -> None:
    db.delete_many(GAMES, [_key(game_id) for game_id in game_ids])


def listed(
    db: Database,
    player_id: str,
    game_list: GameList,
    before: int | None = None,
    limit: int | None = None,
) -> list[tuple[int, str]]:
    """List positions and ids, highest first. They come from an index, which may lag."""
    condition, values = f"{LIST} = :p", {":p": text(game_list.key_for(player_id))}
    if before is not None:
        condition, values = f"{condition} AND {LIST_POSITION} < :c", values | {":c": number(before)}
    items = db.query(GAMES, condition, values, on_index=True, descending=True, limit=limit)
    return [(int(item[LIST_POSITION]["N"]), id_of(item)) for item in items]


def scan(db: Database, damaged: list[str] | None = None) -> Iterator[StoredGame]:
    """Damaged games are left out, and their ids added to `damaged`."""
    return _undamaged(db.scan(GAMES), [] if damaged is None else damaged)


def _undamaged(items: Iterable[Item], damaged: list[str]) -> Iterator[StoredGame]:
    for item in items:
        try:
            yield from_item(item)
        except Damaged as error:
            logging.getLogger(__name__).error("%s", error)
            damaged.append(id_of(item))


def _put_revised(before: StoredGame, after: StoredGame) -> tuple[Write, StoredGame]:
    revision = before.moderation.revision + 1
    after = after._replace(moderation=after.moderation._replace(revision=revision))
    return _put_finished(before, after), after


def _put_finished(before: StoredGame, after: StoredGame) -> Write:
    as_read = {":r": number(before.moderation.revision)}
    return Write("Put", GAMES, to_item(after), f"{REVISION} = :r", as_read)


def _key(game_id: str) -> Item:
    return {ID: text(game_id)}


def _as_read(stored: StoredGame) -> Item:
    return {":v": number(stored.version), ":c": number(stored.list_position)}


def _write(db: Database, game_id: str, write: Write) -> None:
    try:
        db.write(write)
    except ConditionFailed as failed:
        # Not every DynamoDB-compatible endpoint sends the item with the refusal.
        raise GameChanged(from_item(failed.found) if failed.found else load(db, game_id)) from None
