"""What a function may do to a table. CDK turns these into its role."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.storage.dynamo.schema import Table


class Grant(NamedTuple):
    table: Table
    actions: tuple[str, ...]
    """IAM actions without the `dynamodb:` prefix."""
    on_index: bool = False


def allow(table: Table, *actions: str) -> Grant:
    return Grant(table, actions)


def allow_index_query(table: Table) -> Grant:
    return Grant(table, ("Query",), on_index=True)
