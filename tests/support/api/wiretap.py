"""Watching the calls that a backend makes, and checking what moto would let pass."""

import re
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from minesweeper_app.local.clients import SETTINGS

_TABLES = {deployed: name for name, deployed in SETTINGS.tables.items()}
_IN_TRANSACTION = {
    "Put": "PutItem",
    "Update": "UpdateItem",
    "Delete": "DeleteItem",
    "ConditionCheck": "ConditionCheckItem",
}


class Call(NamedTuple):
    operation: str
    request: dict

    @property
    def parts(self):
        """Each (IAM action, table, request) within the call."""
        if self.operation == "TransactWriteItems":
            writes = [next(iter(write.items())) for write in self.request["TransactItems"]]
            return [(_IN_TRANSACTION[kind], _TABLES[it["TableName"]], it) for kind, it in writes]
        if "RequestItems" in self.request:
            batches = self.request["RequestItems"].items()
            return [(self.operation, _TABLES[table], batch) for table, batch in batches]
        if "TableName" in self.request:
            return [(self.operation, _TABLES[self.request["TableName"]], self.request)]
        return []

    @property
    def needs(self):
        return {(table, action, "IndexName" in part) for action, table, part in self.parts}

    @property
    def is_write(self):
        return any(verb in self.operation for verb in ("Put", "Update", "Delete", "Write"))


def granted(grants):
    return {(it.table.name, action, it.on_index) for it in grants for action in it.actions}


class Wiretap:
    def __init__(self, clients):
        self._clients = clients
        self._listeners = ContextVar("listeners", default=())

    def clients(self, service, config):
        client = self._clients(service, config)
        client.meta.events.register("provide-client-params", self._hear)
        return client

    @contextmanager
    def listening(self):
        """The calls that this thread makes within the block."""
        calls = []
        token = self._listeners.set((*self._listeners.get(), calls))
        try:
            yield calls
        finally:
            self._listeners.reset(token)

    @contextmanager
    def muted(self):
        """For what someone else does in the middle of a call that is being listened to."""
        token = self._listeners.set(())
        try:
            yield
        finally:
            self._listeners.reset(token)

    def _hear(self, params, model, **_):
        for calls in self._listeners.get():
            calls.append(Call(model.name, dict(params)))


def check_as_dynamodb_would(call):
    keys = []
    for action, table, part in call.parts:
        if action in ("GetItem", "BatchGetItem", "Query", "Scan"):
            assert part.get("ConsistentRead", False) == ("IndexName" not in part), part
        if isinstance(part, list):
            assert 1 <= len(part) <= 25
            continue
        expressions = " ".join(value for name, value in part.items() if name.endswith("Expression"))
        values = part.get("ExpressionAttributeValues", {})
        assert set(re.findall(r":\w+", expressions)) == set(values), part
        for item in part.get("Keys") or [part.get("Key") or part.get("Item") or {}]:
            key = [item[name]["S"] for name in ("i", "pk", "sk") if name in item]
            assert all(0 < len(text.encode()) <= 1024 for text in key), key
            keys.append((table, *key))
    assert len(set(keys)) == len(keys) <= 100, keys
