"""Unsigned numbers in as few bytes as they need (LEB128)."""

from __future__ import annotations

from collections.abc import Iterator


def encode(number: int) -> bytes:
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


def decode_all(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 0x7F) << shift
        if byte & 0x80:
            shift += 7
        else:
            yield number
            number = shift = 0


def decode_last(data: bytes, count: int) -> Iterator[int]:
    """The last `count` numbers, without reading those before them."""
    start = len(data)
    for _ in range(count):
        start -= 1
        while start and data[start - 1] & 0x80:
            start -= 1
    return decode_all(data[start:])
