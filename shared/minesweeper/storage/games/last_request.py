"""The last accepted request of a game or of a seat in a match, and its bytes."""

from __future__ import annotations

import struct
from typing import NamedTuple

from minesweeper.engine.grid import Cells
from minesweeper.storage.dynamo.checksum import add_checksum, strip_checksum

# request hash, moves applied, index of the first opened cell's bit
_LAST_REQUEST = struct.Struct("<8sBH")


class LastRequest(NamedTuple):
    """Enough to recognise a retry and to give it the same answer."""

    request_hash: bytes
    applied: int
    opened: Cells


def pack(request: LastRequest) -> bytes:
    request_hash, applied, opened = request
    # Most requests open a few cells close together, so the zeros at both ends are left out.
    first = max(0, (opened & -opened).bit_length() - 1)
    opened >>= first
    cells = opened.to_bytes((opened.bit_length() + 7) >> 3, "little")
    return add_checksum(_LAST_REQUEST.pack(request_hash, applied, first) + cells)


def unpack(checked: bytes) -> LastRequest:
    data = strip_checksum(checked)
    request_hash, applied, first = _LAST_REQUEST.unpack_from(data)
    opened = int.from_bytes(data[_LAST_REQUEST.size :], "little") << first
    return LastRequest(request_hash, applied, opened)
