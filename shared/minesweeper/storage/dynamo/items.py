"""What all stored items share: DynamoDB's typed values, and a format number."""

from __future__ import annotations

from typing import Any, TypeAlias

from minesweeper.storage.errors import NewerFormat

Item: TypeAlias = dict[str, Any]

FORMAT = 1
STAMP = {"f": {"N": str(FORMAT)}}
TRUE = {"BOOL": True}


def text(value: str) -> dict[str, str]:
    return {"S": value}


def number(value: int) -> dict[str, str]:
    return {"N": str(value)}


def read_number(item: Item, name: str) -> int:
    """A number that is left out stands for 0."""
    return int(item[name]["N"]) if name in item else 0


def ttl(instant_ms: int) -> dict[str, str]:
    """Rounded up to the second, so that DynamoDB never deletes early."""
    return number(-(-instant_ms // 1000))


def key(partition: str, sort: str) -> Item:
    return {"pk": text(partition), "sk": text(sort)}


def check_format(item: Item) -> Item:
    if (found := read_number(item, "f")) > FORMAT:
        raise NewerFormat(f"an item is stored in format {found}; this release reads up to {FORMAT}")
    return item
