"""The store of puzzles. Each is in its player's partition, so nobody else can name it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.grid import Grid
from minesweeper.engine.puzzles.puzzle import Puzzle, Theme
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    Format,
    Item,
    key,
    key_of,
    number,
    read_number,
    read_text,
    text,
    texts,
    ttl,
)
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS

PUZZLE = Format("puzzle", 1)
LIFETIME_MS = 7 * 24 * 60 * 60 * 1000
# The sort keys of all that puzzles store for a player begin with this.
ALL_PREFIX = "puzzle"
COUNTER = f"{ALL_PREFIX}-count"
_PREFIX = f"{ALL_PREFIX}#"

_CREATED_AT = "c"
_ROWS, _COLS = "h", "w"
# Sets of cells, in hex.
_MINES, _OPENED = "m", "p"
_THEME = "t"
_RATING = "r"
_GAME = "i"
_ANSWER = "a"


class Answer(NamedTuple):
    row: int
    col: int
    rating: int
    """The player's, after this answer."""
    rating_change: int


class StoredPuzzle(NamedTuple):
    id: str
    player_id: str
    created_at: int
    puzzle: Puzzle
    game_id: str | None = None
    answer: Answer | None = None

    def expired(self, now: int) -> bool:
        return now >= self.created_at + LIFETIME_MS


def load(db: Database, player_id: str, puzzle_id: str) -> StoredPuzzle | None:
    item = db.get(PLAYERS, key(player_id, _PREFIX + puzzle_id))
    return _from_item(item) if item else None


def load_after(db: Database, player_id: str, puzzle_id: str | None) -> Iterator[StoredPuzzle]:
    """Lazily, in the order of their ids."""
    first = f"{_PREFIX}{puzzle_id}0" if puzzle_id else _PREFIX
    values = {":p": text(player_id), ":a": text(first), ":z": text(f"{_PREFIX}~")}
    return map(_from_item, db.query(PLAYERS, "pk = :p AND sk BETWEEN :a AND :z", values))


def put_puzzle(stored: StoredPuzzle) -> Write:
    """It fails once the puzzle has an answer, so the first one counts."""
    board, theme, rating = stored.puzzle
    item = PUZZLE.attribute | key(stored.player_id, _PREFIX + stored.id)
    item |= {
        _CREATED_AT: number(stored.created_at),
        _ROWS: number(board.grid.rows),
        _COLS: number(board.grid.cols),
        _RATING: number(rating or 0),
        EXPIRES: ttl(stored.created_at + LIFETIME_MS),
    }
    item |= texts({_MINES: f"{board.mines:x}", _OPENED: f"{board.opened:x}"})
    item |= texts({_THEME: theme.value, _GAME: stored.game_id or ""})
    if stored.answer:
        item[_ANSWER] = {"L": [number(part) for part in stored.answer]}
    return Write("Put", PLAYERS, item, f"attribute_not_exists({_ANSWER})")


def discard_all(db: Database, player_id: str, limit: int) -> bool:
    """With the player's progress and count. One bounded pass; True when nothing is left."""
    keys = [key_of(item) for item in db.with_prefix(PLAYERS, player_id, ALL_PREFIX, limit)]
    db.delete_many(PLAYERS, keys)
    return len(keys) < limit


def _from_item(item: Item) -> StoredPuzzle:
    PUZZLE.check(item)
    grid = Grid.of(read_number(item, _ROWS), read_number(item, _COLS))
    board = Board(grid, int(read_text(item, _MINES), 16), int(read_text(item, _OPENED), 16))
    return StoredPuzzle(
        read_text(item, "sk").removeprefix(_PREFIX),
        read_text(item, "pk"),
        read_number(item, _CREATED_AT),
        Puzzle(board, Theme(read_text(item, _THEME)), read_number(item, _RATING) or None),
        read_text(item, _GAME) or None,
        Answer(*(int(part["N"]) for part in item[_ANSWER]["L"])) if _ANSWER in item else None,
    )
