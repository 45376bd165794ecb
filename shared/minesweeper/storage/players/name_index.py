"""Finding players by name. Each profile is listed under its name's first character."""

from __future__ import annotations

import re
import unicodedata

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.dynamo.items import Item, listing, text
from minesweeper.storage.dynamo.schema import GROUP, ORDER, PLAYERS

# An index's sort key holds 1 KiB, and one ligature can unfold into 18 letters.
_INDEXED_CHARACTERS = 64
# Accents, variation selectors, and the letters and marks that show as nothing.
_IGNORED = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f"
    "\U000e0100-\U000e01ef\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800]"
)


def fold(name: str) -> str:
    """The name without its case, accents, spacing, punctuation and invisible characters."""
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    kinds = [(char, unicodedata.category(char)) for char in _IGNORED.sub("", plain)]
    kept = [char for char, kind in kinds if kind[0] in "LMN" or kind == "So"]
    # A name may be all punctuation.
    return "".join(kept or [char for char, kind in kinds if kind[0] not in "CZ"])


def index_keys(player_id: str, name: str) -> Item:
    folded = fold(name)[:_INDEXED_CHARACTERS]
    # A space sorts before all that `fold` keeps, so an exact match comes before longer names.
    return listing(f"name#{folded[:1]}", f"{folded} {player_id}")


def starting_with(
    db: Database, name: str, id_start: str, limit: int, after: str | None
) -> list[tuple[str, str]]:
    """Positions and player ids. With `id_start`, the name must be whole. `after` is a position."""
    folded = fold(name)[:_INDEXED_CHARACTERS]
    start = f"{folded} {id_start}" if id_start else folded
    low, high = f"{after}!" if after else f"{folded} {id_start}", f"{start}\U0010ffff"
    if not low.startswith(start) or low > high:
        return []
    values = {":g": text(f"name#{folded[:1]}"), ":low": text(low), ":high": text(high)}
    condition = f"{GROUP} = :g AND {ORDER} BETWEEN :low AND :high"
    items = db.query(PLAYERS, condition, values, on_index=True, limit=limit)
    return [(item[ORDER]["S"], item["pk"]["S"]) for item in items]
