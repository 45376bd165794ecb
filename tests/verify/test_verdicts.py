import json

import pytest

from minesweeper.engine.randomness import commitment
from minesweeper.engine.review.suspicions import review
from minesweeper.engine.rules import Size
from tests.support.games.deliveries import DELIVERIES, deliver, deliver_with_false_times
from tests.support.games.human_games import human_games
from tests.support.games.replays import replay_of, run_verify, verdicts
from tests.support.games.simulated_players import BOTS, HONEST

BEGINNER, INTERMEDIATE = Size(9, 9, 10), Size(16, 16, 40)
BARE = {
    "rows": 2,
    "cols": 3,
    "mine_cells": [[0, 0]],
    "moves": [{"action": "reveal", "row": 0, "col": 2}, {"action": "reveal", "row": 1, "col": 0}],
    "status": "won",
    "time_ms": 700,
}


@pytest.fixture
def replay():
    return replay_of(deliver(HONEST["mouse"].win(BEGINNER, seed=3)))


def test_six_fields_are_enough():
    assert verdicts(BARE) == [
        {
            "id": None,
            "ok": True,
            "status": "won",
            "board": ["#10", "110"],
            "bbbv": 2,
            "board_verified": None,
            "suspicions": [],
        }
    ]


def test_a_true_replay_has_its_board_verified(replay):
    [verdict] = verdicts(replay | {"difficulty": "beginner", "from_the_future": [{}]})
    assert (verdict["id"], verdict["ok"], verdict["board_verified"]) == ("g1", True, True)
    assert run_verify(replay).exit_code == 0


def test_recorded_games_give_the_boards_and_3bv_that_another_program_reads():
    games = human_games()
    for game, verdict in zip(games, verdicts(games), strict=True):
        assert (verdict["ok"], verdict["suspicions"]) == (True, [])
        assert {key: verdict[key] for key in ("board", "bbbv")} == game["expected"]


@pytest.mark.parametrize("player", [HONEST["mouse"], BOTS["instant"], BOTS["fixed pace"]])
def test_the_suspicions_are_those_of_the_game_as_it_was_played(player):
    win = player.win(INTERMEDIATE, seed=0)
    for send in [*DELIVERIES.values(), deliver_with_false_times]:
        game = send(win)
        [verdict] = verdicts(replay_of(game))
        assert (verdict["ok"], verdict["suspicions"]) == (True, list(review(game)))


def test_a_file_that_does_not_say_is_client_timed():
    replay = replay_of(deliver(BOTS["instant"].win(INTERMEDIATE, seed=0))) | {"time_ms": 60_000}
    replay["moves"] = [move | {"at_ms": None} for move in replay["moves"]]
    assert verdicts(replay | {"client_timed": False})[0]["suspicions"] == []
    del replay["client_timed"]
    assert verdicts(replay)[0]["suspicions"] == ["bot_pattern"]


def test_arrivals_overrule_the_players_times():
    start, moves = HONEST["mouse"].win(INTERMEDIATE, seed=0)
    replay = replay_of(start.play_all(moves[:-1], 0).play(moves[-1], 60_000))
    assert [verdict["suspicions"] for verdict in verdicts(replay)] == [["too_fast"]]
    replay["moves"][1]["at_ms"] = None
    assert [verdict["suspicions"] for verdict in verdicts(replay)] == [["too_fast"]]
    replay["moves"] = [move | {"at_ms": move["t_ms"], "t_ms": 0} for move in replay["moves"]]
    assert [verdict["suspicions"] for verdict in verdicts(replay)] == [[]]


@pytest.mark.parametrize(
    ("at_ms", "words"),
    [(-1, "should be greater"), ("x", "should be a whole")],
)
def test_a_bad_arrival_is_named(replay, at_ms, words):
    replay["moves"][2]["at_ms"] = at_ms
    result = run_verify(replay)
    assert (result.exit_code, f"moves[2].at_ms: {words}" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("forgery", "words"),
    [
        ({"seed": "another"}, "the seed does not match the commitment"),
        ({"seed": "another", "commitment": commitment("another")}, "deals other mines"),
        ({"commitment": None}, "a seed but no commitment"),
        ({"mode": "no_guess"}, "deals other mines"),
        ({"difficulty": "expert"}, "expert is not dealt in this size"),
        ({"moves": [], "status": "playing"}, "no move reveals a cell"),
        ({"rows": 100, "cols": 100, "mode": "no_guess"}, "deals no no_guess board"),
    ],
)
def test_a_board_that_the_seed_does_not_deal_is_not_ok(replay, forgery, words):
    [verdict] = verdicts(replay | forgery)
    assert (verdict["ok"], verdict["board_verified"]) == (False, False)
    result = run_verify(replay | forgery)
    assert (result.exit_code, result.stdout[:6]) == (1, "NOT OK")
    assert words in result.stdout


def test_a_mine_taken_away_is_noticed(replay):
    replay["mine_cells"].pop()
    assert verdicts(replay)[0]["board_verified"] is False


def test_the_mines_are_dealt_from_the_first_reveal_that_no_flag_blocks(replay):
    row = (replay["moves"][0]["row"] + 4) % 9
    blocked = [{"action": action, "row": row, "col": 0} for action in ("flag", "reveal", "unflag")]
    replay["moves"][:0] = blocked
    assert verdicts(replay)[0]["board_verified"] is True


@pytest.mark.parametrize(
    ("moves", "status"),
    [(BARE["moves"][:1], "playing"), ([{"action": "reveal", "row": 0, "col": 0}], "lost")],
)
def test_a_win_whose_moves_do_not_win_is_not_ok(moves, status):
    [verdict] = verdicts(BARE | {"moves": moves})
    assert (verdict["ok"], verdict["status"]) == (False, status)


def test_moves_after_the_end_are_dropped_as_the_server_drops_them():
    longer = BARE | {"moves": [*BARE["moves"], {"action": "reveal", "row": 0, "col": 0}]}
    assert verdicts(longer) == verdicts(BARE)
    assert "moves after the end, left out: 1" in run_verify(longer).stdout


def test_without_a_seed_the_labels_decide_nothing():
    labelled = BARE | {"difficulty": "expert", "mode": "spiral", "dealer": 9}
    assert verdicts(labelled) == verdicts(BARE)
    assert "called expert, but that is another size" in run_verify(labelled).stdout


def test_the_worst_outcome_sets_the_exit_code_and_every_game_is_reported():
    good, bad = json.dumps(BARE), json.dumps(BARE | {"status": "lost"})
    assert run_verify(f"{good}\n{bad}\n{good}").exit_code == 1
    result = run_verify(f"{bad}\n{{}}\n{good}")
    assert result.exit_code == 2
    assert result.stdout.endswith("1 ok, 1 not ok, 1 unreadable\n")


def test_ids_and_names_cannot_command_the_terminal():
    hostile = "\x1b[2J\nok \u202e\x9b\ud800"
    replay = BARE | {"id": hostile, "player": {"name": f"[b]雷{hostile}"}}
    first_line = run_verify(replay).stdout.splitlines()[0]
    spelled = r"\x1b[2J\nok \u202e\x9b\ud800"
    assert first_line == f"ok      {spelled} by [b]雷{spelled}"
    assert verdicts(replay)[0]["id"] == hostile


def timed(*arrivals, **changes):
    moves = [move | {"at_ms": at} for move, at in zip(BARE["moves"], arrivals, strict=False)]
    return BARE | {"moves": moves} | changes


@pytest.mark.parametrize(
    ("replay", "words"),
    [
        (timed(0, 6767, time_ms=3000), "claims 3.000 s, but its moves arrive up to 6.767 s"),
        (timed(0, 6767, time_ms=6768), "claims 6.768 s, but its last move arrives at 6.767 s"),
        (timed(4000, 3000, time_ms=3000), "arrive up to 4.000 s"),
        (timed(4000, None, time_ms=3000), "arrive up to 4.000 s"),
        (timed(4000, status="playing", time_ms=3000), "arrive up to 4.000 s"),
    ],
)
def test_an_edited_time_is_not_ok(replay, words):
    result = run_verify(replay)
    assert (result.exit_code, words in result.stdout) == (1, True)


def test_a_time_is_checked_or_said_to_be_taken_on_trust():
    trust = "the time is taken on trust"
    for replay, trusted in [
        (timed(0, 700), False),
        (timed(0, status="playing"), False),
        (timed(0, None), True),
        (BARE, True),
    ]:
        result = run_verify(replay)
        assert (result.exit_code, trust in result.stdout) == (0, trusted)
    slower = BARE | {"moves": [move | {"t_ms": 6767} for move in BARE["moves"]]}
    assert f"{trust}, but its moves end at 6.767 s" in run_verify(slower).stdout
