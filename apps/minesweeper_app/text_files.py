"""Reading the files that people give to commands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import NamedTuple

REPLACEMENT = "\ufffd"
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
]


class Unreadable(Exception):
    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")


class Decoded(NamedTuple):
    text: str
    """Lines end in LF. Bytes that are no character have become REPLACEMENT."""
    guessed: bool
    """It was read as Windows-1252, though any other code page would have fitted too."""


def read_bytes(file: str, limit_mib: int) -> bytes:
    """`-` is standard input. Raises OSError."""
    limit = limit_mib << 20
    too_large = OSError(f"larger than {limit_mib} MiB")
    if file == "-":
        data = sys.stdin.buffer.read(limit + 1)
    elif Path(file).stat().st_size > limit:
        raise too_large
    else:
        # A pipe has no size.
        with Path(file).open("rb") as stream:
            data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large
    return data


def decode(data: bytes, encoding: str | None = None) -> Decoded | None:
    """None for a binary file."""
    import chardet

    found = (
        encoding
        or chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]
    )
    if found is None:
        return None
    text = data.decode(found, "replace").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, guessed=not encoding and found == "Windows-1252")


def name_of(file: str) -> str:
    return "standard input" if file == "-" else file
