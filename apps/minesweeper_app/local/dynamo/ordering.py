"""The order of a table or an index, so that a page is found without reading the rest."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.dynamo.schema import Attribute
from minesweeper_app.local.dynamo.store import Key


class Ordering:
    """Rows of an item's values for the index's keys, if any, then the table's."""

    def __init__(
        self, index_keys: Sequence[Attribute], keys: Sequence[Attribute], items: Iterable[Item]
    ) -> None:
        self._attributes = [*index_keys, *keys]
        self._key_starts = len(index_keys)
        self._rows = sorted(filter(None, map(self._row, items)))

    def replace(self, old: Item | None, new: Item | None) -> None:
        before, after = old and self._row(old), new and self._row(new)
        if before != after:
            if before:
                del self._rows[bisect_left(self._rows, before)]
            if after:
                insort(self._rows, after)

    def everything(self) -> range:
        return range(len(self._rows))

    def narrow(self, span: range, column: int, comparison: str, operands: list[Item]) -> range:
        """The part of `span` that meets a key condition. Earlier columns must be equal in it."""
        values = [_value(self._attributes[column], operand) for operand in operands]
        width = len(values[0]) if comparison == "BEGINS_WITH" else None

        def cell(row: tuple[Any, ...]) -> Any:
            return row[column] if width is None else row[column][:width]

        low = bisect_left(self._rows, values[0], span.start, span.stop, key=cell)
        high = bisect_right(self._rows, values[-1], span.start, span.stop, key=cell)
        return {
            "LT": range(span.start, low),
            "LE": range(span.start, high),
            "GT": range(high, span.stop),
            "GE": range(low, span.stop),
        }.get(comparison, range(low, high))

    def page(self, span: range, after: Item | None, *, forward: bool, count: int) -> list[Key]:
        if after and (row := self._row(after)):
            if forward:
                span = range(bisect_right(self._rows, row, span.start, span.stop), span.stop)
            else:
                span = range(span.start, bisect_left(self._rows, row, span.start, span.stop))
        wanted = span[:count] if forward else span[-count:]
        return [self._rows[at][self._key_starts :] for at in wanted]

    def _row(self, item: Item) -> tuple[Any, ...] | None:
        """None for an item that a sparse index leaves out."""
        try:
            return tuple([_value(key, item[key.name]) for key in self._attributes])
        except KeyError:
            return None


def _value(attribute: Attribute, typed: Item) -> Any:
    return Decimal(typed["N"]) if attribute.type == "N" else typed["S"]
