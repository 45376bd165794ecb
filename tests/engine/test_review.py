import json
from functools import cache

import pytest

from minesweeper.engine.game import Game, Status
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.review.suspicions import Suspicion, review
from minesweeper.engine.rules import PRESETS, Size
from tests.support.games.deliveries import (
    DELIVERIES,
    deliver,
    deliver_with_false_times,
    is_won_unseen,
)
from tests.support.games.human_games import human_games
from tests.support.games.simulated_players import BOTS, HONEST, Player, Win, between, recorded_wins

BEGINNER, INTERMEDIATE, EXPERT = PRESETS.values()
TOO_FAST, BOT_PATTERN = Suspicion


@cache
def wins(name, size):
    return [(HONEST | BOTS)[name].win(size, seed) for seed in range(4)]


def clicks_at(times):
    """A board with no openings, won by one reveal at each of `times`."""
    start = Game.from_layout(["*" * len(times), "." * len(times)])
    return Win(start, [Move(Action.REVEAL, 1, col, t_ms) for col, t_ms in enumerate(times)])


def test_no_recorded_person_is_flagged_however_their_moves_arrive():
    for win in recorded_wins(json.dumps(human_games()).encode()):
        games = {how: send(win) for how, send in DELIVERIES.items()}
        games["played on through a 2 s stall"] = deliver(win, first_ms=2000)
        for how, game in games.items():
            assert (game.status, review(game)) == (Status.WON, ()), how


@pytest.mark.parametrize("name", HONEST)
def test_no_simulated_honest_player_is_flagged_however_their_moves_arrive(name):
    for size in PRESETS.values():
        for win in wins(name, size):
            for how, send in DELIVERIES.items():
                game = send(win)
                expected = (TOO_FAST,) if is_won_unseen(game) else ()
                assert (game.status, review(game)) == (Status.WON, expected), how


@pytest.mark.parametrize(
    "size", [Size(2, 2, 1), Size(2, 100, 30), Size(9, 9, 70), Size(40, 40, 250)]
)
def test_an_honest_player_is_not_flagged_on_a_board_of_any_shape(size):
    game = deliver(HONEST["mouse, flag and chord at once"].win(size, seed=1))
    assert (game.status, review(game)) == (Status.WON, ())


@pytest.mark.parametrize("size", [INTERMEDIATE, EXPERT])
class TestOnLargerBoards:
    @pytest.mark.parametrize("name", ["instant", "instant, chording"])
    def test_an_instant_bot_is_too_fast_whatever_it_says_in_t_ms(self, name, size):
        for win in wins(name, size):
            assert review(deliver(win)) == (TOO_FAST, BOT_PATTERN)
            assert TOO_FAST in review(deliver(win, timed=False))
            assert TOO_FAST in review(deliver_with_false_times(win))

    def test_an_instant_bot_gains_nothing_by_waiting_before_its_last_move(self, size):
        for start, moves in wins("instant, chording", size):
            last = moves[-1]._replace(t_ms=60_000)
            assert review(deliver(Win(start, [*moves[:-1], last]))) == (TOO_FAST, BOT_PATTERN)

    @pytest.mark.parametrize("name", ["fixed pace", "fixed pace, 10% wobble"])
    @pytest.mark.parametrize("how", [{}, {"timed": False}, {"timed": False, "lag_ms": 20}])
    def test_a_fixed_pace_is_a_bot_pattern(self, name, size, how):
        for win in wins(name, size):
            assert review(deliver(win, **how)) == (BOT_PATTERN,)


@pytest.mark.parametrize("name", [name for name in BOTS if name.startswith("jittered scan")])
@pytest.mark.parametrize("timed", [True, False])
def test_a_jittered_scan_of_expert_is_a_bot_pattern(name, timed):
    for win in wins(name, EXPERT):
        assert review(deliver(win, timed=timed)) == (BOT_PATTERN,)


def test_a_scan_at_a_thinking_pace_gets_the_benefit_of_the_doubt():
    slow = Player(BOTS["jittered scan, in passes"].route, between(500, 2500))
    assert review(deliver(slow.win(EXPERT, seed=0))) == ()


def test_one_stall_does_not_hide_a_fixed_pace():
    times = [0, *range(9000, 17_000, 200)]
    assert review(deliver(clicks_at(times))) == (BOT_PATTERN,)


def test_a_short_game_is_not_judged_on_its_rhythm():
    assert review(deliver(clicks_at(range(0, 4000, 200)))) == ()


def test_a_whole_game_in_one_late_batch_without_t_ms_is_no_pattern():
    assert review(deliver(clicks_at([0] + [20_000] * 60), timed=False)) == ()


def test_a_client_that_stamps_each_batch_with_one_time_is_no_bot():
    for start, moves in wins("mouse", EXPERT):
        coarse = [move._replace(t_ms=move.t_ms // 1000 * 1000) for move in moves]
        assert review(deliver(Win(start, coarse))) == ()


@pytest.mark.parametrize(
    ("clicks", "time_ms", "expected"),
    [(12, 0, ()), (13, 99, (TOO_FAST,)), (13, 100, ()), (100, 8799, (TOO_FAST,)), (100, 8800, ())],
)
def test_the_limit_is_twelve_clicks_and_ten_more_a_second(clicks, time_ms, expected):
    win = clicks_at([0] * 12 + [min(time_ms, 500 * (1 + n // 5)) for n in range(clicks - 12)])
    assert review(deliver(win, timed=False)) == expected


@pytest.mark.parametrize(
    ("clicks", "at_ms", "expected"),
    [(16, 0, ()), (17, 0, (TOO_FAST,)), (46, 3000, ()), (47, 3000, (TOO_FAST,))],
)
def test_no_point_of_a_game_may_lead_by_over_sixteen_clicks(clicks, at_ms, expected):
    win = clicks_at([0] + [at_ms] * (clicks - 1) + [600_000])
    assert review(deliver(win, timed=False)) == expected
    assert review(deliver_with_false_times(win)) == expected


@pytest.mark.parametrize(
    ("clicks", "time_ms", "expected"), [(4, 0, ()), (5, 99, (TOO_FAST,)), (5, 100, ())]
)
def test_five_clicks_on_a_preset_take_100_ms(clicks, time_ms, expected):
    start = Game.from_layout(["*" * 9, "." * 9, "*" + "." * 8, *["." * 9] * 6])
    cells = [(8, 8), (1, 0)]
    moves = [Move(Action.REVEAL, *cell) for cell in [(1, 1), (1, 2), (1, 3)][: clicks - 2] + cells]
    game = start.play(moves[0], 0).play_all(moves[1:], time_ms)
    assert (game.status, review(game)) == (Status.WON, expected)


def test_a_fixed_pace_by_the_servers_clock_is_a_bot_pattern_whatever_t_ms_says():
    for win in wins("fixed pace", EXPERT):
        assert review(deliver_with_false_times(win)) == (BOT_PATTERN,)


def test_a_win_in_one_click_is_luck():
    game = Game.from_layout(["*...", "....", "...."]).play(Move(Action.REVEAL, 2, 3, 0), 0)
    assert (game.status, game.time_ms, review(game)) == (Status.WON, 0, ())


def test_flags_laid_before_the_clock_starts_are_not_counted_as_clicks():
    flags = [Move(Action.FLAG, row, col, 0) for row in (0, 4) for col in range(10)]
    chords = [Move(Action.CHORD, 2, col, 0) for col in range(9)]
    layout = ["*" * 10, "." * 10, "." * 9 + "*", "." * 10, "*" * 10]
    moves = [*flags, Move(Action.REVEAL, 2, 0, 0), *chords]
    moves += [Move(Action.REVEAL, row, 9, 0) for row in (1, 3)]
    game = deliver(Win(Game.from_layout(layout), moves))
    assert (game.status, review(game)) == (Status.WON, ())


def test_absurd_times_are_reviewed_without_overflow():
    start, moves = wins("mouse", EXPERT)[0]
    last = moves[-1]._replace(t_ms=10**400)
    assert review(deliver(Win(start, moves[:-1])).play(last, 60_000)) == ()


def test_only_wins_are_reviewed():
    start, moves = clicks_at([0] * 60)
    unfinished = start.play_all(moves[:-1], 0)
    lost = unfinished.play(Move(Action.REVEAL, 0, 0, 0), 0)
    assert (review(unfinished), review(lost)) == ((), ())
