"""Sharded rank counters, with many callers at once in the benchmarks' model of DynamoDB."""

import random
from contextlib import suppress
from functools import partial

import pytest

from benchmarks.model.simulation import simulation
from minesweeper.service.personal_data.erasure import erase, sweep
from minesweeper.service.scores.record_game import record
from minesweeper.service.scores.repair_counters import Recount, recount
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.scores import best_times, rank_nodes, rank_tree
from minesweeper.storage.scores.best_times import BestTime, Change
from minesweeper.storage.scores.leaderboard_kinds import BBBV_PER_S, NO_FLAG, TIME
from minesweeper.storage.scores.rank_nodes import NodeId
from tests.support.api.client import expect
from tests.support.api.scoreboard import add_shards, check_boards
from tests.support.api.site import DAY
from tests.support.games.stored_wins import ALL_TIME, ranks_by_sorting, store_win


class Crowd:
    def __init__(self, world):
        self.world, self.backend = world, world.backend(BACKGROUND)
        self.db, self.best = self.backend.db, {}

    def win(self, player, time_ms):
        game_id = store_win(self.backend, player, time_ms)
        self.best[player] = min(time_ms, self.best.get(player, time_ms))
        while True:
            with suppress(Unavailable):
                return record(self.backend, player, game_id)

    def leave(self, player):
        erase(self.backend, player)
        del self.best[player]
        assert sweep(self.backend, player)

    def arrive(self, count, every, times=range(1000, 300_000)):
        for number in range(count):
            player = f"p{random.getrandbits(40)}"
            self.world.spawn(partial(self.win, player, random.choice(times)), number * every)

    def recount(self):
        return recount(self.db, self.backend.clock())

    def lose(self, lost):
        items = self.world.dynamodb.items
        doomed = [at for at in items if at.partition.startswith("rank#") and lost(at)]
        assert doomed
        for address in doomed:
            del items[address]

    @property
    def shards(self):
        return rank_nodes.load_roots(self.db, [ALL_TIME])[ALL_TIME].shards

    @property
    def is_exact(self):
        times = self.best.values()
        return rank_tree.read(self.db, ALL_TIME, times) == ranks_by_sorting(times)


@pytest.fixture
def crowd():
    with simulation(seed=7) as world:
        yield Crowd(world)


@pytest.fixture
def sharded(crowd):
    """Entries from before and after the shards were added, some of them since bettered."""
    for _ in range(2):
        crowd.arrive(12, every=0.1, times=range(1000, 9000, 500))
        crowd.world.run()
        add_shards(crowd.db, ALL_TIME, 4)
    for player in list(crowd.best)[::2]:
        crowd.win(player, crowd.best[player] - 500)
    assert min(min(it.counts.values(), default=0) for it in rank_nodes.scan(crowd.db).values()) < 0
    assert crowd.is_exact
    return crowd


def test_writers_who_keep_conflicting_add_shards(crowd, monkeypatch):
    monkeypatch.setattr(rank_tree, "MIN_ENTRIES_TO_SHARD", 10)
    crowd.arrive(150, every=1 / 60)
    crowd.world.run()
    assert 2 <= crowd.shards <= 16
    assert crowd.is_exact
    assert crowd.recount() == Recount(0, 0)


def test_a_small_leaderboard_keeps_one_shard_through_a_burst(crowd):
    crowd.arrive(30, every=0)
    crowd.world.run()
    assert (crowd.shards, crowd.is_exact) == (0, True)


def test_a_large_leaderboard_keeps_one_shard_through_chance_conflicts(crowd, monkeypatch):
    monkeypatch.setattr(rank_tree, "MIN_ENTRIES_TO_SHARD", 0)
    for _ in range(20):
        crowd.arrive(3, every=0)
        crowd.world.run()
    assert crowd.world.dynamodb.calls["TransactionCanceledException"] >= 40
    assert crowd.shards == 0


@pytest.mark.parametrize(
    ("before", "after"), [((2, 2), (4, 4)), ((8, 2), (8, 4)), ((32, 32), (32, 32))]
)
def test_only_the_leaderboards_with_the_fewest_shards_grow_and_only_once(crowd, before, after):
    boards = [ALL_TIME, ALL_TIME._replace(difficulty="expert")]
    for board, shards in zip(boards, before, strict=True):
        add_shards(crowd.db, board, shards)
    attempts = rank_tree.Attempts()

    def attempt(player):
        changes = [Change(board, None, BestTime(5, 1, player, "g", 5)) for board in boards]
        return best_times.change_writes(crowd.db, player, changes, attempts)

    for _ in range(rank_tree.CONFLICTS_TO_GROW):
        attempt("ada")
    for player in ("ada", "bob"):
        crowd.db.transact(attempt(player))
        roots = rank_nodes.load_roots(crowd.db, boards)
        assert tuple(roots[board].shards for board in boards) == after


def test_a_write_prepared_before_the_shards_were_added_still_counts(crowd):
    crowd.win("ada", 5000)
    [before] = best_times.load(crowd.db, "ada", [ALL_TIME]).values()
    change = Change(ALL_TIME, before, before._replace(score=4000, time_ms=4000))
    writes = best_times.change_writes(crowd.db, "ada", [change])
    add_shards(crowd.db, ALL_TIME, 2)
    crowd.win("bob", 4500)
    crowd.db.transact(writes)
    crowd.best["ada"] = 4000
    assert (crowd.shards, crowd.is_exact) == (2, True)


def test_arrivals_improvements_and_erasures_at_once_leave_exact_ranks(sharded):
    for number, player in enumerate(sharded.best):
        act = partial(sharded.leave, player) if number % 2 else partial(sharded.win, player, 400)
        sharded.world.spawn(act, number / 100)
    sharded.arrive(20, every=0.01, times=range(400, 500))
    sharded.world.run()
    assert sharded.is_exact
    assert sharded.recount() == Recount(0, 0)
    for player in list(sharded.best):
        sharded.leave(player)
    assert rank_tree.read(sharded.db, ALL_TIME, [400]) == (0, {400: (0, 0)})


def test_a_reader_who_sees_a_departure_but_not_the_arrival_counts_nobody(crowd):
    add_shards(crowd.db, ALL_TIME, 2)
    roots = rank_nodes.load_roots(crowd.db, [ALL_TIME])
    crowd.db.transact(rank_tree.count_writes(crowd.db, roots, [(ALL_TIME, 5, -1)]))
    assert rank_tree.read(crowd.db, ALL_TIME, [9]) == (0, {9: (0, 0)})


LOSSES = {
    "all": lambda at: True,
    "the root that numbers the shards": lambda at: at[1:] == (f"rank#{ALL_TIME.name}", "0#0"),
    "shard 0": lambda at: at.partition == f"rank#{ALL_TIME.name}",
    "shard 2": lambda at: at.partition.startswith("rank#2#"),
    "the leaves of shard 3": lambda at: at.partition.startswith("rank#3#") and at.sort[0] == "3",
    "a level": lambda at: at.sort[0] == "2",
}


@pytest.mark.parametrize("lost", LOSSES)
def test_two_recounts_at_once_repair_a_loss_while_people_play(sharded, lost):
    sharded.lose(LOSSES[lost])
    assert not sharded.is_exact
    sharded.arrive(30, every=0.05, times=range(1000, 12_000))
    reports = []
    for after in (0.1, 0.101):
        sharded.world.spawn(lambda: reports.append(sharded.recount()), after)
    sharded.world.run()
    assert [report.busy for report in reports] == [0, 0]
    assert sharded.is_exact
    assert sharded.recount() == Recount(0, 0)


def test_a_recount_sees_an_arrival_and_a_departure_that_cancel_out_in_one_shard(crowd, monkeypatch):
    crowd.win("ada", 5000)
    add_shards(crowd.db, ALL_TIME, 1)

    def scan_that_misses_both(db):
        monkeypatch.undo()
        crowd.leave("ada")
        found = list(best_times.scan(db))
        crowd.win("bob", 5000)
        return found

    monkeypatch.setattr(best_times, "scan", scan_that_misses_both)
    crowd.recount()
    assert crowd.is_exact


def test_every_page_is_right_and_all_shards_expire_with_their_leaderboard(site, ada, bob):
    games = [(ada.id, site.win(ada, 5000))]
    site.settle()
    for board in {node.leaderboard for node in rank_nodes.scan(site.backend.db)}:
        add_shards(site.backend.db, board, 4)
    for guest, time_ms in ((bob, 300_000), (ada, 4000), (bob, 4000), (ada, 900)):
        games.append((guest.id, site.win(guest, time_ms)))
        site.settle()
    check_boards(site, [ada, bob], {ada.id: "Ada", bob.id: "Bob"}, games, lambda *_: True, limit=1)

    site.now += 100 * DAY
    assert recount(site.backend.db, site.now) == Recount(0, 0)
    site.aws.expire(site.now)
    left = rank_nodes.scan(site.backend.db)
    kept = {ALL_TIME._replace(kind=kind) for kind in (TIME, NO_FLAG, BBBV_PER_S)}
    assert {node.leaderboard for node in left} == kept
    assert left[NodeId(ALL_TIME)].shards == 4
    ada.refresh()
    expect(ada.delete("/v1/me"), 202)
    site.settle()
    assert (site.ranking(), site.board()["total"]) == ([(1, "Bob", 4000)], 1)
