"""DynamoDB's expressions on plain items, by moto's parsers. All of moto would be too slow."""

from __future__ import annotations

import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from moto.dynamodb.comparisons import get_filter_expression
from moto.dynamodb.models import dynamo_type
from moto.dynamodb.parsing import expressions
from moto.dynamodb.parsing.executors import UpdateExpressionExecutor
from moto.dynamodb.parsing.validators import UpdateExpressionValidator

from minesweeper.storage.dynamo.items import Item

_ABSENT = re.compile(r"attribute_not_exists\((\w+)\)")
_EQUAL = re.compile(r"(\w+) = (:\w+)")


def condition(expression: str | None, values: Item) -> Callable[[Item], bool]:
    """A missing item is an empty one. The two commonest forms skip the parser, for speed."""
    if not expression:
        return lambda _: True
    if absent := _ABSENT.fullmatch(expression):
        return lambda item: absent[1] not in item
    if equal := _EQUAL.fullmatch(expression):
        return lambda item: bool(item.get(equal[1]) == values[equal[2]])
    parsed = get_filter_expression(expression, None, values)
    return lambda item: bool(parsed.expr(_to_moto(item) if item else None))


def updated(item: Item, expression: str, values: Item) -> Item:
    changing = _to_moto(item)
    parser = expressions.UpdateExpressionParser  # type: ignore[attr-defined]
    table: Any = SimpleNamespace(table_key_attrs=[], attr=[], attribute_keys=[])
    tree = UpdateExpressionValidator(
        parser.make(expression), {}, values, changing, table
    ).validate()
    tree.normalize()
    UpdateExpressionExecutor(tree, changing, {}).execute()
    return {name: value.to_regular_json() for name, value in changing.attrs.items()}


def _to_moto(item: Item) -> Any:
    return dynamo_type.Item(dynamo_type.DynamoType({"S": ""}), None, item)
