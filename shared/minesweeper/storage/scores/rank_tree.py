"""Exact ranks from a leaderboard's counters: the better scores are those to the left of a path."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.scores import rank_nodes
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.rank_nodes import Node, NodeId, path

# Every shard adds four read units to a rank, for good, so a leaderboard must show that it needs
# more: by its size, and by a run of conflicts that is too long to be chance.
MAX_SHARDS = 32
MIN_ENTRIES_TO_SHARD = 250
CONFLICTS_TO_GROW = 5

Counts: TypeAlias = dict[NodeId, Counter[int]]
ScoreChange: TypeAlias = tuple[Leaderboard, int, int]
"""A score, and +1 or -1."""


class Place(NamedTuple):
    better: int
    equal: int


class Ranks(NamedTuple):
    total: int
    places: dict[int, Place]


class Attempts:
    """One writer's attempts at one transaction, from which it tells that shards are too few."""

    def __init__(self) -> None:
        self._by_shards: Counter[int] = Counter()

    def overcrowded(self, roots: Mapping[Leaderboard, Node]) -> dict[Leaderboard, Node]:
        """Counts an attempt. Conflicts are blamed on the leaderboards with the fewest shards."""
        fewest = min(root.shards for root in roots.values())
        # The count starts again when another writer has added shards.
        self._by_shards[fewest] += 1
        if self._by_shards[fewest] <= CONFLICTS_TO_GROW or fewest >= MAX_SHARDS:
            return {}
        return {
            leaderboard: root
            for leaderboard, root in roots.items()
            if root.shards == fewest
            and (fewest or sum(root.counts.values()) >= MIN_ENTRIES_TO_SHARD)
        }


def read(db: Database, leaderboard: Leaderboard, scores: Collection[int]) -> Ranks:
    return read_many(db, {leaderboard: scores})[leaderboard]


def read_many(
    db: Database, wanted: Mapping[Leaderboard, Collection[int]]
) -> dict[Leaderboard, Ranks]:
    paths = (
        node for key, scores in wanted.items() for score in scores for node, _ in path(key, score)
    )
    first = rank_nodes.load(db, {*map(NodeId, wanted), *paths})
    others = [
        node.in_shard(shard + 1)
        for node in first
        for shard in range(first[NodeId(node.leaderboard)].shards)
    ]
    # A batch is no snapshot: it can see an entry leave one shard but not arrive in another.
    counts = {node: +total for node, total in summed(first | rank_nodes.load(db, others)).items()}
    return {key: _ranks(counts, key, scores) for key, scores in wanted.items()}


def _ranks(counts: Counts, leaderboard: Leaderboard, scores: Collection[int]) -> Ranks:
    places = {}
    for score in scores:
        better = equal = 0
        for node, digit in path(leaderboard, score):
            better += sum(count for other, count in counts[node].items() if other < digit)
            equal = counts[node][digit]
        places[score] = Place(better, equal)
    return Ranks(counts[NodeId(leaderboard)].total(), places)


def summed(nodes: Mapping[NodeId, Node]) -> Counts:
    """Each node's counts over all its shards, under its id in shard 0."""
    sums: Counts = defaultdict(Counter)
    for node, stored in nodes.items():
        sums[node.in_shard(0)].update(stored.counts)
    return dict(sums)


def node_changes(changes: Iterable[ScoreChange]) -> Counts:
    """What the changes add to each node."""
    sums: Counts = defaultdict(Counter)
    for leaderboard, score, change in changes:
        for node, digit in path(leaderboard, score):
            sums[node][digit] += change
    return {node: counts for node, counts in sums.items() if any(counts.values())}


def count_writes(
    db: Database,
    roots: Mapping[Leaderboard, Node],
    changes: Iterable[ScoreChange],
    attempts: Attempts | None = None,
) -> list[Write]:
    """The writes that make these changes, for the transaction that changes the best times.

    Given `attempts`, they also double the shards of a leaderboard that has too few.
    """
    # One draw for all leaderboards: two writers then meet on all of them or on none.
    draw = random.randrange(MAX_SHARDS)
    shard_of = {key: root.shards and 1 + draw % root.shards for key, root in roots.items()}
    sums = {
        node.in_shard(shard_of[node.leaderboard]): change
        for node, change in node_changes(changes).items()
    }
    more_shards = {}
    if attempts and sums:
        changing = {node.leaderboard: roots[node.leaderboard] for node in sums}
        for leaderboard, root in attempts.overcrowded(changing).items():
            more_shards[NodeId(leaderboard)] = min(2 * root.shards or 2, MAX_SHARDS)
            sums.setdefault(NodeId(leaderboard), Counter())

    nodes = {NodeId(leaderboard): root for leaderboard, root in roots.items()}
    nodes |= rank_nodes.load(db, sums.keys() - nodes.keys())
    writes = []
    for node, counts in sums.items():
        counts.update(nodes[node].counts)
        # Without shards, a count can fall below zero only if its node was lost.
        kept = counts if shard_of[node.leaderboard] else +counts
        writes.append(rank_nodes.put_node(node, nodes[node], kept, more_shards.get(node, 0)))
    return [write for write in writes if write]
