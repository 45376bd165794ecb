"""Sorted lists, kept in a table's sparse index: an item is listed while it has the index's keys."""

from __future__ import annotations

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.dynamo.items import Item, text
from minesweeper.storage.dynamo.schema import GROUP, ORDER, Table


def listing(group: str, order: str) -> Item:
    return {GROUP: text(group), ORDER: text(order)}


def descending(
    db: Database, table: Table, group: str, before: str | None, limit: int | None
) -> list[Item]:
    """Keys alone, from an index that may lag."""
    condition, values = f"{GROUP} = :g", {":g": text(group)}
    if before:
        condition, values = f"{condition} AND {ORDER} < :o", values | {":o": text(before)}
    return list(db.query(table, condition, values, on_index=True, descending=True, limit=limit))


def with_prefix(
    db: Database, table: Table, player_id: str, prefix: str, limit: int | None = None
) -> list[Item]:
    """A player's items of one kind, the highest sort key first."""
    values = {":p": text(player_id), ":s": text(prefix)}
    condition = "pk = :p AND begins_with(sk, :s)"
    return list(db.query(table, condition, values, descending=True, limit=limit))


def key_of(item: Item) -> Item:
    return {"pk": item["pk"], "sk": item["sk"]}


def read_text(item: Item, name: str) -> str:
    """Text that is left out stands for the empty string."""
    value: str = item[name]["S"] if name in item else ""
    return value


def texts(values: dict[str, str]) -> Item:
    return {name: text(value) for name, value in values.items() if value}
