"""A stored sharded leaderboard opens whole, and release 1.1 refuses it or leaves it right."""

import json
from pathlib import Path

import pytest

from minesweeper.service.scores.repair_counters import Recount, recount
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.schema import PLAYERS, SCORES
from minesweeper.storage.errors import NewerFormat
from minesweeper.storage.scores import rank_tree
from tests.support.games.stored_wins import ALL_TIME, ranks_by_sorting
from tests.support.released import released_module

THEN = json.loads((Path(__file__).with_name("fixtures") / "sharded-ranks.json").read_text())


@pytest.fixture
def db(site):
    site.now = THEN["now"]
    for table in (PLAYERS, SCORES):
        for item in THEN["tables"][table.name]:
            site.backend.db.write(Write("Put", table, item))
    return site.backend.db


def test_it_opens_as_it_was_and_play_goes_on(site, db):
    board = site.board()
    assert board["total"] == THEN["board"]["total"]
    for now, then in zip(board["entries"], THEN["board"]["entries"], strict=True):
        assert now.items() >= then.items()
    assert recount(db, site.now) == Recount(0, 0)
    site.win(site.guest(), 4500)
    site.settle()
    times = [3000, 4000, 4500, 5000, 5000]
    assert rank_tree.read(db, ALL_TIME, times) == ranks_by_sorting(times)


def test_release_1_1_refuses_to_read_add_to_or_recount_it(db):
    old = released_module("storage.scores.rank_tree")
    for use in (
        lambda: old.read(db, ALL_TIME, []),
        lambda: old.counting(db, [(ALL_TIME, 100, 1)]),
        lambda: old.scan(db),
    ):
        with pytest.raises(NewerFormat, match="rank counter"):
            use()


def test_release_1_1_opens_only_the_entries_that_are_counted_in_shard_0(db):
    """Bettering a time by a little touches no root, so the root's format alone cannot stop it."""
    old_tree, old_times = (
        released_module("storage.scores.rank_tree"),
        released_module("storage.scores.best_times"),
    )
    with pytest.raises(NewerFormat, match="best time"):
        old_times.load(db, THEN["players"]["Dan"], [ALL_TIME])
    assert old_times.load(db, THEN["players"]["Ada"], [ALL_TIME])
    db.transact(old_tree.counting(db, [(ALL_TIME, 5000, -1), (ALL_TIME, 4900, 1)]))
    times = [3000, 4000, 4900, 5000]
    assert rank_tree.read(db, ALL_TIME, times) == ranks_by_sorting(times)


def test_release_1_1_still_reads_a_leaderboard_with_one_shard(site, ada):
    site.win(ada, 5000)
    site.settle()
    assert released_module("storage.scores.best_times").load(site.backend.db, ada.id, [ALL_TIME])
    assert released_module("storage.scores.rank_tree").read(
        site.backend.db, ALL_TIME, [5000]
    ) == ranks_by_sorting([5000])
