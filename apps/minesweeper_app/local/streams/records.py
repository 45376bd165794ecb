"""Stream records in the shape that Lambda delivers, and Lambda's filters over them."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping
from typing import Any, TypeAlias

from minesweeper.api.streams.workers import Worker
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import Table
from minesweeper_app.local.clients import ACCOUNT, REGION

Record: TypeAlias = dict[str, Any]


def stream_record(
    table: Table, old: Item | None, new: Item | None, sequence: str, *, expired: bool = False
) -> Record:
    item = new or old or {}
    change: dict[str, Any] = {
        "ApproximateCreationDateTime": int(time.time()),
        "Keys": {key.name: item[key.name] for key in (table.partition, table.sort) if key},
        "SequenceNumber": sequence,
        "StreamViewType": table.stream,
    }
    if new:
        change["NewImage"] = new
    if old and table.stream == "NEW_AND_OLD_IMAGES":
        change["OldImage"] = old
    record = {
        "eventID": sequence,
        "eventName": "REMOVE" if not new else "MODIFY" if old else "INSERT",
        "eventVersion": "1.1",
        "eventSource": "aws:dynamodb",
        "awsRegion": REGION,
        "dynamodb": change | {"SizeBytes": len(json.dumps(change))},
        "eventSourceARN": f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{table.name}/stream/local",
    }
    if expired:
        record["userIdentity"] = {"type": "Service", "principalId": "dynamodb.amazonaws.com"}
    return record


def sequence_of(record: Record) -> str:
    return str(record["dynamodb"]["SequenceNumber"])


def wants(worker: Worker, record: Record) -> bool:
    return any(_matches(pattern, record) for pattern in worker.filters)


def _matches(pattern: Any, value: Any) -> bool:
    if isinstance(pattern, Mapping):
        fields = value if isinstance(value, Mapping) else {}
        return all(_matches(inner, fields.get(name)) for name, inner in pattern.items())
    return any(_meets(rule, value) for rule in pattern)


def _meets(rule: Any, value: Any) -> bool:
    match rule:
        case {"exists": wanted}:
            return bool(wanted) == (value is not None)
        case {"prefix": prefix}:
            return isinstance(value, str) and value.startswith(prefix)
        case dict():
            raise NotImplementedError(f"the local server has no filter rule like {rule}")
    return bool(rule == value)
