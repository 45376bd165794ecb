"""The log of rulings.

The rulings on one player are numbered, and a number can be written once. So two that race are
made one after the other, and the second sees the first.
"""

from __future__ import annotations

import json
from enum import StrEnum
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    Format,
    Item,
    key,
    key_of,
    listing,
    number,
    read_number,
    read_text,
    text,
    texts,
)
from minesweeper.storage.dynamo.schema import ORDER, PLAYERS
from minesweeper.storage.moderation import authorship
from minesweeper.storage.moderation.target_id import THE_PLAYER, TargetId

ENTRY = Format("ruling", 2)
PREFIX = "ruling#"
LAST_NUMBER = 99_999_999
_LIST = "rulings"
_AT = "c"
_ACTION = "d"
_TARGET = "i"
_BEFORE = "b"
_AFTER = "v"
_NOTE = "n"
_GROUNDS = "y"
_OPERATOR = "e"
_CLOSED = "k"
_REQUEST = "r"
_UNDOES = "u"
_UNDONE_BY = "z"


class RulingAction(StrEnum):
    APPROVE = "approve"
    REMOVE = "remove"
    BAN = "ban"
    UNBAN = "unban"
    TRUST = "trust"
    UNTRUST = "untrust"
    RENAME = "rename"
    UNLOCK_NAME = "unlock_name"
    DISMISS = "dismiss"
    ADD_MODERATOR = "add_moderator"
    REMOVE_MODERATOR = "remove_moderator"
    UNDO = "undo"


ROLE_ACTIONS = (RulingAction.ADD_MODERATOR, RulingAction.REMOVE_MODERATOR)


class State(NamedTuple):
    """What a ruling changes: a win's, duel's or rating's status, a flag, or a name and its lock."""

    text: str = ""
    flag: bool = False


class Closed(NamedTuple):
    """How many of a case's reports were answered before and after a ruling."""

    case: str
    before: int
    after: int


class LogEntry(NamedTuple):
    player_id: str
    number: int
    at: int
    action: RulingAction
    target: TargetId = THE_PLAYER
    before: State = State()
    after: State = State()
    note: str = ""
    grounds: str = ""
    """What stood against its target or the player at the time."""
    moderator_id: str = ""
    """Empty for an operator, and once the moderator is erased."""
    operator: str = ""
    closed: tuple[Closed, ...] = ()
    request_hash: str = ""
    undoes: int = 0
    undone_by: int = 0

    @property
    def id(self) -> str:
        return f"{self.player_id}-{self.number}"


def load(db: Database, player_id: str, entry_number: int) -> LogEntry | None:
    item = db.get(PLAYERS, _key(player_id, entry_number))
    return entry_of(item) if item else None


def about(
    db: Database, player_id: str, limit: int | None = None, first: int = 1, last: int = LAST_NUMBER
) -> list[LogEntry]:
    """Newest first."""
    low, high = (_key(player_id, bound)["sk"] for bound in (first, last))
    values = {":p": text(player_id), ":low": low, ":high": high}
    condition = "pk = :p AND sk BETWEEN :low AND :high"
    return list(map(entry_of, db.query(PLAYERS, condition, values, descending=True, limit=limit)))


def newest(db: Database, limit: int, before: str | None) -> tuple[list[LogEntry], str | None]:
    """A page of the whole log, and where the next begins."""
    listed = list(db.listed(PLAYERS, _LIST, before, limit + 1, descending=True))
    items = db.get_many(PLAYERS, [key_of(item) for item in listed[:limit]])
    items.sort(key=lambda item: read_text(item, ORDER), reverse=True)
    following = read_text(listed[limit - 1], ORDER) if len(listed) > limit else None
    return list(map(entry_of, items)), following


def entry_writes(entry: LogEntry) -> list[Write]:
    item = {
        **ENTRY.attribute,
        **_key(entry.player_id, entry.number),
        **listing(_LIST, f"{entry.at:013d}#{entry.player_id}#{entry.number:08d}"),
        _AT: number(entry.at),
        _UNDOES: number(entry.undoes),
    } | texts(
        {
            _ACTION: entry.action.value,
            _TARGET: entry.target.key,
            _BEFORE: json.dumps(entry.before),
            _AFTER: json.dumps(entry.after),
            _NOTE: entry.note,
            _GROUNDS: entry.grounds,
            _OPERATOR: entry.operator,
            _CLOSED: json.dumps(entry.closed),
            _REQUEST: entry.request_hash,
        }
    )
    if entry.moderator_id:
        return authorship.authored_writes(item, entry.moderator_id, item["sk"]["S"])
    return [Write("Put", PLAYERS, item, "attribute_not_exists(pk)")]


def update_undone_by(entry: LogEntry, by_number: int) -> Write:
    target, values = _key(entry.player_id, entry.number), {":z": number(by_number)}
    return Write(
        "Update", PLAYERS, target, "attribute_exists(pk)", values, f"SET {_UNDONE_BY} = :z"
    )


def entry_of(item: Item) -> LogEntry:
    ENTRY.check(item)
    return LogEntry(
        item["pk"]["S"],
        int(item["sk"]["S"].removeprefix(PREFIX)),
        read_number(item, _AT),
        RulingAction(read_text(item, _ACTION)),
        TargetId.parse(read_text(item, _TARGET)),
        State(*json.loads(read_text(item, _BEFORE))),
        State(*json.loads(read_text(item, _AFTER))),
        read_text(item, _NOTE),
        read_text(item, _GROUNDS),
        read_text(item, authorship.AUTHOR),
        read_text(item, _OPERATOR),
        tuple(Closed(*closed) for closed in json.loads(read_text(item, _CLOSED))),
        read_text(item, _REQUEST),
        read_number(item, _UNDOES),
        read_number(item, _UNDONE_BY),
    )


def _key(player_id: str, entry_number: int) -> Item:
    return key(player_id, f"{PREFIX}{entry_number:08d}")
