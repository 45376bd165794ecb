"""A DynamoDB table as a SQLite table, with its index and its TTL as indexes on the items' JSON."""

from __future__ import annotations

from typing import Any

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import EXPIRES, Attribute, Table
from minesweeper_app.local.dynamo.evaluator import KeyCondition
from minesweeper_app.local.dynamo.store import Key, Store
from minesweeper_app.local.errors import AwsError

_TTL = Attribute(EXPIRES, "N")
# No byte of UTF-8 is as high as ff.
_SQL = {"BETWEEN": "BETWEEN ? AND ?", "BEGINS_WITH": "BETWEEN ? AND ? || x'ff'"}


def create(store: Store, table: Table) -> None:
    """Adds whatever the database lacks. SQLite fills a new index from the items that are there."""
    store.create_table(table.name)
    for keys in [[_TTL], *([[table.index.partition, table.index.sort]] if table.index else [])]:
        name, columns = "_".join(key.name for key in keys), [_column(key) for key in keys]
        store.run(
            f'CREATE INDEX IF NOT EXISTS "{table.name}_by_{name}" ON "{table.name}" '
            f"({', '.join(columns)}, pk, sk) WHERE {columns[0]} IS NOT NULL"
        )


def key_of(table: Table, item: Item) -> Key:
    return _value(table.partition, item), _value(table.sort, item) if table.sort else ""


def expired(store: Store, table: Table, now_ms: int, limit: int) -> dict[Key, Item]:
    return store.select(table.name, f"WHERE {_column(_TTL)} < ? LIMIT ?", now_ms / 1000, limit)


def page(
    store: Store, table: Table, request: dict[str, Any], conditions: list[KeyCondition]
) -> dict[Key, Item]:
    """The items of a Query or Scan, and one more, from which moto sees that a page follows."""
    index = table.index if "IndexName" in request else None
    index_keys = [index.partition, index.sort] if index else []
    keys = [*index_keys, *filter(None, (table.partition, table.sort))]
    columns = [*map(_column, index_keys), "pk", "sk"][: len(keys)]
    # A query's partition key is fixed, so the rest give its order.
    first = 1 if conditions and len(keys) > 1 else 0
    order = columns[first:]
    after, direction = (">", "ASC") if request.get("ScanIndexForward", True) else ("<", "DESC")

    where, values = [], []
    if start := request.get("ExclusiveStartKey"):
        position = [_value(key, start) for key in keys[first:]]
        # The first is implied by the second, but lets SQLite seek in an index on expressions.
        where.append(f"{order[0]} {after}= ?")
        where.append(f"({', '.join(order)}) {after} ({', '.join('?' * len(order))})")
        values += [position[0], *position]
    for key, column, (comparison, operands) in zip(keys, columns, conditions, strict=False):
        sql = _SQL.get(comparison, f"{comparison} ?")
        where.append(f"{column} {sql}")
        values += [_value(key, {key.name: each}) for each in (operands * 2)[: sql.count("?")]]
    where += [f"{column} IS NOT NULL" for column in columns]
    ordering = ", ".join(f"{column} {direction}" for column in order)
    clause = f"WHERE {' AND '.join(where)} ORDER BY {ordering} LIMIT ?"
    items = store.select(table.name, clause, *values, request["Limit"] + 1)
    if not index:
        return items
    projected = {*(key.name for key in keys), *index.projected}
    return {key: {n: item[n] for n in item if n in projected} for key, item in items.items()}


def _column(attribute: Attribute) -> str:
    text = f"json_extract(value, '$.{attribute.name}.{attribute.type}')"
    # The cast also makes SQLite read the values that it is compared with as numbers.
    return f"CAST({text} AS NUMERIC)" if attribute.type == "N" else text


def _value(attribute: Attribute, item: Item) -> str:
    try:
        return str(item[attribute.name][attribute.type])
    except KeyError:
        message = "The provided key element does not match the schema"
        raise AwsError("ValidationException", message) from None
