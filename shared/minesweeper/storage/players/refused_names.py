"""The operator's list of refused names: one item, so that checking a name is one read."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, key, number, read_number, read_text, text
from minesweeper.storage.dynamo.schema import PLAYERS

# In format 1, patterns held no spaces or symbols.
REFUSED_NAMES = Format("list of refused names", 2)
_KEY = key("settings", "refused_names")
_PATTERNS = "n"
_REVISION = "r"


class RefusedNames(NamedTuple):
    patterns: list[str]
    revision: int


def load(db: Database) -> RefusedNames:
    item = REFUSED_NAMES.check(db.get(PLAYERS, _KEY) or {})
    return RefusedNames(read_text(item, _PATTERNS).splitlines(), read_number(item, _REVISION))


def replace(db: Database, before: RefusedNames, patterns: list[str]) -> None:
    """Raises ConditionFailed if another change came first."""
    item = REFUSED_NAMES.attribute | _KEY
    item |= {_PATTERNS: text("\n".join(patterns)), _REVISION: number(before.revision + 1)}
    condition = f"attribute_not_exists(pk) OR {_REVISION} = :r"
    db.write(Write("Put", PLAYERS, item, condition, {":r": number(before.revision)}))
