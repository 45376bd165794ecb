"""Names that the operator refuses. A pattern is a folded name, in which `*` stands for anything."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid
from minesweeper.storage.players import refused_names
from minesweeper.storage.players.name_index import fold

MAX_PATTERN_LENGTH = 64
# The list is read whole for each name that a player chooses.
MAX_LIST_BYTES = 64 * 1024


def check_allowed(backend: Backend, name: str) -> None:
    folded = fold(name)
    if any(_matches(pattern, folded) for pattern in listed(backend)):
        raise Invalid(("name", "is not allowed on this server"))


def listed(backend: Backend) -> list[str]:
    return refused_names.load(backend.db).patterns


def change(
    backend: Backend, add: Iterable[str] = (), remove: Iterable[str] = ()
) -> tuple[int, int]:
    """The length of the list before and after."""
    added, removed = set(map(_pattern_of, add)), set(map(_pattern_of, remove))

    def attempt() -> tuple[int, int]:
        before = refused_names.load(backend.db)
        patterns = sorted({*before.patterns, *added} - removed)
        if len("\n".join(patterns).encode()) > MAX_LIST_BYTES:
            raise Invalid(("The list", f"may hold {MAX_LIST_BYTES // 1024} KiB."))
        if patterns != before.patterns:
            refused_names.replace(backend.db, before, patterns)
        return len(before.patterns), len(patterns)

    return backend.db.retry_on_conflict(attempt)


def _pattern_of(text: str) -> str:
    shown = repr(text[:MAX_PATTERN_LENGTH])
    if len(text) > MAX_PATTERN_LENGTH:
        raise Invalid((f"{shown}...", f"is longer than {MAX_PATTERN_LENGTH} characters."))
    pattern = "*".join(map(fold, text.split("*")))
    if not pattern.strip("*"):
        raise Invalid((shown, "holds no part of a name."))
    return pattern


def _matches(pattern: str, folded: str) -> bool:
    # The cheap test first: compiling thousands of patterns would take a cold function a second.
    if not all(part in folded for part in pattern.split("*")):
        return False
    return fnmatchcase(folded, pattern.replace("[", "[[]").replace("?", "[?]"))
