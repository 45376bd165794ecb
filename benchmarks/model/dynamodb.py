"""A stand-in for boto3's DynamoDB client whose calls take time, and so can conflict.

A call acts halfway through its time. A transaction holds its items from a tenth of its time until
it acts at nine tenths, even if it is then cancelled, and any other write to them fails meanwhile.
Nothing is throttled, an index lags only if `index_lag` is set, and a page ends only at its `Limit`.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from botocore.exceptions import ClientError

from benchmarks.model.expressions import condition, updated
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import TABLES, Attribute
from minesweeper_app.local.clients import SETTINGS

READ_SECONDS = 0.005
WRITE_SECONDS = 0.010
TRANSACTION_SECONDS = 0.020
# Each call's time varies by this share either way, or callers would move in step.
JITTER = 0.2

_TABLES = {SETTINGS.tables[table.name]: table for table in TABLES}


class Address(NamedTuple):
    table: str
    partition: Any
    sort: Any


class ModelDynamoDb:
    def __init__(self, sleep: Callable[[float], None], now: Callable[[], float]) -> None:
        self.items: dict[Address, Item] = {}
        self.calls: Counter[str] = Counter()
        """By operation, and by the code of each error."""
        self.writes: Counter[Address] = Counter()
        """Attempts, whether or not they succeeded."""
        self.index_lag = 0.0
        """In seconds."""
        self._sleep, self._now = sleep, now
        self._replaced: deque[tuple[float, Address, Item]] = deque()
        self._held: set[Address] = set()

    def get_item(self, **request: Any) -> Item:
        def read() -> Item:
            return {"Item": self.items.get(_address(request["TableName"], request["Key"]), {})}

        return self._timed("get_item", READ_SECONDS, read)

    def batch_get_item(self, **request: Any) -> Item:
        def read() -> Item:
            found = defaultdict(list)
            for table, batch in request["RequestItems"].items():
                for key in batch["Keys"]:
                    if item := self.items.get(_address(table, key)):
                        found[table].append(item)
            return {"Responses": found}

        return self._timed("batch_get_item", READ_SECONDS, read)

    def scan(self, **request: Any) -> Item:
        def read() -> Item:
            return {"Items": list(self._all(request["TableName"]))}

        return self._timed("scan", READ_SECONDS, read)

    def query(self, **request: Any) -> Item:
        return self._timed("query", READ_SECONDS, lambda: self._query(request))

    def put_item(self, **request: Any) -> Item:
        return self._timed("put_item", WRITE_SECONDS, lambda: self._write("Put", request))

    def update_item(self, **request: Any) -> Item:
        return self._timed("update_item", WRITE_SECONDS, lambda: self._write("Update", request))

    def delete_item(self, **request: Any) -> Item:
        return self._timed("delete_item", WRITE_SECONDS, lambda: self._write("Delete", request))

    def batch_write_item(self, **request: Any) -> Item:
        def delete() -> Item:
            left = defaultdict(list)
            for table, batch in request["RequestItems"].items():
                for entry in batch:
                    address = _address(table, entry["DeleteRequest"]["Key"])
                    if address in self._held:
                        left[table].append(entry)
                    else:
                        self.items.pop(address, None)
            return {"UnprocessedItems": left}

        return self._timed("batch_write_item", WRITE_SECONDS, delete)

    def transact_write_items(self, **request: Any) -> Item:
        self.calls["transact_write_items"] += 1
        writes = [write for entry in request["TransactItems"] for write in entry.items()]
        addresses = [_target(write) for _, write in writes]
        if not len(set(addresses)) == len(addresses) <= 100:
            raise self._error("ValidationException")
        seconds = _about(TRANSACTION_SECONDS)
        self._sleep(seconds * 0.1)
        refusals = [self._refusal(at, it) for at, (_, it) in zip(addresses, writes, strict=True)]
        held = {at for at, refusal in zip(addresses, refusals, strict=True) if not refusal}
        self._held |= held
        self._sleep(seconds * 0.8)
        self._held -= held
        if not any(refusals):
            for address, (kind, write) in zip(addresses, writes, strict=True):
                self._apply(address, kind, write)
        self._sleep(seconds * 0.1)
        if any(refusals):
            reasons = [{"Code": refusal or "None"} for refusal in refusals]
            raise self._error("TransactionCanceledException", CancellationReasons=reasons)
        return {}

    def _timed(self, operation: str, seconds: float, act: Callable[[], Item]) -> Item:
        self.calls[operation] += 1
        half = _about(seconds) / 2
        self._sleep(half)
        try:
            return act()
        finally:
            self._sleep(half)

    def _all(self, table: str) -> Iterable[Item]:
        return (item for address, item in self.items.items() if address.table == table)

    def _query(self, request: Item) -> Item:
        table = _TABLES[request["TableName"]]
        keys = table.index if table.index and "IndexName" in request else table
        expression, values = request["KeyConditionExpression"], request["ExpressionAttributeValues"]
        name, _, placeholder = expression.partition(" AND ")[0].partition(" = ")
        wanted = condition(expression, values)
        items = self._as_indexed() if "IndexName" in request else self.items
        partition, of_table = values[placeholder], request["TableName"]
        found = [
            it
            for address, it in items.items()
            if it.get(name) == partition and address.table == of_table and wanted(it)
        ]
        found.sort(key=lambda it: _value(it, keys.sort), reverse=not request["ScanIndexForward"])
        return {"Items": found[: request.get("Limit")]}

    def _as_indexed(self) -> dict[Address, Item]:
        while self._replaced and self._replaced[0][0] <= self._now() - self.index_lag:
            self._replaced.popleft()
        return self.items | {address: before for _, address, before in reversed(self._replaced)}

    def _write(self, kind: str, write: Item) -> Item:
        address = _target(write)
        if refusal := self._refusal(address, write):
            raise self._error(f"{refusal}Exception", Item=self.items.get(address))
        self._apply(address, kind, write)
        return {"Attributes": self.items[address]} if kind == "Update" else {}

    def _refusal(self, address: Address, write: Item) -> str | None:
        self.writes[address] += 1
        if address in self._held:
            return "TransactionConflict"
        holds = condition(write.get("ConditionExpression"), _values(write))
        return None if holds(self.items.get(address, {})) else "ConditionalCheckFailed"

    def _apply(self, address: Address, kind: str, write: Item) -> None:
        if self.index_lag:
            self._replaced.append((self._now(), address, self.items.get(address, {})))
        if kind == "Put":
            self.items[address] = write["Item"]
        elif kind == "Update":
            before = self.items.get(address) or write["Key"]
            self.items[address] = updated(before, write["UpdateExpression"], _values(write))
        elif kind == "Delete":
            self.items.pop(address, None)

    def _error(self, code: str, **details: Any) -> ClientError:
        self.calls[code] += 1
        response: Any = {"Error": {"Code": code}, **details}
        return ClientError(response, "model")


def _about(seconds: float) -> float:
    return seconds * random.uniform(1 - JITTER, 1 + JITTER)


def _values(write: Item) -> Item:
    return dict(write.get("ExpressionAttributeValues", {}))


def _target(write: Item) -> Address:
    return _address(write["TableName"], write.get("Key") or write["Item"])


def _address(name: str, item: Item) -> Address:
    table = _TABLES[name]
    return Address(name, _value(item, table.partition), _value(item, table.sort))


def _value(item: Item, attribute: Attribute | None) -> Any:
    if attribute is None:
        return ""
    value = item[attribute.name][attribute.type]
    return int(value) if attribute.type == "N" else value
