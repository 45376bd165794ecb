"""The store of each player's puzzle rating, and of the lost games that they are done with."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.puzzles.puzzle import FIRST_RATING
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, key, number, read_number, read_text, texts
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.puzzles.puzzles import ALL_PREFIX

PROGRESS = Format("puzzle progress", 1)
_SORT_KEY = f"{ALL_PREFIX}-progress"

_RATING = "r"
_SOLVED = "w"
_TRIED = "t"
_DONE = "d"
_REVISION = "v"


class Progress(NamedTuple):
    rating: int = FIRST_RATING
    solved: int = 0
    tried: int = 0
    games_done: frozenset[str] = frozenset()
    """The ids of recent games whose puzzle is solved, or that hold none."""
    revision: int = 0


def load(db: Database, player_id: str) -> Progress:
    if (item := db.get(PLAYERS, key(player_id, _SORT_KEY))) is None:
        return Progress()
    PROGRESS.check(item)
    return Progress(
        read_number(item, _RATING),
        read_number(item, _SOLVED),
        read_number(item, _TRIED),
        frozenset(read_text(item, _DONE).split()),
        read_number(item, _REVISION),
    )


def put_progress(player_id: str, progress: Progress) -> Write:
    """On condition that the stored one still has this revision."""
    item = PROGRESS.attribute | key(player_id, _SORT_KEY)
    item |= texts({_DONE: " ".join(sorted(progress.games_done))})
    item |= {
        _RATING: number(progress.rating),
        _SOLVED: number(progress.solved),
        _TRIED: number(progress.tried),
        _REVISION: number(progress.revision + 1),
    }
    unchanged = f"attribute_not_exists(pk) OR {_REVISION} = :v"
    return Write("Put", PLAYERS, item, unchanged, {":v": number(progress.revision)})
