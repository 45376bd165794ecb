"""Checking the rank counters against the best times, while wins go on changing both.

A scan is no snapshot, so it only finds candidates. A leaf is corrected from the scan only if
neither it, in any shard, nor its entries have changed since. A higher node changes too often for
that on a busy leaderboard, so it is set from its children. That is done shard by shard, since a
transaction keeps to one shard of a leaderboard.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.scores import best_times, rank_nodes, rank_tree
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.rank_nodes import ABSENT, Node, NodeId

_ROUNDS = 4


class Recount(NamedTuple):
    repaired: int
    busy: int
    """Leaves that changed during every round, and so could not be checked."""


def recount(db: Database, now: int) -> Recount:
    repaired = 0
    doubtful: set[NodeId] = set()
    for number in range(_ROUNDS):
        before = rank_nodes.scan(db)
        repaired += _restore_shard_numbers(db, before, now)
        counted = rank_tree.summed(before)
        entries = list(best_times.scan(db))
        true = rank_tree.node_changes((leaderboard, best.score, 1) for leaderboard, best in entries)
        under: defaultdict[NodeId, list[BestTime]] = defaultdict(list)
        for leaderboard, best in entries:
            under[rank_nodes.leaf_of(leaderboard, best.score)].append(best)

        # Later rounds look only at what the last left in doubt, as play keeps raising new doubts.
        suspects = {
            node
            for node in (doubtful if number else counted.keys() | true.keys())
            if counted.get(node, Counter()) != true.get(node, Counter())
            and not node.leaderboard.expired(now)
        }
        roots = rank_nodes.load_roots(db, (node.leaderboard for node in suspects))
        doubtful = set()
        for leaf in (node for node in suspects if node.is_leaf):
            try:
                _correct_leaf(db, _in_each_shard(leaf, roots), before, under[leaf])
                repaired += 1
            except ConditionFailed:
                doubtful.add(leaf)
        above = {higher for node in suspects for higher in node.lineage if not higher.is_leaf}
        for higher in sorted(above, key=lambda node: -node.level):
            for node in _in_each_shard(higher, roots):
                while db.retry_on_conflict(partial(_set_from_children, db, node)):
                    repaired += 1
        if not doubtful:
            break
    return Recount(repaired, len(doubtful))


def _in_each_shard(node: NodeId, roots: Mapping[Leaderboard, Node]) -> list[NodeId]:
    return [node.in_shard(shard) for shard in range(roots[node.leaderboard].shards + 1)]


def _restore_shard_numbers(db: Database, scanned: Mapping[NodeId, Node], now: int) -> int:
    """A lost root takes with it the number of shards, and readers then overlook them."""
    last: Counter[NodeId] = Counter()
    for node in scanned:
        if node.shard and not node.leaderboard.expired(now):
            root = NodeId(node.leaderboard)
            last[root] = max(last[root], node.shard)

    def restore(root: NodeId) -> bool:
        stored = rank_nodes.load(db, [root])[root]
        if write := rank_nodes.put_node(root, stored, stored.counts, last[root]):
            db.write(write)
        return write is not None

    return sum(db.retry_on_conflict(partial(restore, root)) for root in last)


def _correct_leaf(
    db: Database, shards: list[NodeId], before: Mapping[NodeId, Node], scanned: list[BestTime]
) -> None:
    """Shard 0 takes the correction, so that of two recounts at once only one can make it."""
    leaf, stored = shards[0], rank_nodes.load(db, shards)
    # A leaf that came and went during the scan is absent again, so its revision proves nothing.
    if any(stored[node] != before.get(node, ABSENT) for node in shards) or any(
        best_times.load(db, best.player_id, [leaf.leaderboard]).get(leaf.leaderboard) != best
        for best in scanned
    ):
        raise ConditionFailed
    true = rank_tree.node_changes((leaf.leaderboard, best.score, 1) for best in scanned)
    counts = true.get(leaf, Counter())
    for node in shards[1:]:
        counts.subtract(stored[node].counts)
    if write := rank_nodes.put_node(leaf, stored[leaf], counts):
        db.write(write)


def _set_from_children(db: Database, node: NodeId) -> bool:
    """True if it had to change. Any change in a child's total fails the write's condition."""
    before = rank_nodes.load(db, [node])[node]
    children = rank_nodes.load(db, node.children)
    totals = (sum(children[child].counts.values()) for child in node.children)
    write = rank_nodes.put_node(node, before, dict(enumerate(totals)))
    if write:
        db.write(write)
    return write is not None
