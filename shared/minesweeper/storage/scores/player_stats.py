"""The store of players' stats.

Every transaction on a player's scores replaces their stats item on condition of its revision, so
two writers can never both act on what they read.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, number, read_number
from minesweeper.storage.dynamo.schema import SCORES

STATS = Format("player's stats item", 2)
_TOTALS = "s"
_REVISION = "r"
_WON_DAYS = "d"
_FIRST_WON_DAY = "e"
_SORT_KEY = "ledger"


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    best_ms: int | None = None
    best_speed: int | None = None
    """3BV in 1,000 s. None also while a ranked win's 3BV awaits a rebuild."""


Stats: TypeAlias = Mapping[tuple[Difficulty, Mode], Totals]


class PlayerStats(NamedTuple):
    player_id: str
    stats: Stats
    revision: int
    won_days: frozenset[int] = frozenset()
    """Of the daily challenge, counted from the Unix epoch."""


def load(db: Database, player_id: str) -> PlayerStats:
    item = db.get(SCORES, key(player_id, _SORT_KEY))
    if item is None:
        return PlayerStats(player_id, {}, 0)
    stats = {}
    for name, numbers in STATS.check(item)[_TOTALS]["M"].items():
        difficulty, mode = name.split("#")
        stats[Difficulty(difficulty), Mode(mode)] = Totals(*(int(n["N"]) for n in numbers["L"]))
    return PlayerStats(player_id, stats, read_number(item, _REVISION), _won_days(item))


def put_stats(stored_stats: PlayerStats) -> Write:
    """Takes the new stats, with the revision that was read."""
    by_name = {
        f"{difficulty}#{mode}": {"L": [number(n) for n in totals if n is not None]}
        for (difficulty, mode), totals in stored_stats.stats.items()
    }
    item: Item = STATS.attribute | key(stored_stats.player_id, _SORT_KEY)
    item |= {_REVISION: number(stored_stats.revision + 1), _TOTALS: {"M": by_name}}
    if days := stored_stats.won_days:
        # A bit a day, so that years of play add little to an item that every game rewrites.
        first = min(days)
        bits = sum(1 << day - first for day in days)
        item[_FIRST_WON_DAY] = number(first)
        item[_WON_DAYS] = {"B": bits.to_bytes((bits.bit_length() + 7) // 8, "little")}
    if not stored_stats.revision:
        return Write("Put", SCORES, item, "attribute_not_exists(pk)")
    return Write("Put", SCORES, item, f"{_REVISION} = :r", {":r": number(stored_stats.revision)})


def discard(db: Database, player_id: str) -> None:
    db.write(Write("Delete", SCORES, key(player_id, _SORT_KEY)))


def scan_player_ids(db: Database) -> set[str]:
    return {item["pk"]["S"] for item in db.scan(SCORES) if item["sk"]["S"] == _SORT_KEY}


def _won_days(item: Item) -> frozenset[int]:
    bits = int.from_bytes(item[_WON_DAYS]["B"], "little") if _WON_DAYS in item else 0
    first = read_number(item, _FIRST_WON_DAY)
    return frozenset(first + index for index in range(bits.bit_length()) if bits >> index & 1)
