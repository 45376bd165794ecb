"""Counts of calls, bytes and imports. Timings are in the benchmarks."""

import subprocess
import sys
from importlib.util import find_spec
from statistics import mean

import pytest

from benchmarks import overlap
from benchmarks.meter import item_bytes
from benchmarks.units import EXPERT, Metered
from tests.support.games.simulated_players import HONEST


@pytest.fixture(scope="module")
def moves():
    return Metered().play(HONEST["keyboard"].win(EXPERT, seed=1)).moves


@pytest.mark.xdist_group("costs")
def test_every_move_is_one_read_and_one_write_the_winning_move_too(moves):
    assert {tuple(usage.calls) for usage in moves} == {("GetItem", "PutItem")}
    assert {usage.read_units for usage in moves} == {1}


@pytest.mark.xdist_group("costs")
def test_only_the_last_move_writes_the_index(moves):
    assert [usage.index_writes for usage in moves] == [0] * (len(moves) - 1) + [2]


@pytest.mark.xdist_group("costs")
def test_the_first_150_moves_of_an_expert_game_take_one_write_unit_each(moves):
    assert {usage.write_units for usage in moves[:150]} == {1}


def test_a_typical_expert_game_averages_under_one_and_a_quarter_write_units_a_move():
    moves = Metered().play(HONEST["mouse"].win(EXPERT, seed=1)).moves
    assert mean(usage.write_units for usage in moves) <= 1.25


def test_requests_that_meet_read_once_each_and_waste_few_write_units():
    total = overlap.usage(HONEST["mouse, flag and chord at once"].win(EXPERT, seed=1), 150, 0, 0)
    assert total["reads"] == total["requests"] <= total["moves"]
    # Each of this player's chords comes in the same millisecond as the flag before it.
    assert 0 < total["wasted"] < total["units"] / 2


def test_a_rank_and_a_page_cost_the_same_reads_on_a_larger_board():
    assert Metered().read_units(60) == Metered().read_units(1500)


def test_the_meter_counts_names_and_values_as_dynamodb_does():
    item = {
        "ab": {"S": "é"},
        "n": {"N": "12345"},
        "b": {"B": b"xyz"},
        "m": {"M": {"k": {"BOOL": 1}}},
    }
    assert item_bytes(item) == (2 + 2) + (1 + 4) + (1 + 3) + (1 + 3 + 1 + 2)


def test_the_moves_function_imports_only_what_it_needs_and_makes_no_client():
    program = "import sys, minesweeper_functions.games.moves; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], env={}, capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "minesweeper.service.games.play" in loaded, done.stderr
    unwanted = {
        *("boto3", "minesweeper.api.reference", "aws_lambda_powertools.utilities.batch"),
        *(f"minesweeper.engine.{name}" for name in ("solver", "no_guess", "replay")),
        *(f"minesweeper.service.{name}" for name in ("scores.record_game", "players.sessions")),
        *("minesweeper.service.scores.leaderboards", "minesweeper.api.routes"),
        *("minesweeper.storage.players.players", "minesweeper.api.socket.adapter"),
        *("minesweeper.api.matches", "minesweeper.storage.matches"),
    }
    assert all(find_spec(name) for name in unwanted)
    assert not loaded & unwanted
    # The map of errors names these classes.
    of_matches = {name for name in loaded if name.startswith("minesweeper.service.matches.")}
    assert of_matches == {"minesweeper.service.matches.conflicts"}
