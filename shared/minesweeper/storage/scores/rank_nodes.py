"""The stored nodes of the trees that count each leaderboard's scores, four levels of 64.

A score is four digits in base 64. The node for its first n digits counts the scores under each
next digit. A leaderboard begins with one tree, shard 0. A busy one gains shards 1 to n, which take
all later changes, so a count there may be negative: only the sum over all shards means anything.
"""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, number, read_number, text
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.scores.leaderboard import Leaderboard

_LEVELS = 4
_BITS = 6
# In milliseconds it is 4 h 39 min, which covers the slowest win that can rank.
MAX_SCORE = (1 << _BITS * _LEVELS) - 1
_PARTITION = "rank#"

NODE = Format("rank counter", 2)
# Release 1.1 knows neither shards nor negative counts. It may still open a node that has neither.
_UNSHARDED = NODE._replace(number=1)
_COUNTS = "n"
_REVISION = "r"
_SHARDS = "s"


class NodeId(NamedTuple):
    leaderboard: Leaderboard
    level: int = 0
    prefix: int = 0
    shard: int = 0

    @property
    def is_leaf(self) -> bool:
        return self.level == _LEVELS - 1

    @property
    def children(self) -> list[NodeId]:
        first = self.prefix << _BITS
        return [
            self._replace(level=self.level + 1, prefix=first + digit) for digit in range(1 << _BITS)
        ]

    @property
    def lineage(self) -> list[NodeId]:
        """This node and those above it."""
        ups = range(self.level + 1)
        return [
            self._replace(level=self.level - up, prefix=self.prefix >> _BITS * up) for up in ups
        ]

    def in_shard(self, shard: int) -> NodeId:
        return NodeId(self.leaderboard, self.level, self.prefix, shard)


class Node(NamedTuple):
    counts: Mapping[int, int]
    revision: str | None
    """New at each write; None for a node that is not stored."""
    shards: int = 0
    """On the root of shard 0, the number of the leaderboard's last shard. It never falls."""


ABSENT = Node({}, None)


def path(leaderboard: Leaderboard, score: int) -> Iterator[tuple[NodeId, int]]:
    """The nodes of shard 0 that count a score, from the root down, each with its digit."""
    if not 0 <= score <= MAX_SCORE:
        raise ValueError(f"{leaderboard.name} cannot rank a score of {score}")
    for level in range(_LEVELS):
        prefix, digit = divmod(score >> _BITS * (_LEVELS - 1 - level), 1 << _BITS)
        yield NodeId(leaderboard, level, prefix), digit


def leaf_of(leaderboard: Leaderboard, score: int) -> NodeId:
    return NodeId(leaderboard, _LEVELS - 1, score >> _BITS)


def put_node(
    node: NodeId, before: Node, counts: Mapping[int, int], shards: int = 0
) -> Write | None:
    """Replace a node if it is still as it was read."""
    counts = {digit: count for digit, count in counts.items() if count}
    shards = max(shards, before.shards)
    if (counts, shards) == (before.counts, before.shards):
        return None
    condition, values = "attribute_not_exists(pk)", None
    if before.revision:
        condition, values = f"{_REVISION} = :r", {":r": text(before.revision)}
    sharded = node.shard or shards or min(counts.values(), default=0) < 0
    # In a later shard, one player's arrival and another's departure can cancel out. The empty
    # node is kept there, so that its revision tells a recount that the entries have changed.
    if not (counts or sharded):
        return Write("Delete", SCORES, _key(node), condition, values)
    item = {
        **(NODE if sharded else _UNSHARDED).attribute,
        **_key(node),
        **node.leaderboard.expiry,
        _REVISION: text(secrets.token_hex(6)),
        _COUNTS: {"M": {str(digit): number(count) for digit, count in counts.items()}},
    }
    if shards:
        item[_SHARDS] = number(shards)
    return Write("Put", SCORES, item, condition, values)


def load(db: Database, wanted: Collection[NodeId]) -> dict[NodeId, Node]:
    items = db.get_many(SCORES, [_key(node) for node in wanted])
    return dict.fromkeys(wanted, ABSENT) | _parse(items)


def load_roots(db: Database, leaderboards: Iterable[Leaderboard]) -> dict[Leaderboard, Node]:
    roots = load(db, {NodeId(leaderboard) for leaderboard in leaderboards})
    return {node.leaderboard: root for node, root in roots.items()}


def scan(db: Database) -> dict[NodeId, Node]:
    return _parse(db.scan(SCORES))


def _parse(items: Iterable[Item]) -> dict[NodeId, Node]:
    nodes = {}
    for item in items:
        if item["pk"]["S"].startswith(_PARTITION):
            NODE.check(item)
            name = item["pk"]["S"].removeprefix(_PARTITION)
            shard, name = name.split("#", 1) if name[0].isdigit() else (0, name)
            level, prefix = map(int, item["sk"]["S"].split("#"))
            counts = {int(digit): int(count["N"]) for digit, count in item[_COUNTS]["M"].items()}
            node = NodeId(Leaderboard.named(name), level, prefix, int(shard))
            nodes[node] = Node(counts, item[_REVISION]["S"], read_number(item, _SHARDS))
    return nodes


def _key(node: NodeId) -> Item:
    # Each shard has its own partition key, as one partition takes only 1,000 writes a second.
    shard = f"{node.shard}#" if node.shard else ""
    return key(_PARTITION + shard + node.leaderboard.name, f"{node.level}#{node.prefix}")
