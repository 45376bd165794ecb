"""The store of matches. A move updates its own seat; all other writes replace the whole item."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Item, number, text
from minesweeper.storage.dynamo.schema import MATCHES
from minesweeper.storage.errors import Damaged
from minesweeper.storage.matches.stored_match import (
    ENDED_AT,
    ENDED_SEATS,
    NAME,
    PLAYER,
    POSITION,
    REVISION,
    SORT_KEY,
    VERSION,
    StoredMatch,
    ending_attributes,
    from_item,
    match_key,
    seat_attributes,
    to_item,
)


def load(db: Database, match_id: str) -> StoredMatch | None:
    item = db.get(MATCHES, match_key(match_id))
    return from_item(item) if item else None


def load_many(db: Database, match_ids: Sequence[str]) -> dict[str, StoredMatch]:
    """A damaged match is left out, so that it cannot hide the rest."""
    items = db.get_many(MATCHES, [match_key(id_) for id_ in dict.fromkeys(match_ids)])
    return {stored.id: stored for stored in _undamaged(items)}


def scan(db: Database) -> Iterator[StoredMatch]:
    return _undamaged(item for item in db.scan(MATCHES) if item["sk"]["S"] == SORT_KEY)


def put_new(stored: StoredMatch) -> Write:
    return Write("Put", MATCHES, to_item(stored), "attribute_not_exists(pk)")


def put_revised(before: StoredMatch, after: StoredMatch) -> tuple[StoredMatch, Write]:
    """`after` with the next revision, and its write, on condition that nothing has changed."""
    after = after._replace(revision=before.revision + 1)
    values = {":r": number(before.revision), ":c": number(before.position)}
    condition = f"{REVISION} = :r AND {POSITION} = :c"
    return after, Write("Put", MATCHES, to_item(after), condition, values)


def replace(db: Database, before: StoredMatch, after: StoredMatch) -> StoredMatch:
    after, write = put_revised(before, after)
    db.write(write)
    return after


def save_seat(db: Database, before: StoredMatch, after: StoredMatch, index: int) -> StoredMatch:
    """Returns the match as it now is, with what the other players have done meanwhile.

    Their moves cannot fail the condition. Only where this seat ends must no other have ended since
    the read, because the result depends on who is left.
    """
    changed = seat_attributes(after, index)
    condition = f"{VERSION}{index} = :version AND attribute_not_exists({ENDED_AT})"
    values = {":version": number(before.entrants[index].version), ":one": number(1)}
    if after.match.seats[index].ended:
        changed |= ending_attributes(after.match)
        condition += f" AND {ENDED_SEATS} = :ended"
        values[":ended"] = number(before.match.ended_seats)
    values |= {f":{name}": value for name, value in changed.items()}
    change = f"SET {', '.join([f'{name} = :{name}' for name in changed])} ADD {REVISION} :one"
    write = Write("Update", MATCHES, match_key(before.id), condition, values, change)
    return from_item(db.write(write))


def rename(db: Database, stored: StoredMatch, index: int, name: str) -> None:
    _change_entrant(db, stored, index, f"SET {NAME}{index} = :name", {":name": text(name)})


def anonymize(db: Database, stored: StoredMatch, index: int) -> None:
    _change_entrant(db, stored, index, f"REMOVE {PLAYER}{index}, {NAME}{index}", {})


def _change_entrant(
    db: Database, stored: StoredMatch, index: int, change: str, values: Item
) -> None:
    """Not conditional on the revision, which the moves of a busy match keep changing."""
    values |= {":player": text(stored.entrants[index].player_id), ":one": number(1)}
    condition, change = f"{PLAYER}{index} = :player", f"{change} ADD {REVISION} :one"
    db.write(Write("Update", MATCHES, match_key(stored.id), condition, values, change))


def _undamaged(items: Iterable[Item]) -> Iterator[StoredMatch]:
    for item in items:
        try:
            yield from_item(item)
        except Damaged as error:
            logging.getLogger(__name__).error("%s", error)
