"""The functions that read a table's stream, declared once for CDK and the local server."""

from __future__ import annotations

from typing import Any, NamedTuple

from minesweeper.api.grants import Grant, allow, allow_index_query
from minesweeper.storage.dynamo.schema import GAMES, MATCHES, PLAYERS, SCORES, Table


class Worker(NamedTuple):
    module: str
    """Its handler's module in `minesweeper_functions`, as `subject.name`."""
    source: Table
    filters: tuple[dict[str, Any], ...]
    """Lambda event filter patterns; a record that matches none invokes nothing."""
    grants: tuple[Grant, ...]
    batch_size: int = 25
    parallel_batches: int = 1
    """For each shard of the stream, up to 10. One item's records stay in order."""
    pushes: bool = False
    """It may send to open sockets, and needs only the last of an item's waiting records."""
    deletes_users: bool = False
    """It may find and delete users of the stack's Cognito pool."""
    needs_hold_times: bool = False

    @property
    def name(self) -> str:
        """Alarms, outputs and the local server's stored stream positions use it."""
        return self.module.partition(".")[2]


RECORD = Worker(
    "scores.record",
    GAMES,
    ({"dynamodb": {"NewImage": {"s": {"S": ["won", "lost"]}}}},),
    (
        allow(GAMES, "GetItem", "PutItem", "DeleteItem"),
        allow(PLAYERS, "GetItem", "ConditionCheckItem"),
        allow(SCORES, "GetItem", "BatchGetItem", "Query", "PutItem", "DeleteItem"),
    ),
    # One writer records under 20 wins a second, and a shard's moves can bring more.
    parallel_batches=10,
)
SWEEP = Worker(
    "personal_data.sweep",
    PLAYERS,
    (
        {"dynamodb": {"NewImage": {"s": {"S": ["erased"]}}}},
        # One last pass when the tombstone expires, for anything that was still on its way.
        {"eventName": ["REMOVE"], "dynamodb": {"OldImage": {"s": {"S": ["erased"]}}}},
    ),
    (
        allow(GAMES, "BatchWriteItem"),
        allow_index_query(GAMES),
        allow(PLAYERS, "GetItem", "Query", "UpdateItem", "DeleteItem", "BatchWriteItem"),
        allow(
            SCORES, "GetItem", "BatchGetItem", "Query", "PutItem", "DeleteItem", "BatchWriteItem"
        ),
        allow(MATCHES, "GetItem", "BatchGetItem", "Query"),
        allow(MATCHES, "PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem"),
    ),
    # One record can keep a sweep busy for a minute.
    batch_size=1,
    deletes_users=True,
)
RATE = Worker(
    "matches.rate",
    MATCHES,
    (
        {"dynamodb": {"NewImage": {"q": {"S": ["pending"]}, "s": {"S": [{"exists": True}]}}}},
        # A duel that ran out of time has no result until it is read, which its players may not do.
        {"eventName": ["REMOVE"], "dynamodb": {"Keys": {"sk": {"S": ["deadline"]}}}},
    ),
    (
        allow(MATCHES, "GetItem", "PutItem"),
        allow(PLAYERS, "GetItem", "ConditionCheckItem"),
    ),
    needs_hold_times=True,
)
RECHECK = Worker(
    "moderation.recheck",
    PLAYERS,
    ({"dynamodb": {"NewImage": {"j": {"S": ["games", "duels", "name"]}}}},),
    (
        *RECORD.grants,
        allow_index_query(GAMES),
        allow(PLAYERS, "PutItem", "DeleteItem"),
        allow(MATCHES, "GetItem", "Query", "BatchGetItem", "PutItem", "UpdateItem"),
    ),
    batch_size=1,
)
PUSH = Worker(
    "matches.push",
    MATCHES,
    ({"dynamodb": {"NewImage": {"sk": {"S": ["match"]}}}},),
    (allow(MATCHES, "GetItem", "UpdateItem"),),
    batch_size=100,
    pushes=True,
)
WORKERS = (RECORD, SWEEP, RECHECK, RATE, PUSH)
