"""A checksum on stored bytes, so that damage gives an error and never a wrong board."""

from __future__ import annotations

from zlib import crc32

from minesweeper.storage.errors import Damaged


def seal(data: bytes) -> bytes:
    return data + crc32(data).to_bytes(4, "little")


def unseal(sealed: bytes) -> bytes:
    data = sealed[:-4]
    if not data or crc32(data) != int.from_bytes(sealed[-4:], "little"):
        raise Damaged("stored bytes do not match their checksum")
    return data
