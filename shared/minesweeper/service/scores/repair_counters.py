"""Checking the rank counters against the best times, while wins go on changing both.

A scan is no snapshot, so it only finds candidates. A leaf is set from the scan only if neither it
nor its entries have changed since. A higher node changes too often for that on a busy leaderboard,
so it is set from its children.
"""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.scores import best_times, rank_tree
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.rank_tree import ABSENT, Node, NodeId

_ROUNDS = 4


class Recount(NamedTuple):
    repaired: int
    busy: int
    """Leaves that changed during every round, and so could not be checked."""


def recount(db: Database, now: int) -> Recount:
    repaired = 0
    doubtful: set[NodeId] = set()
    for number in range(_ROUNDS):
        before = rank_tree.scan(db)
        entries = list(best_times.scan(db))
        true = rank_tree.node_changes((leaderboard, best.score, 1) for leaderboard, best in entries)
        under: defaultdict[NodeId, list[BestTime]] = defaultdict(list)
        for leaderboard, best in entries:
            under[rank_tree.leaf_of(leaderboard, best.score)].append(best)

        # Later rounds look only at what the last left in doubt, as play keeps raising new doubts.
        suspects = {
            node
            for node in (doubtful if number else before.keys() | true.keys())
            if before.get(node, ABSENT).counts != true.get(node, {})
            and not node.leaderboard.expired(now)
        }
        doubtful = set()
        for leaf in (node for node in suspects if node.is_leaf):
            try:
                _set_leaf(db, leaf, before.get(leaf, ABSENT), under[leaf])
                repaired += 1
            except ConditionFailed:
                doubtful.add(leaf)
        above = {higher for node in suspects for higher in node.lineage if not higher.is_leaf}
        for node in sorted(above, key=lambda node: -node.level):
            while db.retry_on_conflict(partial(_set_from_children, db, node)):
                repaired += 1
        if not doubtful:
            break
    return Recount(repaired, len(doubtful))


def _set_leaf(db: Database, leaf: NodeId, before: Node, scanned: list[BestTime]) -> None:
    # A leaf that came and went during the scan is absent again, so its revision proves nothing.
    if rank_tree.load(db, [leaf])[leaf] != before or any(
        best_times.load(db, best.player_id, [leaf.leaderboard]).get(leaf.leaderboard) != best
        for best in scanned
    ):
        raise ConditionFailed
    true = rank_tree.node_changes((leaf.leaderboard, best.score, 1) for best in scanned)
    if write := rank_tree.put_node(leaf, before, true.get(leaf, {})):
        db.write(write)


def _set_from_children(db: Database, node: NodeId) -> bool:
    """True if it had to change. Any change in a child's total fails the write's condition."""
    before = rank_tree.load(db, [node])[node]
    children = rank_tree.load(db, node.children)
    totals = (sum(children[child].counts.values()) for child in node.children)
    write = rank_tree.put_node(node, before, {digit: n for digit, n in enumerate(totals) if n})
    if write:
        db.write(write)
    return write is not None
