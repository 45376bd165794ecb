"""Finding players by name.

A profile is listed under its whole name. Items beside it list the player under the name's spelling
in a to z, where that differs, and from each later word on. A list holds one first character.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import FORMAT, Format, Item, key, key_of, listing, text
from minesweeper.storage.dynamo.schema import GROUP, ORDER, PLAYERS
from minesweeper.storage.players.folding import basic_latin, caseless

NAME_LISTING = Format("listing of a name", 1)
LISTING_PREFIX = "name#"

# An index's sort key holds 1 KiB, and one ligature can unfold into 18 letters.
_INDEXED_CHARACTERS = 64
# As many words as a name has room for, unless it holds such ligatures.
_MAX_LISTINGS = 12
# It sorts after any id, so those whose whole name matches come first.
_LATER_WORD = "~"


def fold(name: str) -> str:
    """The name without its case, accents, spacing, punctuation and invisible characters."""
    kinds = [(char, unicodedata.category(char)) for char in caseless(name)]
    kept = [char for char, kind in kinds if kind[0] in "LMN" or kind == "So"]
    # A name may be all punctuation.
    return "".join(kept or [char for char, kind in kinds if kind[0] not in "CZ"])


def index_keys(player_id: str, name: str) -> Item:
    """For the profile."""
    return _listing(_position(fold(name), player_id))


def listings(player_id: str, name: str) -> list[Item]:
    """The items beside the profile."""
    return [
        NAME_LISTING.attribute | key(player_id, f"{LISTING_PREFIX}{number}") | _listing(position)
        for number, position in enumerate(_positions(player_id, name)[1:])
    ]


def listing_writes(player_id: str, name: str, was: str | None = None) -> list[Write]:
    """For the transaction that writes the profile. Updates only, so that no route needs more."""
    items = listings(player_id, name)
    writes = [
        Write(
            "Update",
            PLAYERS,
            key_of(item),
            values={":f": item[FORMAT], ":g": item[GROUP], ":o": item[ORDER]},
            change=f"SET {FORMAT} = :f, {GROUP} = :g, {ORDER} = :o",
        )
        for item in items
    ]
    spare = listings(player_id, was)[len(items) :] if was else []
    unlist = f"SET {FORMAT} = :f REMOVE {GROUP}, {ORDER}"
    return writes + [
        Write("Update", PLAYERS, key_of(item), values={":f": item[FORMAT]}, change=unlist)
        for item in spare
    ]


def discard_listings(db: Database, player_id: str) -> None:
    found = db.with_prefix(PLAYERS, player_id, LISTING_PREFIX, None)
    db.delete_many(PLAYERS, [key_of(item) for item in found])


def starting_with(
    db: Database, query: str, id_start: str, limit: int, after: str | None
) -> list[tuple[str, str]]:
    """Positions and player ids. With `id_start`, the name must be whole. `after` is a position."""
    starts = _starts(query, id_start)
    found = chain.from_iterable(_from(db, start, limit, after) for start in starts)
    return list(islice(found, limit))


def position_for(query: str, id_start: str, player_id: str, name: str) -> str | None:
    """The one position at which a search shows this player, who may be listed at several."""
    starts = tuple(_starts(query, id_start))
    return next((it for it in _positions(player_id, name) if it.startswith(starts)), None)


def _positions(player_id: str, name: str) -> list[str]:
    """The profile's first."""
    letters = caseless(name)
    spaced = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    # Numbers are left out, as each generated name ends in one.
    later = [word.start() for word in re.finditer(r"(?<= )[^ \d]", spaced)]
    whole = fold(name)
    found = [
        _position(whole, player_id),
        _position(basic_latin(whole), player_id),
        *(
            _position(basic_latin(rest), _LATER_WORD + player_id)
            for at in later
            if (rest := fold(letters[at:])) != whole
        ),
    ]
    return list(dict.fromkeys(found))[: 1 + _MAX_LISTINGS]


def _position(folded: str, suffix: str) -> str:
    # A space sorts before all that `fold` keeps, so an exact match comes before longer names.
    return f"{folded[:_INDEXED_CHARACTERS]} {suffix}"


def _listing(position: str) -> Item:
    return listing(_group(position), position)


def _group(position: str) -> str:
    return f"name#{position[:1].strip()}"


def _starts(query: str, id_start: str) -> list[str]:
    """How the positions that match begin, in order."""
    spellings = {fold(query), basic_latin(fold(query))} - {""}
    if id_start:
        return sorted({_position(spelling, id_start) for spelling in spellings})
    return sorted({spelling[:_INDEXED_CHARACTERS] for spelling in spellings})


def _from(db: Database, start: str, limit: int, after: str | None) -> Iterator[tuple[str, str]]:
    low, high = max(start, f"{after}!" if after else ""), f"{start}\U0010ffff"
    if low <= high:
        values = {":g": text(_group(start)), ":low": text(low), ":high": text(high)}
        condition = f"{GROUP} = :g AND {ORDER} BETWEEN :low AND :high"
        for item in db.query(PLAYERS, condition, values, on_index=True, limit=limit):
            yield item[ORDER]["S"], item["pk"]["S"]
