"""Making a file that only its owner can read, and that is there whole or not at all."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

OWNER_ONLY = 0o600


@contextlib.contextmanager
def atomic_file(path: Path, owner: Path | None = None) -> Iterator[Path]:
    """Yields an empty file to fill, which then takes the place of `path`."""
    partial = path.with_name(f"{path.name}.partial")
    # What a killed process left, and SQLite's rollback journal for it.
    leftovers = partial, Path(f"{partial}-journal")
    for file in leftovers:
        file.unlink(missing_ok=True)
    try:
        partial.touch(OWNER_ONLY, exist_ok=False)
        # Or a command run with sudo would leave a file that the server cannot open.
        if owner and os.name == "posix":
            with contextlib.suppress(OSError):
                os.chown(partial, owner.stat().st_uid, owner.stat().st_gid)
        yield partial
        sync(partial)
        partial.replace(path)
        sync(path.parent)
    finally:
        for file in leftovers:
            file.unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Make a file, or the names in a folder, survive a power cut. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
