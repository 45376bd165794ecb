"""What all stored items share: DynamoDB's typed values, and a format number."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from minesweeper.storage.dynamo.schema import GROUP, ORDER
from minesweeper.storage.errors import NewerFormat

Item: TypeAlias = dict[str, Any]

FORMAT = "f"
TRUE = {"BOOL": True}


def text(value: str) -> dict[str, str]:
    return {"S": value}


def number(value: int) -> dict[str, str]:
    return {"N": str(value)}


def read_number(item: Item, name: str) -> int:
    """A number that is left out stands for 0."""
    return int(item[name]["N"]) if name in item else 0


def read_text(item: Item, name: str) -> str:
    """Text that is left out stands for the empty string."""
    value: str = item[name]["S"] if name in item else ""
    return value


def texts(values: dict[str, str]) -> Item:
    return {name: text(value) for name, value in values.items() if value}


def ttl(instant_ms: int) -> dict[str, str]:
    """Rounded up to the second, so that DynamoDB never deletes early."""
    return number(-(-instant_ms // 1000))


def key(partition: str, sort: str) -> Item:
    return {"pk": text(partition), "sk": text(sort)}


def key_of(item: Item) -> Item:
    return {"pk": item["pk"], "sk": item["sk"]}


def listing(group: str, order: str) -> Item:
    """The index's keys. An item is in a sorted list while it has them."""
    return {GROUP: text(group), ORDER: text(order)}


class Format(NamedTuple):
    """Each kind of item has its own number, so that raising one leaves the others readable."""

    kind: str
    number: int

    @property
    def attribute(self) -> Item:
        return {FORMAT: number(self.number)}

    def check(self, item: Item) -> Item:
        """Whatever reads an item calls this first."""
        if (found := read_number(item, FORMAT)) > self.number:
            raise NewerFormat(
                f"a {self.kind} is stored in format {found}; this release reads up to {self.number}"
            )
        return item
