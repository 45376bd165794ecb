"""The computer opponent."""

import re
from itertools import pairwise
from math import dist
from statistics import mean, median

import pytest

from minesweeper.engine.analysis.moves import MoveKind, analyse
from minesweeper.engine.computer import Computer, play_out
from minesweeper.engine.game import Game, Status
from minesweeper.engine.grid import Grid
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.paces import HABITS, Pace
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.service.matches.seats import deal_from
from minesweeper_app.web_files import SOURCE


def played(difficulty, pace, count):
    seeds = [f"computer-{n}" for n in range(count)]
    return [play_out(deal_from(difficulty, seed), pace, seed) for seed in seeds]


def stated_seconds(pace, difficulty):
    offer = (SOURCE / "js/race/computer.js").read_text()
    return int(re.search(rf"{pace}: {{.*\b{difficulty}: (\d+)", offer)[1])


@pytest.mark.parametrize("difficulty", PRESETS)
@pytest.mark.parametrize("pace", Pace)
def test_it_wins_in_about_the_time_that_the_race_screen_states(pace, difficulty):
    games = played(difficulty, pace, 15 if difficulty is Difficulty.EXPERT else 40)
    assert {game.status for game in games} == {Status.WON}
    assert all(game.log.length < game.board.grid.size for game in games)
    usual = median(game.time_ms for game in games) / 1000
    assert usual == pytest.approx(stated_seconds(pace, difficulty), rel=0.1)


@pytest.mark.parametrize("pace", [Pace.NEWCOMER, Pace.EXPERT])
def test_each_cell_that_it_opens_was_provably_safe_and_no_click_is_wasted(pace):
    for game in played(Difficulty.EXPERT, pace, 5):
        kinds = {move.kind for move in analyse(game).moves}
        assert kinds == {MoveKind.FIRST, MoveKind.SAFE, MoveKind.FLAG}


def test_moving_mines_that_it_cannot_see_changes_nothing_until_a_number_shows_it():
    shared_moves = 0
    for n in range(20):
        game = deal_from(Difficulty.INTERMEDIATE, f"hidden-{n}")
        real = play_out(game, Pace.SKILLED, "seed")
        half = real.moves[: real.log.length // 2]
        seen = game.play_all(half[1:], 0).board
        unseen = seen.grid.everywhere & ~seen.grid.spread(seen.opened)
        # Every cell that no number touches by then becomes its opposite.
        other = Game.with_mines(game.setup.size, seen.mines ^ unseen).play(half[0], 0)
        computer = Computer(seen.grid, Pace.SKILLED, "seed", 8, 8)
        for move in real.moves[1 : len(half) + 1]:
            assert computer.move(other.board.rows_as_text()) == move
            other = other.play(move, 0)
            shared_moves += bool(unseen)
    assert shared_moves > 500


def test_it_refuses_to_guess_though_the_game_knows_the_answer():
    game = Game.from_layout(["*.", "..", ".."]).play(Move(Action.REVEAL, 2, 0), 0)
    with pytest.raises(ValueError, match="needs a guess"):
        play_out(game, Pace.EXPERT, "seed")


@pytest.mark.parametrize("pace", Pace)
def test_a_step_from_two_numbers_takes_longer_than_one_from_one(pace):
    def thought_ms(*seen):
        computers = (Computer(Grid.of(2, 3), pace, str(n), 1, 1) for n in range(200))
        return mean(computer.move(seen).t_ms for computer in computers)

    habits = HABITS[pace]
    longer = thought_ms("###", "121") - thought_ms("###", "232")
    assert longer == pytest.approx(habits.two_numbers_ms - habits.one_number_ms, rel=0.2)


def test_it_works_near_its_last_click():
    for game in played(Difficulty.EXPERT, Pace.CASUAL, 5):
        ways = [dist(one[1:3], other[1:3]) for one, other in pairwise(game.moves)]
        assert median(ways) < 1.5


def test_its_seed_decides_its_timing():
    game = deal_from(Difficulty.BEGINNER, "board")
    first, again, other = (play_out(game, Pace.CASUAL, seed).moves for seed in "aab")
    assert first == again != other
