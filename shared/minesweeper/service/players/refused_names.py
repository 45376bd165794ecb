"""Names that the operator refuses."""

from __future__ import annotations

import re
from collections.abc import Iterable

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid
from minesweeper.storage.players import refused_names
from minesweeper.storage.players.folding import plain

MAX_PATTERN_LENGTH = 64
# The list is read whole for each name that a player chooses.
MAX_LIST_BYTES = 64 * 1024


def check_allowed(backend: Backend, name: str) -> None:
    if not (stored := listed(backend)):
        return
    # Imported where it is used, as most requests that load this module bring no name.
    from minesweeper.service.players.name_patterns import Patterns

    if Patterns(stored).matching(name):
        raise Invalid(("name", "is not allowed on this server"))


def listed(backend: Backend) -> list[str]:
    return _refolded(refused_names.load(backend.db).patterns)


def change(
    backend: Backend, add: Iterable[str] = (), remove: Iterable[str] = ()
) -> tuple[int, int]:
    """The length of the list before and after."""
    added, removed = patterns(add), set(patterns(remove))

    def attempt() -> tuple[int, int]:
        stored = refused_names.load(backend.db)
        before = _refolded(stored.patterns)
        # Format 1 dropped an entry's spaces, and the same entry must still remove it.
        gone = {it if it in before else it.replace(" ", "") for it in removed}
        after = sorted({*before, *added} - gone)
        if len("\n".join(after).encode()) > MAX_LIST_BYTES:
            raise Invalid(("The list", f"may hold {MAX_LIST_BYTES // 1024} KiB."))
        if after != before:
            refused_names.replace(backend.db, stored, after)
        return len(before), len(after)

    return backend.db.retry_on_conflict(attempt)


def patterns(entries: Iterable[str]) -> list[str]:
    """The entries as they would be stored."""
    from minesweeper.service.players.name_patterns import pattern_of

    found = set()
    for entry in entries:
        if fault := fault_of(entry):
            raise Invalid((repr(entry[:MAX_PATTERN_LENGTH]), f"{fault}."))
        found.add(pattern_of(entry))
    return sorted(found)


def fault_of(entry: str) -> str | None:
    if len(entry) > MAX_PATTERN_LENGTH:
        return f"is longer than {MAX_PATTERN_LENGTH} characters"
    folded = plain(entry).strip()
    if not folded.replace("*", "").strip():
        return "holds no part of a name"
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", folded):
        return "holds a character that no name can"
    if re.search(r"[,;、،\t\n\r]", folded) and re.search(r"\w", folded):
        return "looks like several names: give each by itself, with no comma, semicolon or tab"
    return None


def _refolded(stored: list[str]) -> list[str]:
    """Format 1 kept runs of stars, and letters such as ł, which folded names no longer have."""
    return sorted(set(re.sub(r"\*+", "*", plain("\n".join(stored))).splitlines()))
