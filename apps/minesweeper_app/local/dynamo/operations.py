"""Embedded DynamoDB: finds the items that a request can touch, and commits what moto made of them.

Each table has its own lock, so that a move does not wait while a win is being scored.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import TABLES
from minesweeper_app.local.dynamo.evaluator import Evaluator
from minesweeper_app.local.dynamo.store import Change, Key, Store
from minesweeper_app.local.dynamo.tables import StoredTable
from minesweeper_app.local.errors import AwsError
from minesweeper_app.local.streams.outbox import Outbox

# DynamoDB may end a page anywhere. Short ones keep a long read from holding up a move.
PAGE_ITEMS = 100


class Dynamo:
    def __init__(self, store: Store, outbox: Outbox, names: Mapping[str, str]) -> None:
        self._store = store
        self._outbox = outbox
        self._tables = {names[table.name]: StoredTable(table, store) for table in TABLES}
        self._moto = Evaluator({name: table.schema for name, table in self._tables.items()})

    def call(self, operation: str, request: dict[str, Any]) -> str:
        if operation in ("Query", "Scan"):
            request = request | {"Limit": min(request.get("Limit", PAGE_ITEMS), PAGE_ITEMS)}
            name = request["TableName"]
            with self._table(name).lock, self._moto.holding([name], self._page(operation, request)):
                return self._moto.run(operation, request)

        parts = _parts(operation, request)
        named = list(dict.fromkeys((name, self._table(name).key_of(item)) for name, item in parts))
        # Sorted, so that two transactions never each hold a lock that the other needs.
        names = sorted({name for name, _ in named})
        with ExitStack() as held:
            for name in names:
                held.enter_context(self._tables[name].lock)
            lent = self._existing(named)
            if operation in ("UpdateItem", "TransactWriteItems"):
                # moto updates sets in place.
                lent = copy.deepcopy(lent)
            held.enter_context(self._moto.holding(names, lent))
            reply = self._moto.run(operation, request)
            if operation not in ("GetItem", "BatchGetItem"):
                self._commit([(self._tables[n], key, self._moto.item(n, key)) for n, key in named])
            return reply

    def expire(self, now_ms: int) -> None:
        now = now_ms / 1000
        for table in self._tables.values():
            with table.lock:
                due = [key for key, seconds in table.expiries.items() if seconds < now]
            for start in range(0, len(due), PAGE_ITEMS):
                with table.lock:
                    keys = due[start : start + PAGE_ITEMS]
                    still_due = [key for key in keys if table.expiries.get(key, now) < now]
                    self._commit([(table, key, None) for key in still_due], expired=True)

    def _commit(
        self, writes: Sequence[tuple[StoredTable, Key, Item | None]], *, expired: bool = False
    ) -> None:
        edits = [
            (table, key, old, new)
            for table, key, new in writes
            if (old := table.items.get(key)) != new
        ]
        changes = []
        with self._store.lock:
            for table, key, old, new in edits:
                changes.append(Change(table.schema.name, key, new))
                changes += self._outbox.entries(table.schema, old, new, expired=expired)
            self._store.commit(changes)
        for table, key, old, new in edits:
            table.reindex(key, old, new)

    def _existing(self, named: list[tuple[str, Key]]) -> list[tuple[str, Key, Item]]:
        return [
            (name, key, item) for name, key in named if (item := self._tables[name].items.get(key))
        ]

    def _page(self, operation: str, request: dict[str, Any]) -> list[tuple[str, Key, Item]]:
        name, index = request["TableName"], request.get("IndexName")
        table = self._table(name)
        if index not in table.orderings:
            raise AwsError("ValidationException", f"The table has no index named {index}")
        ordering = table.orderings[index]
        span = ordering.everything()
        if operation == "Query":
            for column, (comparison, operands) in enumerate(self._moto.key_conditions(request)):
                span = ordering.narrow(span, column, comparison, operands)
        keys = ordering.page(
            span,
            request.get("ExclusiveStartKey"),
            forward=request.get("ScanIndexForward", True),
            # From one more, moto sees that another page follows.
            count=request["Limit"] + 1,
        )
        items = table.items
        return [(name, key, table.as_indexed(items[key]) if index else items[key]) for key in keys]

    def _table(self, name: str) -> StoredTable:
        if name not in self._tables:
            raise AwsError("ResourceNotFoundException", "Requested resource not found")
        return self._tables[name]


def _parts(operation: str, request: dict[str, Any]) -> Iterator[tuple[str, Item]]:
    """Each table name in a request, with a key or a whole item."""
    match operation:
        case "GetItem" | "PutItem" | "UpdateItem" | "DeleteItem":
            yield request["TableName"], _target(request)
        case "BatchGetItem":
            for name, wanted in request["RequestItems"].items():
                yield from ((name, key) for key in wanted["Keys"])
        case "BatchWriteItem":
            for name, writes in request["RequestItems"].items():
                yield from ((name, _target(part)) for write in writes for part in write.values())
        case "TransactWriteItems":
            for write in request["TransactItems"]:
                yield from ((part["TableName"], _target(part)) for part in write.values())
        case _:
            raise AwsError("UnknownOperationException", f"{operation} is not offered locally")


def _target(part: dict[str, Any]) -> Item:
    return part.get("Key") or part.get("Item") or {}
