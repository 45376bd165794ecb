"""Embedded DynamoDB: reads the items that a request can touch, and commits moto's changes."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import TABLES, Table
from minesweeper_app.local.dynamo import tables
from minesweeper_app.local.dynamo.evaluator import Evaluator
from minesweeper_app.local.dynamo.store import Key, Store
from minesweeper_app.local.errors import AwsError
from minesweeper_app.local.streams.outbox import Outbox

# DynamoDB may end a page anywhere. Short ones keep a long read from holding up a move.
PAGE_ITEMS = 100


class Dynamo:
    def __init__(self, store: Store, outbox: Outbox, names: Mapping[str, str]) -> None:
        self._store = store
        self._outbox = outbox
        self._tables = {names[table.name]: table for table in TABLES}
        for table in TABLES:
            tables.create(store, table)

    def call(self, operation: str, request: dict[str, Any]) -> str:
        if operation in ("Query", "Scan"):
            return self._page(operation, request)
        parts = _parts(operation, request)
        keys = [(name, tables.key_of(self._table(name), item)) for name, item in parts]
        # moto is slow, so it runs outside any transaction, and again if the items have changed.
        while True:
            with self._store.transaction(write=False) if len(keys) > 1 else nullcontext():
                before = self._read(keys)
            # moto updates sets in place.
            updating = operation in ("UpdateItem", "TransactWriteItems")
            asked, items = copy.deepcopy((request, before)) if updating else (request, before)
            moto = Evaluator({name: self._tables[name] for name, _ in keys}, asked)
            for (name, key), item in items.items():
                if item:
                    moto.load(name, key, item)
            reply = moto.run(operation)
            if operation in ("GetItem", "BatchGetItem"):
                return reply
            after = {place: moto.item(*place) for place in before}
            with self._store.transaction():
                if self._read(keys) == before:
                    for (name, key), old in before.items():
                        self._write(self._tables[name], key, old, after[name, key])
                    return reply

    def expire(self, now_ms: int) -> None:
        """Do what DynamoDB's TTL does."""
        for table in self._tables.values():
            while tables.expired(self._store, table, now_ms, 1):
                with self._store.transaction():
                    for key, old in tables.expired(self._store, table, now_ms, PAGE_ITEMS).items():
                        self._write(table, key, old, None, expired=True)

    def _read(self, keys: list[tuple[str, Key]]) -> dict[tuple[str, Key], Item | None]:
        return {(name, key): self._store.get(self._tables[name].name, key) for name, key in keys}

    def _write(
        self, table: Table, key: Key, old: Item | None, new: Item | None, *, expired: bool = False
    ) -> None:
        if new != old:
            self._store.put(table.name, key, new)
            self._outbox.add(table, old, new, expired=expired)

    def _page(self, operation: str, request: dict[str, Any]) -> str:
        request = request | {"Limit": min(request.get("Limit", PAGE_ITEMS), PAGE_ITEMS)}
        name, index = request["TableName"], request.get("IndexName")
        table = self._table(name)
        if index not in (None, table.index and table.index.name):
            raise AwsError("ValidationException", f"The table has no index named {index}")
        moto = Evaluator({name: table}, request)
        conditions = moto.key_conditions() if operation == "Query" else []
        for key, item in tables.page(self._store, table, request, conditions).items():
            moto.load(name, key, item)
        return moto.run(operation)

    def _table(self, name: str) -> Table:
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
