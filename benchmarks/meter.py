"""Counting DynamoDB's read and write units from item sizes, by its published rules.

moto reports a constant capacity, so its own figures are no use.
"""

from __future__ import annotations

import base64
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import TABLES, Table
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.embedded import EmbeddedAws

_TABLES = {SETTINGS.tables[table.name]: table for table in TABLES}
# An index entry carries this much besides its attributes.
_INDEX_OVERHEAD = 100


@dataclass
class Usage:
    calls: list[str] = field(default_factory=list)
    read_units: float = 0
    write_units: int = 0
    index_writes: int = 0


def item_bytes(item: Item) -> int:
    return sum(len(name.encode()) + _value_bytes(value) for name, value in item.items())


def write_units(item: Item) -> int:
    return max(1, math.ceil(item_bytes(item) / 1024))


def _value_bytes(typed: dict[str, Any]) -> int:
    [(kind, value)] = typed.items()
    match kind:
        case "S":
            return len(value.encode())
        case "B":
            return len(value if isinstance(value, bytes) else base64.b64decode(value))
        case "N":
            return (len(value) + 1) // 2 + 1
        case "L":
            return 3 + sum(1 + _value_bytes(element) for element in value)
        case "M":
            return 3 + len(value) + item_bytes(value)
    return 1


class Meter:
    """Stands between clients and embedded moto."""

    def __init__(self, aws: EmbeddedAws) -> None:
        self._aws = aws
        self._usage = Usage()

    @contextmanager
    def measuring(self) -> Iterator[Usage]:
        self._usage = usage = Usage()
        yield usage
        self._usage = Usage()

    def answer(self, target: str, body: bytes) -> tuple[int, bytes]:
        operation, request = target.partition(".")[2], json.loads(body)
        self._usage.calls.append(operation)
        writes = _writes(operation, request)
        before = [self._stored(write) for write in writes]
        status, reply = self._aws.answer(target, body)
        for write, old in zip(writes, before, strict=True):
            self._count_write(write, old, in_transaction=operation == "TransactWriteItems")
        self._usage.read_units += _read_units(operation, request, json.loads(reply))
        return status, reply

    def _stored(self, write: Item) -> Item:
        table, item = _TABLES[write["TableName"]], write.get("Key") or write["Item"]
        key = {part.name: item[part.name] for part in (table.partition, table.sort) if part}
        request = json.dumps({"TableName": write["TableName"], "Key": key}).encode()
        reply = self._aws.answer("DynamoDB_20120810.GetItem", request)[1]
        return dict(json.loads(reply).get("Item", {}))

    def _count_write(self, write: Item, old: Item, *, in_transaction: bool) -> None:
        """A failed condition is billed too."""
        table, new = _TABLES[write["TableName"]], self._stored(write)
        units = max(write_units(old), write_units(new))
        self._usage.write_units += units * (2 if in_transaction else 1)
        entries = [_index_entry(table, item) for item in (old, new)]
        if entries[0] != entries[1]:
            for entry in filter(None, entries):
                self._usage.index_writes += 1
                self._usage.write_units += math.ceil((item_bytes(entry) + _INDEX_OVERHEAD) / 1024)


def _writes(operation: str, request: Item) -> list[Item]:
    if operation == "TransactWriteItems":
        return [write for entry in request["TransactItems"] for write in entry.values()]
    return [request] if operation in ("PutItem", "UpdateItem", "DeleteItem") else []


def _index_entry(table: Table, item: Item) -> Item:
    index = table.index
    if index is None or index.partition.name not in item:
        return {}
    keys = (table.partition, table.sort, index.partition, index.sort)
    return {name: item[name] for name in (*(key.name for key in keys if key), *index.projected)}


def _read_units(operation: str, request: Item, reply: Item) -> float:
    def units(*items: Item) -> int:
        return max(1, math.ceil(sum(map(item_bytes, items)) / 4096))

    if operation == "GetItem":
        return units(reply.get("Item", {}))
    if operation == "Query":
        return units(*reply["Items"]) * (1 if request.get("ConsistentRead") else 0.5)
    if operation == "BatchGetItem":
        found = [item for items in reply["Responses"].values() for item in items]
        missing = sum(len(batch["Keys"]) for batch in request["RequestItems"].values()) - len(found)
        return sum(map(units, found)) + missing
    return 0
