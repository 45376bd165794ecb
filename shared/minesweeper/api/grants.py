"""What a function may do to a table. CDK turns these into its role."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.storage.dynamo.schema import PLAYERS, Table


class Grant(NamedTuple):
    table: Table
    actions: tuple[str, ...]
    """IAM actions without the `dynamodb:` prefix."""
    on_index: bool = False
    key_prefix: str = ""
    """On AWS, it holds only for the partition keys that begin with this."""

    def is_within(self, other: Grant) -> bool:
        same_items = self._replace(actions=other.actions) == other
        return same_items and set(self.actions) <= set(other.actions)


def allow(table: Table, *actions: str) -> Grant:
    return Grant(table, actions)


def allow_index_query(table: Table) -> Grant:
    return Grant(table, ("Query",), on_index=True)


PROFILES = allow(PLAYERS, "GetItem")
# Costly routes are public, so this must not reach the profiles in the same table.
SHARES = Grant(PLAYERS, ("BatchGetItem", "UpdateItem"), key_prefix="share#")
