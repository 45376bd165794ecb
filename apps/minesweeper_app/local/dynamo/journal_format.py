"""The journal's bytes.

    minesweeper journal 1
    <checksum> {"snapshot": 2}
    <checksum> [[shelf, key, value], ...]      two lines of snapshot,
    <checksum> [[shelf, key, value], ...]
    <checksum> [[shelf, key, value], ...]      then a line for each commit

Each CRC-32 continues from the one before, so a line that is missing or out of place shows too.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minesweeper_app.local.errors import LocalError

FORMAT = 1
HEADING = b"minesweeper journal %d\n" % FORMAT


@dataclass(frozen=True)
class End:
    """Where the sound part of a journal ends."""

    size: int = len(HEADING)
    checksum: int = 0

    def line(self, payload: bytes) -> tuple[bytes, End]:
        checksum = zlib.crc32(payload, self.checksum)
        line = b"%08x %s\n" % (checksum, payload)
        return line, End(self.size + len(line), checksum)

    def past(self, line: bytes) -> End | None:
        """None unless this is a whole line that may come next."""
        expected, end = self.line(line[9:-1])
        return end if line == expected else None


def encode(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def read(path: Path, apply: Callable[[Any], None]) -> tuple[End, int]:
    """Apply every commit. Returns the journal's end, and the size of its snapshot.

    A last line that lacks only its newline, as an editor may leave it, counts as if it had one.
    """
    with path.open("rb") as file:
        _check_heading(path, file.readline(100))
        end, snapshot_size, last_snapshot_line, number = End(), 0, 2, 1
        for line in file:
            if not (after := end.past(line.removesuffix(b"\n") + b"\n")):
                how = f"line {number + 1} fails its checksum"
                if number < last_snapshot_line:
                    raise _damaged(path, how)
                if _is_torn(line, end):
                    break
                raise _damaged(path, how, f"keep only its first {number} lines, which are sound")
            end, number = after, number + 1
            if number == 2:
                last_snapshot_line += json.loads(line[9:])["snapshot"]
            else:
                apply(json.loads(line[9:]))
            if number == last_snapshot_line:
                snapshot_size = end.size
    if number < last_snapshot_line:
        raise _damaged(path, f"it is cut short after line {number}")
    return end, snapshot_size


def _is_torn(line: bytes, end: End) -> bool:
    """Unfinished, and not merely a whole line whose last byte has changed."""
    return not line.endswith(b"\n") and not end.past(line[:-1] + b"\n")


def _check_heading(path: Path, heading: bytes) -> None:
    if not (found := re.fullmatch(rb"minesweeper journal ([1-9]\d*)\n", heading)):
        raise _damaged(path, "its first line is not a journal's" if heading else "it is empty")
    if int(found[1]) > FORMAT:
        raise LocalError(
            f"{path} is in format {int(found[1])}, and this release reads up to {FORMAT}: "
            "upgrade minesweeper. Nothing was changed."
        )


def _damaged(path: Path, how: str, way_out: str = "give --data another folder") -> LocalError:
    return LocalError(
        f"{path} is damaged: {how}. Nothing was changed; restore a backup, or {way_out}."
    )
