"""Keeping a replay in a file, for `minesweeper verify` and `minesweeper analyse`."""

from __future__ import annotations

import re
from pathlib import Path


def save_replay(game_id: str, content: bytes) -> Path:
    """In the current folder, and never over another file. Raises OSError."""
    # The id may come from a server.
    stem = "minesweeper-" + re.sub(r"[^A-Za-z0-9-]", "_", game_id[:64])
    path, copy = Path(f"{stem}.json").absolute(), 1
    while path.exists():
        if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
            return path
        copy += 1
        path = path.with_name(f"{stem}-{copy}.json")
    with path.open("xb") as file:
        file.write(content)
    return path
