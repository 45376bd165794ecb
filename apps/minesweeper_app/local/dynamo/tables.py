"""A table's items in the store, in DynamoDB's wire format, with their orderings."""

from __future__ import annotations

import threading

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import EXPIRES, Table
from minesweeper_app.local.dynamo.ordering import Ordering
from minesweeper_app.local.dynamo.store import Key, Store
from minesweeper_app.local.errors import AwsError


class StoredTable:
    def __init__(self, schema: Table, store: Store) -> None:
        self.schema = schema
        self.lock = threading.Lock()
        """Held from reading an item to committing its change."""
        self.items: dict[Key, Item] = store.shelves[schema.name]
        keys = [key for key in (schema.partition, schema.sort) if key]
        self.key_names = [key.name for key in keys]
        self.orderings: dict[str | None, Ordering] = {None: Ordering([], keys, self.items.values())}
        """By index name, and the table's own under None."""
        if index := schema.index:
            index_keys = [index.partition, index.sort]
            self.orderings[index.name] = Ordering(index_keys, keys, self.items.values())
        self.expiries: dict[Key, float] = {}
        for key, item in self.items.items():
            self._note_expiry(key, item)

    def key_of(self, item: Item) -> Key:
        try:
            return tuple(item[name]["S"] for name in self.key_names)
        except KeyError:
            message = "The provided key element does not match the schema"
            raise AwsError("ValidationException", message) from None

    def as_indexed(self, item: Item) -> Item:
        index = self.schema.index
        assert index
        names = [*self.key_names, index.partition.name, index.sort.name, *index.projected]
        return {name: item[name] for name in names if name in item}

    def reindex(self, key: Key, old: Item | None, new: Item | None) -> None:
        for ordering in self.orderings.values():
            ordering.replace(old, new)
        self._note_expiry(key, new or {})

    def _note_expiry(self, key: Key, item: Item) -> None:
        if seconds := item.get(EXPIRES, {}).get("N"):
            self.expiries[key] = float(seconds)
        else:
            self.expiries.pop(key, None)
