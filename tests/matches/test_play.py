import json

import pytest
from typer.testing import CliRunner

from minesweeper_app.cli import app
from tests.support.api.client import expect, invalid, refused
from tests.support.api.matches import (
    SEED,
    a_mine,
    act,
    begin,
    column,
    create,
    mine_cells,
    path,
    play,
    read,
    safe_moves,
    send,
)
from tests.support.api.site import MINUTE, SECOND


def outcome(match):
    return match["result"]["winner_id"], match["result"]["reason"], column(match, "place")


def test_the_first_to_clear_the_board_wins(site, ada, bob):
    match = begin(site, ada, bob)
    first, *rest = safe_moves(match)
    moved = play(ada, match, first)
    assert (moved["applied"], moved["me"]["version"]) == (1, 1)
    assert all(moved["me"]["board"][row][col] == str(n) for row, col, n in moved["opened"])
    start = column(match, "opened")[0]
    assert column(moved, "opened") == [start + len(moved["opened"]), start]
    site.now += 2 * SECOND
    won = play(bob, match, first, *rest, a_mine(match))
    assert (won["status"], won["applied"]) == ("finished", 1 + len(rest))
    assert outcome(won) == (bob.id, "cleared", [2, 1])
    assert (column(won, "state"), column(won, "time_ms")) == (["playing", "cleared"], [None, 3000])
    assert won["result"]["seed"] == SEED
    assert [tuple(cell) for cell in won["result"]["mine_cells"]] == mine_cells(match)
    assert column(won, "board")[0] == moved["me"]["board"]
    assert refused(send(ada, match, *rest), 409, "match_over")["match"]["result"] == won["result"]


def test_mines_and_resignations_leave_one_standing(site, ada, bob, cy):
    match = begin(site, ada, bob, cy)
    out = play(ada, match, safe_moves(match)[0], a_mine(match))
    assert (out["status"], column(out, "state")[0]) == ("playing", "exploded")
    refused(send(ada, match, ("flag", 0, 0)), 409, "match_over")
    assert act(ada, match, "leave")["revision"] == out["revision"]
    ended = act(bob, match, "leave")
    assert column(ended, "state") == ["exploded", "resigned", "playing"]
    assert outcome(ended) == (cy.id, "last_standing", [2, 3, 1])
    assert column(ended, "exploded") == [[list(a_mine(match)[1:])], [], []]
    assert act(cy, match, "leave")["result"] == ended["result"]


@pytest.mark.parametrize(
    ("difficulty", "minutes"), [("beginner", 3), ("intermediate", 10), ("expert", 20)]
)
def test_at_the_time_limit_most_open_cells_wins_among_those_left(
    site, ada, bob, cy, difficulty, minutes
):
    match = begin(site, ada, bob, cy, difficulty=difficulty)
    play(ada, match, *safe_moves(match)[:2], a_mine(match))
    site.now += minutes * MINUTE - SECOND - 1
    assert play(bob, match, safe_moves(match)[0])["status"] == "playing"
    site.now += 1
    ended = refused(send(cy, match, *safe_moves(match)[:3], version=0), 409, "match_over")["match"]
    assert outcome(ended) == (bob.id, "timeout", [3, 1, 2])
    site.now -= SECOND
    refused(send(cy, match, *safe_moves(match)[:3]), 409, "match_over")


def test_a_tie_has_no_winner(site, ada, bob):
    match = begin(site, ada, bob)
    site.now += 3 * MINUTE
    assert outcome(expect(site.http.get(path(match)))) == (None, "timeout", [1, 1])


def test_a_retry_gets_the_same_answer_and_any_other_old_request_a_conflict(site, ada, bob):
    match = begin(site, ada, bob)
    first, second, *_ = safe_moves(match)
    moved = expect(send(ada, match, first, version=0))
    assert expect(send(ada, match, first, version=0)) == moved
    conflict = refused(send(ada, match, second, version=0), 409, "version_conflict")
    assert conflict["match"]["me"] == moved["me"]
    act(bob, match, "leave")
    late = expect(send(ada, match, first, version=0))
    assert (late["status"], late["opened"]) == ("finished", moved["opened"])


def test_a_refused_batch_changes_nothing(site, ada, bob, cy):
    match = begin(site, ada, bob)
    assert "moves.1.row" in invalid(send(ada, match, a_mine(match), ("reveal", 9, 0)))
    refused(send(cy, match, ("flag", 0, 0), version=0), 403, "forbidden")
    assert read(ada, match) == match


def test_the_route_can_be_warmed_before_the_start(ada):
    warmed = expect(ada.post(path(create(ada), "moves"), version=0, moves=[], warm_up=True))
    assert (warmed["opened"], warmed["applied"], warmed["revision"]) == ([], 0, 0)


def test_a_huge_time_is_cut_to_the_time_limit(site, ada, bob):
    match = begin(site, ada, bob)
    play(ada, match, (*a_mine(match), 2**53 - 1))
    replay, _ = expect(ada.get(path(match, "replays")))["replays"]
    assert (replay["moves"][-1]["t_ms"], replay["moves"][-1]["at_ms"]) == (3 * MINUTE, SECOND)


@pytest.mark.parametrize("ending", ["cleared", "last_standing", "timeout"])
def test_every_replay_passes_verify(site, ada, bob, cy, tmp_path, ending):
    dee = site.guest("Dee")
    match = begin(site, ada, bob, cy, dee)
    refused(site.http.get(path(match, "replays")), 409, "game_in_progress")
    moves = safe_moves(match)
    play(ada, match, moves[0], a_mine(match))
    play(bob, match, moves[0])
    site.now += SECOND
    act(bob, match, "leave")
    site.now += SECOND
    if ending == "cleared":
        play(cy, match, *moves)
    elif ending == "last_standing":
        act(dee, match, "leave")
    site.now += 3 * MINUTE

    replays = expect(site.http.get(path(match, "replays")))["replays"]
    end_ms = 3 * MINUTE if ending == "timeout" else 3000
    assert [(it["player"]["name"], it["status"], it["time_ms"]) for it in replays] == [
        ("Ada", "lost", 1000),
        ("Bob", "playing", 2000),
        ("Cy", "won" if ending == "cleared" else "playing", end_ms),
        ("Dee", "playing", end_ms),
    ]
    (file := tmp_path / "replays.json").write_text(json.dumps(replays))
    verified = CliRunner().invoke(app, ["verify", "--json", str(file)])
    assert verified.exit_code == 0, verified.output
    assert [json.loads(line)["board_verified"] for line in verified.stdout.splitlines()] == [
        True
    ] * 4
