"""The route that has the computer play."""

import json

import pytest
from typer.testing import CliRunner

from minesweeper_app.cli import app
from tests.support.api.client import expect, invalid

PATH = "/v1/computer/games"


def test_its_game_is_a_labelled_replay_that_verifies(site):
    replay = expect(site.guest().post(PATH, difficulty="expert", pace="skilled"))
    assert replay["player"] == {"id": "computer", "name": "Computer (skilled)"}
    assert (replay["status"], replay["ranked"], replay["mode"]) == ("won", False, "no_guess")
    assert replay["moves"][0] == {"action": "reveal", "row": 8, "col": 15, "t_ms": 0, "at_ms": 0}
    assert CliRunner().invoke(app, ["verify", "-"], input=json.dumps(replay)).exit_code == 0


def test_a_seed_gives_anyone_the_same_game_and_each_pace_the_same_board(site):
    one, other = site.guest(), site.guest()
    slow = expect(one.post(PATH, seed="s"))
    assert expect(other.post(PATH, seed="s")) == slow
    fast = expect(one.post(PATH, seed="s", pace="expert"))
    assert fast["mine_cells"] == slow["mine_cells"]
    assert fast["id"] != slow["id"]
    assert expect(one.post(PATH))["mine_cells"] != expect(one.post(PATH))["mine_cells"]


def test_it_stores_nothing_and_the_id_of_a_live_game_or_match_tells_nothing(site):
    guest = site.guest()
    game = guest.play(guest.start(mode="no_guess"), ("reveal", 4, 4))
    match = expect(guest.post("/v1/matches"), 201)
    before = site.everything()
    for secret in (game["id"], game["commitment"], match["id"]):
        replay = expect(guest.post(PATH, seed=secret))
        assert replay["commitment"] not in (game["commitment"], match["commitment"])
    assert site.everything() == before


@pytest.mark.parametrize(
    "body", [{"pace": "slow"}, {"difficulty": "custom"}, {"seed": "s" * 65}, {"layout": ["*."]}]
)
def test_a_bad_field_is_named(site, body):
    assert invalid(site.guest().post(PATH, **body)).keys() == body.keys()
