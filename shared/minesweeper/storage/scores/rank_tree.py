"""Exact ranks in one batch read: a tree that counts a leaderboard's scores, four levels of 64.

A score is four digits in base 64. The node for its first n digits counts the scores under each
next digit, so the better scores are the counts to the left along one path.
"""

from __future__ import annotations

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, number, text
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.scores.leaderboard import Leaderboard

_LEVELS = 4
_BITS = 6
# In milliseconds it is 4 h 39 min, which covers the slowest win that can rank.
MAX_SCORE = (1 << _BITS * _LEVELS) - 1
_PARTITION = "rank#"

NODE = Format("rank counter", 1)
_COUNTS = "n"
_REVISION = "r"


class NodeId(NamedTuple):
    leaderboard: Leaderboard
    level: int
    prefix: int

    @property
    def is_leaf(self) -> bool:
        return self.level == _LEVELS - 1

    @property
    def children(self) -> list[NodeId]:
        first = self.prefix << _BITS
        return [
            NodeId(self.leaderboard, self.level + 1, first + digit) for digit in range(1 << _BITS)
        ]

    @property
    def lineage(self) -> list[NodeId]:
        """This node and those above it."""
        ups = range(self.level + 1)
        return [NodeId(self.leaderboard, self.level - up, self.prefix >> _BITS * up) for up in ups]


class Node(NamedTuple):
    counts: Mapping[int, int]
    revision: str | None
    """New at each write; None for a node that is not stored."""


ABSENT = Node({}, None)


class Place(NamedTuple):
    better: int
    equal: int


class Ranks(NamedTuple):
    total: int
    places: dict[int, Place]


def read(db: Database, leaderboard: Leaderboard, scores: Collection[int]) -> Ranks:
    return read_many(db, {leaderboard: scores})[leaderboard]


def read_many(
    db: Database, wanted: Mapping[Leaderboard, Collection[int]]
) -> dict[Leaderboard, Ranks]:
    paths = (
        node for key, scores in wanted.items() for score in scores for node, _ in _path(key, score)
    )
    nodes = load(db, {*(NodeId(key, 0, 0) for key in wanted), *paths})
    return {key: _ranks(nodes, key, scores) for key, scores in wanted.items()}


def _ranks(
    nodes: Mapping[NodeId, Node], leaderboard: Leaderboard, scores: Collection[int]
) -> Ranks:
    places = {}
    for score in scores:
        better = equal = 0
        for node, digit in _path(leaderboard, score):
            counts = nodes[node].counts
            better += sum(count for other, count in counts.items() if other < digit)
            equal = counts.get(digit, 0)
        places[score] = Place(better, equal)
    return Ranks(sum(nodes[NodeId(leaderboard, 0, 0)].counts.values()), places)


def leaf_of(leaderboard: Leaderboard, score: int) -> NodeId:
    return NodeId(leaderboard, _LEVELS - 1, score >> _BITS)


def node_changes(changes: Iterable[tuple[Leaderboard, int, int]]) -> dict[NodeId, Counter[int]]:
    """What each (leaderboard, score, +1 or -1) adds to each node."""
    sums: defaultdict[NodeId, Counter[int]] = defaultdict(Counter)
    for leaderboard, score, change in changes:
        for node, digit in _path(leaderboard, score):
            sums[node][digit] += change
    return {node: counts for node, counts in sums.items() if any(counts.values())}


def count_writes(db: Database, changes: Iterable[tuple[Leaderboard, int, int]]) -> list[Write]:
    """The writes that make these changes, for the transaction that changes the best times."""
    sums = node_changes(changes)
    nodes = load(db, sums)
    writes = (
        put_node(node, nodes[node], Counter(nodes[node].counts) + change)
        for node, change in sums.items()
    )
    return [write for write in writes if write]


def put_node(node: NodeId, before: Node, counts: Mapping[int, int]) -> Write | None:
    """Replace a node if it is still as it was read. An empty node is not kept."""
    if counts == before.counts:
        return None
    condition, values = "attribute_not_exists(pk)", None
    if before.revision:
        condition, values = f"{_REVISION} = :r", {":r": text(before.revision)}
    if not counts:
        return Write("Delete", SCORES, _key(node), condition, values)
    item = {
        **NODE.attribute,
        **_key(node),
        **node.leaderboard.expiry,
        _REVISION: text(secrets.token_hex(6)),
        _COUNTS: {"M": {str(digit): number(count) for digit, count in counts.items()}},
    }
    return Write("Put", SCORES, item, condition, values)


def load(db: Database, wanted: Collection[NodeId]) -> dict[NodeId, Node]:
    items = db.get_many(SCORES, [_key(node) for node in wanted])
    return dict.fromkeys(wanted, ABSENT) | _parse(items)


def scan(db: Database) -> dict[NodeId, Node]:
    return _parse(db.scan(SCORES))


def _parse(items: Iterable[Item]) -> dict[NodeId, Node]:
    nodes = {}
    for item in items:
        if item["pk"]["S"].startswith(_PARTITION):
            NODE.check(item)
            leaderboard = Leaderboard.named(item["pk"]["S"].removeprefix(_PARTITION))
            counts = {int(digit): int(count["N"]) for digit, count in item[_COUNTS]["M"].items()}
            level, prefix = map(int, item["sk"]["S"].split("#"))
            nodes[NodeId(leaderboard, level, prefix)] = Node(counts, item[_REVISION]["S"])
    return nodes


def _path(leaderboard: Leaderboard, score: int) -> Iterator[tuple[NodeId, int]]:
    if not 0 <= score <= MAX_SCORE:
        raise ValueError(f"{leaderboard.name} cannot rank a score of {score}")
    for level in range(_LEVELS):
        prefix, digit = divmod(score >> _BITS * (_LEVELS - 1 - level), 1 << _BITS)
        yield NodeId(leaderboard, level, prefix), digit


def _key(node: NodeId) -> Item:
    return key(_PARTITION + node.leaderboard.name, f"{node.level}#{node.prefix}")
