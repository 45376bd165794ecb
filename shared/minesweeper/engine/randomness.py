"""Repeatable random numbers from a seed.

Seeds must deal the same boards in every release, so what these functions draw never changes.
"""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterator
from itertools import chain, count

from minesweeper.engine.grid import Cells, Grid

_BLOCK = struct.Struct("<136H")
_ZERO, _ONE = b"01"


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def draws(seed: str, purpose: str) -> Iterator[int]:
    """Endless 16-bit numbers. SHAKE-256, since `random` may change between Python versions."""
    key = f"minesweeper/{purpose}/{seed}".encode()
    return chain.from_iterable(
        _BLOCK.unpack(hashlib.shake_256(block.to_bytes(8, "little") + key).digest(_BLOCK.size))
        for block in count()
    )


def pick(grid: Grid, among: Cells, wanted: int, random_source: Iterator[int]) -> Cells:
    """Choose `wanted` of the cells in `among`, every choice as likely as any other."""
    available = among.bit_count()
    if not 0 <= wanted <= available:
        raise ValueError(f"cannot pick {wanted} of {available} cells")
    if wanted * 2 > available:
        return among ^ pick(grid, among, available - wanted, random_source)
    if not wanted:
        return 0
    # Draws that miss are thrown away, not wrapped round, which would favour the first cells.
    mask = (1 << (grid.rows * grid.stride).bit_length()) - 1
    # Binary digits, lowest first: changing a byte is far cheaper than changing a large integer.
    left = bytearray(f"{among:b}"[::-1].ljust(mask + 1, "0"), "ascii")
    for draw in random_source:
        if left[draw & mask] == _ONE:
            left[draw & mask] = _ZERO
            wanted -= 1
            if not wanted:
                break
    return among ^ int(left[::-1], 2)


def pick_one(grid: Grid, among: Cells, random_source: Iterator[int]) -> Cells:
    """One of `among`. For a few cells on a large board, where `pick` would mostly miss."""
    positions = grid.positions(among)
    mask = (1 << len(positions).bit_length()) - 1
    index = next(draw & mask for draw in random_source if draw & mask < len(positions))
    return grid.at(*positions[index])
