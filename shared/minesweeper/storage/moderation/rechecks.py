"""Work that a ruling on a player leaves to do. Each change to it is a stream record."""

from __future__ import annotations

from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, number, read_number, text
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.errors import ConditionFailed

RECHECK = Format("recheck", 1)
PREFIX = "recheck#"
# The stream's filter looks for this attribute.
_TASK = "j"
_RULING = "r"
_POSITION = "c"


class Task(StrEnum):
    GAMES = "games"
    DUELS = "duels"
    NAME = "name"


class Recheck(NamedTuple):
    player_id: str
    task: Task
    ruling_number: int
    position: int = 0
    """The games or duels from here on are done; 0 before the first pass."""


def load(db: Database, player_id: str, task: Task) -> Recheck | None:
    item = db.get(PLAYERS, key(player_id, PREFIX + task))
    return recheck_of(item) if item else None


def recheck_of(item: Item) -> Recheck:
    task = Task(RECHECK.check(item)[_TASK]["S"])
    return Recheck(item["pk"]["S"], task, read_number(item, _RULING), read_number(item, _POSITION))


def put_recheck(recheck: Recheck) -> Write:
    return Write("Put", PLAYERS, _item(recheck))


def advance(db: Database, recheck: Recheck, position: int | None) -> None:
    """None ends it. If a later ruling has started it afresh, it stays as that left it."""
    unchanged = f"{_RULING} = :r AND {_POSITION} = :c"
    values = {":r": number(recheck.ruling_number), ":c": number(recheck.position)}
    if position is None:
        target = key(recheck.player_id, PREFIX + recheck.task)
        write = Write("Delete", PLAYERS, target, unchanged, values)
    else:
        write = Write("Put", PLAYERS, _item(recheck._replace(position=position)), unchanged, values)
    with suppress(ConditionFailed):
        db.write(write)


def _item(recheck: Recheck) -> Item:
    return {
        **RECHECK.attribute,
        **key(recheck.player_id, PREFIX + recheck.task),
        _TASK: text(recheck.task.value),
        _RULING: number(recheck.ruling_number),
        _POSITION: number(recheck.position),
    }
