"""Refusing a DynamoDB call as IAM would, before it is sent."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from minesweeper.storage.dynamo.database import Database


class Permission(NamedTuple):
    table: str
    action: str
    on_index: bool = False


class NotGranted(Exception):
    """A bug: a handler uses something that its row does not declare."""

    def __init__(self, what: str) -> None:
        super().__init__(f"The row of this route or worker does not grant {what}")


class RestrictedDatabase(Database):
    def __init__(self, database: Database, granted: Collection[Permission]) -> None:
        super().__init__(database._dynamodb, database._names)
        self._granted = granted

    def _call(self, operation: str, request: dict[str, Any]) -> dict[str, Any]:
        tables = {deployed: name for name, deployed in self._names.items()}
        for deployed, action in _actions(operation, request):
            needed = Permission(tables[deployed], action, "IndexName" in request)
            if needed not in self._granted:
                place = "the index of " * needed.on_index + needed.table
                raise NotGranted(f"{action} on {place}")
        return super()._call(operation, request)


def _actions(operation: str, request: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each table that a call names, with its IAM action. A transaction has one for each write."""
    if operation == "transact_write_items":
        for write in request["TransactItems"]:
            [(kind, part)] = write.items()
            yield part["TableName"], f"{kind}Item"
    else:
        for table in request.get("RequestItems") or [request["TableName"]]:
            yield table, operation.title().replace("_", "")
