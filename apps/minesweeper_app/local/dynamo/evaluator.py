"""moto, as the judge of one DynamoDB request at a time.

Left to hold the data, moto would copy whole tables for a transaction, walk them for a query, and
show a write before it is on disk. So it is lent only the items that a request can touch. It checks
the request, evaluates its expressions and words the reply; then the items are taken back.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from botocore import xform_name
from moto.dynamodb.models import DynamoDBBackend
from moto.dynamodb.models.dynamo_type import DynamoType
from moto.dynamodb.models.dynamo_type import Item as MotoItem
from moto.dynamodb.models.table import Table as MotoTable
from moto.dynamodb.models.utilities import dynamo_json_dump
from moto.dynamodb.parsing.key_condition_expression import parse_expression
from moto.dynamodb.responses import DynamoHandler

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import Table, create_table_request
from minesweeper_app.local.clients import REGION
from minesweeper_app.local.dynamo.store import Key

_ACCOUNT = "000000000000"
_COMPARISONS = {"=": "EQ", "<": "LT", "<=": "LE", ">": "GT", ">=": "GE"}


class _LentTable(MotoTable):
    def __deepcopy__(self, memo: dict[int, Any]) -> _LentTable:
        # moto copies in order to roll back, but all that a failed request did is thrown away.
        return self


class _Handler(DynamoHandler):
    def __init__(self, backend: DynamoDBBackend, request: dict[str, Any]) -> None:
        super().__init__()
        self._backend = backend
        self.body = self.params = request

    @property
    def dynamodb_backend(self) -> DynamoDBBackend:
        return self._backend


class Evaluator:
    """One thread at a time may use each table. Raises moto's own errors."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._backend = DynamoDBBackend(REGION, _ACCOUNT)
        for name, table in tables.items():
            request = create_table_request(table, name)
            self._backend.tables[name] = _LentTable(  # type: ignore[abstract]
                name,
                _ACCOUNT,
                REGION,
                schema=request["KeySchema"],
                attr=request["AttributeDefinitions"],
                global_indexes=request.get("GlobalSecondaryIndexes"),
            )

    @contextmanager
    def holding(
        self, tables: Iterable[str], items: Iterable[tuple[str, Key, Item]]
    ) -> Iterator[None]:
        try:
            for name, key, item in items:
                partition, sort = _moto_key(key)
                held: Any = self._backend.tables[name].items
                place, slot = (held[partition], sort) if sort else (held, partition)
                place[slot] = lent = MotoItem(partition, sort, {})
                # Past moto's check of the size, which is quadratic and which the item has passed.
                dict.update(lent.attrs, {field: DynamoType(v) for field, v in item.items()})
            yield
        finally:
            for name in tables:
                self._backend.tables[name].items.clear()
            # moto keeps every item that it ever made, for its dashboard.
            MotoItem.instances_tracked.clear()  # type: ignore[attr-defined]

    def run(self, operation: str, request: dict[str, Any]) -> str:
        handler = _Handler(self._backend, request)
        return dynamo_json_dump(getattr(handler, xform_name(operation))().result)

    def item(self, table: str, key: Key) -> Item | None:
        held = self._backend.tables[table].get_item(*_moto_key(key))
        return json.loads(dynamo_json_dump(held.attrs)) if held else None

    def key_conditions(self, query: dict[str, Any]) -> list[tuple[str, list[Item]]]:
        """The comparison and its operands for the partition key, then for the sort key, if any."""
        partitions, sorts, _ = parse_expression(
            key_condition_expression=query["KeyConditionExpression"],
            expression_attribute_names=query.get("ExpressionAttributeNames", {}),
            expression_attribute_values=query.get("ExpressionAttributeValues", {}),
            schema=self._backend.get_schema(query["TableName"], query.get("IndexName")),
        )
        return [("EQ", [value]) for _, value in partitions] + [
            (_COMPARISONS.get(how, how.upper()), values) for _, how, values in sorts
        ]


def _moto_key(key: Key) -> tuple[DynamoType, DynamoType | None]:
    return DynamoType({"S": key[0]}), DynamoType({"S": key[1]}) if len(key) > 1 else None
