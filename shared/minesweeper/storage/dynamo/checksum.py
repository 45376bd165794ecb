"""A checksum on stored bytes, so that damage gives an error and never a wrong board."""

from __future__ import annotations

from zlib import crc32

from minesweeper.storage.errors import Damaged


def add_checksum(data: bytes) -> bytes:
    return data + crc32(data).to_bytes(4, "little")


def strip_checksum(checked: bytes) -> bytes:
    data = checked[:-4]
    if not data or crc32(data) != int.from_bytes(checked[-4:], "little"):
        raise Damaged("stored bytes do not match their checksum")
    return data
