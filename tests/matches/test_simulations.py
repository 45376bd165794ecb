"""Small runs of the benchmarks for pairing and the ladder. Their time is virtual."""

import pytest

from benchmarks import ladder, pairing
from minesweeper.service.hold_times import NO_HOLDS


@pytest.mark.parametrize("index_lag", [0, 0.3])
def test_a_rush_of_searches_pairs_each_once_beside_a_flooder(index_lag):
    result = pairing.measure(rate=200, seconds=0.75, spread=0, index_lag=index_lag)
    assert result.refused < 0.01
    assert (result.twice, result.with_themselves) == (0, 0)
    assert result.unpaired <= 1
    assert 1 <= result.taken_by_flooder <= 3


def test_no_cheat_tops_the_ladder_unseen_and_honest_ratings_follow_strength():
    result = ladder.simulate(seed=1, honest=8, rounds=12)
    assert (result.unseen, result.peaks["farmer, new guests"]) == (set(), 1700)
    high = {name for name, peak in result.peaks.items() if peak >= 1800}
    assert {"farmer, guests with five duels", "solver, 11.5 s", *high} <= result.queued
    assert result.correlation > 0.8


def test_with_holds_off_cheats_do_top_it():
    assert ladder.simulate(seed=1, honest=2, rounds=8, hold_under=NO_HOLDS).unseen
