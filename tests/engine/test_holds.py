"""Timing that fits both a script and a bad connection, and the evidence for a moderator."""

import json
import random

import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.review.evidence import MOST_PACE_POINTS, evidence_of
from minesweeper.engine.review.holds import HoldReason, hold_reasons
from minesweeper.engine.review.suspicions import review
from minesweeper.engine.rules import PRESETS, Size
from tests.support.games.deliveries import (
    DELIVERIES,
    deliver,
    deliver_one_at_a_time,
    deliver_overlapping,
)
from tests.support.games.human_games import human_games
from tests.support.games.scripts import SCRIPTS, played
from tests.support.games.simulated_players import (
    BOTS,
    HONEST,
    Win,
    between,
    nearest,
    recorded_wins,
    solving,
)

BEGINNER, INTERMEDIATE, EXPERT = PRESETS.values()
PERSON = HONEST["mouse"].win(EXPERT, seed=0)


def verdict(game):
    return review(game), hold_reasons(game)


def arriving(win, at_ms):
    """With no `t_ms`; `at_ms` is a function of each move's place and true time."""
    game = win.start
    for index, move in enumerate(win.moves):
        game = game.play(move._replace(t_ms=None), at_ms(index, move.t_ms))
    return game


@pytest.mark.parametrize("name", HONEST)
def test_an_ordinary_connection_or_an_outage_holds_nobody(name):
    for size in (INTERMEDIATE, EXPERT):
        win = HONEST[name].win(size, seed=0)
        for how, send in DELIVERIES.items():
            if not how.startswith(("2 s batches", "one at a time")):
                assert hold_reasons(send(win)) == (), how


def test_overlapping_requests_hold_no_recorded_person_despite_jitter_and_loss():
    for win in recorded_wins(json.dumps(human_games()).encode()):
        assert verdict(deliver_overlapping(win, 300, jitter_ms=200, loss=0.05)) == ((), ())


def test_playing_on_through_a_late_first_request_is_held_and_not_flagged():
    game = deliver(PERSON, first_ms=10_000)
    assert verdict(game) == ((), (HoldReason.EARLY_LEAD,))


def test_a_late_start_excuses_no_more_than_an_outage_and_needs_t_ms():
    assert review(deliver(PERSON, first_ms=12_000)) == ("too_fast",)
    assert review(deliver(PERSON, first_ms=10_000, timed=False)) == ("too_fast",)


def test_a_client_that_falls_behind_its_player_is_held_and_not_flagged():
    assert verdict(deliver_one_at_a_time(PERSON)) == ((), (HoldReason.STEADY_ARRIVALS,))


@pytest.mark.parametrize("wait_ms", [11_000, 60_000])
def test_a_wait_and_then_a_whole_game_at_once_is_held(wait_ms):
    win = HONEST["mouse"].win(INTERMEDIATE, seed=0)
    game = arriving(win, lambda index, _: index and wait_ms)
    assert verdict(game) == ((), (HoldReason.BURST,))


@pytest.mark.parametrize(("pause_ms", "expected"), [(11_000, ()), (11_020, (HoldReason.BURST,))])
def test_a_pause_longer_than_an_outage_pays_for_no_backlog(pause_ms, expected):
    game = arriving(PERSON, lambda index, _: index * 110 + index // 50 * (pause_ms - 110))
    assert hold_reasons(game) == (*expected, HoldReason.STEADY_ARRIVALS)


@pytest.mark.parametrize("batch", [2, 5, 50])
@pytest.mark.parametrize(("pause_ms", "expected"), [(2500, False), (2520, True), (9000, True)])
def test_a_persons_route_in_batches_with_a_pause_before_each_is_held(batch, pause_ms, expected):
    game = arriving(PERSON, lambda index, _: -(-index // batch) * pause_ms)
    assert (HoldReason.BURST in hold_reasons(game)) is (expected or batch == 50)


def test_flags_and_chords_faster_than_a_hand_are_held_whatever_the_last_one_waits():
    win = HONEST["mouse, flag and chord at once"]._replace(hand=between(50, 110))
    win = win.win(INTERMEDIATE, seed=0)
    game = arriving(win, lambda index, t_ms: t_ms + 10_000 * (index == len(win.moves) - 1))
    assert verdict(game) == ((), (HoldReason.BURST,))


@pytest.mark.parametrize(("backlog", "expected"), [(80, ()), (81, (HoldReason.BURST,))])
def test_a_backlog_may_hold_eighty_clicks(backlog, expected):
    game = arriving(
        PERSON, lambda index, t_ms: 3 * t_ms + 9000 if index > backlog else index and 9000
    )
    assert hold_reasons(game) == expected


def test_a_programs_route_in_batches_is_held_and_a_persons_is_not():
    sweep = BOTS["delay grows with distance"].win(EXPERT, seed=0)
    assert verdict(deliver(sweep, every_ms=2000)) == ((), (HoldReason.BATCHED_IN_ORDER,))
    assert verdict(deliver(PERSON, every_ms=2000)) == ((), ())


def test_all_of_a_beginner_game_may_come_in_one_backlog():
    win = HONEST["mouse"].win(BEGINNER, seed=0)
    assert verdict(arriving(win, lambda index, _: index and 30_000)) == ((), ())


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_is_flagged_or_held_at_any_time_that_would_rank(name):
    for seed in range(12):
        start = Game.seeded(INTERMEDIATE, f"script-{seed}")
        game = played(start, SCRIPTS[name](start, random.Random(seed)))
        assert any(verdict(game)) or game.time_ms < 12_000, seed


def test_doubt_puts_flagged_wins_first_then_unusual_ones_and_people_last():
    flagged, unusual = (
        evidence_of(deliver(BOTS[name].win(EXPERT, seed=0)))
        for name in ("fixed pace", "jittered, nearest first")
    )
    person = evidence_of(deliver(HONEST["touch, two thumbs"].win(EXPERT, seed=0)))
    assert 1 >= flagged.doubt >= 0.5 > unusual.doubt > person.doubt >= 0
    assert "correlation" in [measure.name for measure in unusual.measures if measure.unusual]


def test_recorded_people_raise_next_to_no_doubt():
    for win in recorded_wins(json.dumps(human_games()).encode()):
        assert evidence_of(deliver(win)).doubt < 0.1


def test_the_pace_shows_both_clocks_and_ends_with_the_game():
    game = deliver(PERSON, first_ms=10_000)
    evidence = evidence_of(game)
    assert evidence.pace[-1] == (game.time_ms, game.time_ms + 10_000, len(PERSON.moves), 381)
    assert evidence.hold_reasons == ["early_lead"]


def test_the_measures_of_a_fixed_pace_show_its_beat():
    steady = BOTS["fixed pace"]._replace(route=solving(nearest)).win(EXPERT, seed=0)
    measures = {m.name: m.value for m in evidence_of(deliver(steady)).measures}
    assert (measures["reaction"], measures["median_gap"], measures["spread"]) == (250, 250, 0)


def test_evidence_is_bounded_and_plain_json_for_any_finished_game():
    start, moves = BOTS["jittered scan, knows the mines"].win(Size(50, 50, 900), seed=0)
    absurd = [move._replace(t_ms=move.t_ms * 2**30) for move in moves]
    lost = Game.from_layout(["*.", ".."]).play(Move(Action.REVEAL, 0, 0), 0)
    for game in (start.play_all(absurd, 0), deliver(Win(start, moves)), lost):
        evidence = evidence_of(game)
        assert len(evidence.pace) <= MOST_PACE_POINTS
        json.dumps(evidence, allow_nan=False)
