"""moto, to validate and evaluate one DynamoDB request.

If it held the data, moto would copy whole tables for a transaction, walk them for a query, and
show a write before it is on disk. So each request gets a moto of its own, loaded with only the
items that the request can touch.
"""

from __future__ import annotations

import copy
import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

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
from minesweeper_app.local.clients import ACCOUNT, REGION
from minesweeper_app.local.dynamo.store import Key

KeyCondition: TypeAlias = tuple[str, list[Item]]
"""A comparison, such as <= or BEGINS_WITH, and its operands."""


class _Table(MotoTable):
    def __deepcopy__(self, memo: dict[int, Any]) -> _Table:
        # moto copies in order to roll back, but all that a failed request did is thrown away.
        return self


class Evaluator(DynamoHandler):
    """Raises moto's own errors."""

    def __init__(self, tables: Mapping[str, Table], request: dict[str, Any]) -> None:
        super().__init__()
        self.body = self.params = request
        self._backend = DynamoDBBackend(REGION, ACCOUNT)
        for name, table in tables.items():
            self._backend.tables[name] = copy.copy(_empty_table(name, table))
            self._backend.tables[name].items = defaultdict(dict)

    @property
    def dynamodb_backend(self) -> DynamoDBBackend:
        return self._backend

    def load(self, table: str, key: Key, item: Item) -> None:
        partition, sort = self._key(table, key)
        items: Any = self._backend.tables[table].items
        place, slot = (items[partition], sort) if sort else (items, partition)
        place[slot] = loaded = MotoItem(partition, sort, {})
        # Past moto's check of the size, which is quadratic and which the item has passed.
        dict.update(loaded.attrs, {field: DynamoType(value) for field, value in item.items()})

    def run(self, operation: str) -> str:
        try:
            return dynamo_json_dump(getattr(self, xform_name(operation))().result)
        finally:
            # moto keeps every object that it ever made, for its dashboard.
            for model in (MotoItem, _Table):
                model.instances_tracked.clear()  # type: ignore[union-attr]

    def item(self, table: str, key: Key) -> Item | None:
        found = self._backend.tables[table].get_item(*self._key(table, key))
        return json.loads(dynamo_json_dump(found.attrs)) if found else None

    def key_conditions(self) -> list[KeyCondition]:
        """A query's condition on the partition key, then on the sort key, if any."""
        partitions, sorts, _ = parse_expression(
            key_condition_expression=self.body["KeyConditionExpression"],
            expression_attribute_names=self.body.get("ExpressionAttributeNames", {}),
            expression_attribute_values=self.body.get("ExpressionAttributeValues", {}),
            schema=self._backend.get_schema(self.body["TableName"], self.body.get("IndexName")),
        )
        return [("=", [partitions[0][1]]), *((how.upper(), values) for _, how, values in sorts)]

    def _key(self, table: str, key: Key) -> tuple[DynamoType, DynamoType | None]:
        partition, sort = (DynamoType({"S": part}) for part in key)
        return partition, sort if self._backend.tables[table].has_range_key else None


@cache
def _empty_table(name: str, table: Table) -> _Table:
    request = create_table_request(table, name)
    return _Table(  # type: ignore[abstract]
        name,
        ACCOUNT,
        REGION,
        schema=request["KeySchema"],
        attr=request["AttributeDefinitions"],
        global_indexes=request.get("GlobalSecondaryIndexes"),
    )
