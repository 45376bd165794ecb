"""The daily limit's own table. A flood cannot throttle it, and no deploy or restore rewrites it.

Days count from the Unix epoch, in UTC.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    FORMAT,
    Format,
    Item,
    number,
    read_number,
    read_text,
    text,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES, Attribute, Table
from minesweeper.storage.errors import ConditionFailed

LEDGER = Table("ledger", Attribute("pk"))
ENTRY = Format("ledger entry", 1)
DAY_MS = 86_400_000


class Estimate(NamedTuple):
    day: int
    dollars: Mapping[str, float]
    """By what they were spent on."""

    @property
    def total(self) -> float:
        return sum(self.dollars.values())


class Override(NamedTuple):
    """What the operator has decided by hand."""

    closed: bool = False
    day: int = 0
    limit: int = 0
    """Dollars, for that day only."""


class Ledger:
    def __init__(self, db: Database) -> None:
        self._db = db

    def estimate(self, day: int) -> Estimate:
        item = self._get("estimate")
        amounts = item["a"]["M"] if item and read_number(item, "d") == day else {}
        return Estimate(day, {name: float(amount["N"]) for name, amount in amounts.items()})

    def save_estimate(self, estimate: Estimate) -> None:
        amounts = {name: {"N": f"{dollars:.6f}"} for name, dollars in estimate.dollars.items()}
        self._put("estimate", {"d": number(estimate.day), "a": {"M": amounts}})

    def override(self) -> Override:
        item = self._get("override")
        return Override(bool(read_number(item, "c")), *(read_number(item, name) for name in "dl"))

    def save_override(self, override: Override) -> None:
        self._put("override", dict(zip("cdl", map(number, map(int, override)), strict=True)))

    def last_notice(self) -> str:
        """The closing that the owner was last mailed about; empty once told that it is over."""
        return read_text(self._get("notice"), "n")

    def save_notice(self, notice: str) -> None:
        self._put("notice", {"n": text(notice)})

    def sign_ups(self, day: int) -> int:
        return read_number(self._get(f"sign-ups#{day}"), "u")

    def count_sign_up(self, day: int, most: int) -> bool:
        """False, with nothing counted, if the day has had `most` already."""
        if not most:
            return False
        values = {":f": number(ENTRY.number), ":most": number(most), ":one": number(1)}
        write = Write(
            "Update",
            LEDGER,
            {"pk": text(f"sign-ups#{day}")},
            f"attribute_not_exists(u) OR (u < :most AND {FORMAT} <= :f)",
            values | {":x": ttl((day + 2) * DAY_MS)},
            f"SET {FORMAT} = :f, {EXPIRES} = :x ADD u :one",
        )
        try:
            self._db.write(write)
        except ConditionFailed:
            return False
        return True

    def _get(self, name: str) -> Item:
        return ENTRY.check(self._db.get(LEDGER, {"pk": text(name)}) or {})

    def _put(self, name: str, attributes: Item) -> None:
        self._db.write(Write("Put", LEDGER, {"pk": text(name), **ENTRY.attribute, **attributes}))
