"""Which workers a call may have made a stream record for.

Each poll takes turns with the moves, so a write must not wake a worker that it does not concern.
A worker that is not woken, as after a lost reply, finds its record at its next idle poll.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from minesweeper.api.streams.workers import WORKERS, Worker
from minesweeper.storage.dynamo.items import Item
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.streams.records import wants


def workers_to_wake(operation: str, request: Any, reply: Any) -> Iterator[Worker]:
    for table, item in _written(operation, request, reply):
        # The item holds its keys too.
        record = {"eventName": "MODIFY", "dynamodb": {"Keys": item, "NewImage": item}}
        for worker in WORKERS:
            if SETTINGS.tables[worker.source.name] == table and (not item or wants(worker, record)):
                yield worker


def _written(operation: str, request: Any, reply: Any) -> Iterator[tuple[str, Item | None]]:
    """Each write's table, and the item that it left, where the call shows one."""
    if operation in ("put_item", "delete_item"):
        yield request["TableName"], request.get("Item")
    elif operation == "update_item":
        whole = request.get("ReturnValues") == "ALL_NEW"
        yield request["TableName"], reply["Attributes"] if whole else None
    elif operation == "batch_write_item":
        yield from ((table, None) for table in request["RequestItems"])
    elif operation == "transact_write_items":
        for each in request["TransactItems"]:
            [(kind, write)] = each.items()
            if kind != "ConditionCheck":
                yield write["TableName"], write.get("Item")
