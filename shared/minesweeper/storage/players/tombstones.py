"""An erased player's profile stays as a tombstone, until all that they left is deleted."""

from __future__ import annotations

from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    Item,
    number,
    text,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES, GROUP, ORDER, PLAYERS
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.players.players import (
    ACCOUNT,
    CREATED_AT,
    ID_SECRET,
    ID_SECRET_ADDED_AT,
    KEPT_DEVICE,
    KNOWN_FORMAT,
    NAME,
    NOT_ERASED,
    PROFILE,
    SIGN_OUTS,
    STATUS,
    USES,
    WINDOW_START,
    ProfileFlag,
    profile_key,
)

_SWEEPS = "e"
_REMOVED = (
    *(NAME, CREATED_AT, WINDOW_START, USES, GROUP, ORDER, *ProfileFlag),
    *(SIGN_OUTS, KEPT_DEVICE, ID_SECRET, ID_SECRET_ADDED_AT),
)


def erase(db: Database, player_id: str) -> None:
    """Leave a tombstone, whose stream record starts the sweep."""
    removed = ", ".join(_REMOVED)
    change, values = f"SET {STATUS} = :s REMOVE {removed}", KNOWN_FORMAT | {":s": text("erased")}
    try:
        db.write(Write("Update", PLAYERS, profile_key(player_id), NOT_ERASED, values, change))
    except ConditionFailed as failed:
        PROFILE.check(failed.found or {})


def ask_for_another_sweep(db: Database, player_id: str) -> None:
    """Any change to the tombstone is a stream record, and so one more pass."""
    _change_tombstone(db, player_id, f"attribute_exists({STATUS})", f"ADD {_SWEEPS} :v", number(1))


def expire_tombstone(db: Database, player_id: str, at: int) -> None:
    condition = f"attribute_exists({STATUS}) AND attribute_not_exists({EXPIRES})"
    _change_tombstone(
        db, player_id, condition, f"SET {EXPIRES} = :v REMOVE {ACCOUNT}, {_SWEEPS}", ttl(at)
    )


def _change_tombstone(db: Database, player_id: str, when: str, change: str, value: Item) -> None:
    with suppress(ConditionFailed):
        db.write(Write("Update", PLAYERS, profile_key(player_id), when, {":v": value}, change))
