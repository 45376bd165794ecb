import hashlib

import pytest

from tests.support.api.client import TWO_MINES, expect, invalid, refused
from tests.support.api.site import DAY, MINUTE


def test_a_new_game_is_beginner_by_default_and_shows_nothing(site, ada):
    site.next_seed = "secret"
    game = ada.start()
    assert game == {
        "id": game["id"],
        "version": 0,
        "status": "playing",
        "difficulty": "beginner",
        "mode": "classic",
        "practice": False,
        "copied_moves": 0,
        "imported": None,
        "assisted": False,
        "shared": False,
        "daily": None,
        "rows": 9,
        "cols": 9,
        "mines": 10,
        "flags": 0,
        "moves_count": 0,
        "board": ["#" * 9] * 9,
        "created_at": "2027-01-01T12:00:00.000Z",
        "started_at": None,
        "finished_at": None,
        "expires_at": "2027-01-08T12:00:00.000Z",
        "elapsed_ms": 0,
        "commitment": hashlib.sha256(b"secret").hexdigest(),
        "result": None,
    }


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ({"difficulty": "intermediate"}, ("intermediate", 16, 16, 40, False)),
        ({"difficulty": "expert", "mode": "no_guess"}, ("expert", 16, 30, 99, False)),
        ({"rows": 9, "cols": 9, "mines": 10}, ("custom", 9, 9, 10, False)),
        ({"difficulty": "custom", "rows": 2, "cols": 2, "mines": 3}, ("custom", 2, 2, 3, False)),
        ({"rows": 100, "cols": 100, "mines": 9999}, ("custom", 100, 100, 9999, False)),
        ({"seed": 0}, ("beginner", 9, 9, 10, True)),
        ({"layout": TWO_MINES}, ("custom", 3, 4, 2, True)),
    ],
)
def test_each_kind_of_order_is_filled(ada, order, expected):
    game = ada.start(**order)
    assert tuple(game[f] for f in ("difficulty", "rows", "cols", "mines", "practice")) == expected
    assert (game["commitment"] is None) == ("layout" in order)
    assert ada.resume(game) == game


@pytest.mark.parametrize(
    ("order", "field", "says"),
    [
        ({"difficulty": "hard"}, "difficulty", "beginner, intermediate, expert, custom"),
        ({"mode": "zen"}, "mode", "classic, no_guess"),
        ({"difficulty": "expert", "rows": 9}, "difficulty", "custom"),
        ({"difficulty": "custom"}, "rows", "required"),
        ({"rows": 9, "cols": 9}, "mines", "required"),
        ({"rows": 1, "cols": 9, "mines": 1}, "rows", "2 to 100"),
        ({"rows": 9, "cols": 101, "mines": 1}, "cols", "2 to 100"),
        ({"rows": 3, "cols": 3, "mines": 9}, "mines", "1 to 8"),
        ({"rows": 3, "cols": 3, "mines": 0}, "mines", "from 1"),
        ({"rows": 4, "cols": 9, "mines": 1, "mode": "no_guess"}, "rows", "5 to 100"),
        ({"rows": 51, "cols": 50, "mines": 1, "mode": "no_guess"}, "mode", "2500"),
        ({"rows": 10, "cols": 10, "mines": 25, "mode": "no_guess"}, "mines", "1 to 24"),
        ({"seed": ""}, "seed", "1 to 64"),
        ({"seed": "x" * 65}, "seed", "1 to 64"),
        ({"seed": True}, "seed", "integer"),
        ({"layout": "*."}, "layout", "list"),
        ({"layout": []}, "layout", "2 to 100 rows"),
        ({"layout": ["*.", "."]}, "layout", "equally long"),
        ({"layout": ["*.", ".x"]}, "layout", "'x'"),
        ({"layout": ["..", ".."]}, "layout", "1 to 3 mines"),
        ({"layout": ["*" + "." * 100] * 2}, "layout", "2 to 100 cells"),
        ({"layout": TWO_MINES, "seed": "a"}, "seed", "layout"),
        ({"layout": TWO_MINES, "mines": 2}, "mines", "layout"),
        ({"layout": TWO_MINES, "mode": "no_guess"}, "mode", "classic"),
        ({"layout": TWO_MINES, "difficulty": "expert"}, "difficulty", "custom"),
    ],
)
def test_an_order_that_cannot_be_filled_is_refused_with_its_cause(site, ada, order, field, says):
    before = site.everything()
    assert says in invalid(ada.post("/v1/games", **order))[field]
    assert site.everything() == before


def test_a_seed_deals_the_same_board_whether_written_as_a_number_or_as_text(ada):
    seeds = (42, "42", 42.0, "43")
    boards = [ada.play(ada.start(seed=seed), ("reveal", 4, 4))["board"] for seed in seeds]
    assert boards[0] == boards[1] == boards[2] != boards[3]


def start_with_key(guest, key):
    return guest.request("POST", "/v1/games", headers={"idempotency-key": key})


def test_an_idempotency_key_gives_one_player_the_same_game_as_it_now_stands(ada, bob):
    game = ada.play(expect(start_with_key(ada, "k"), 201), ("flag", 0, 0))
    again = expect(start_with_key(ada, "k"), 201)
    assert (again["id"], again["version"]) == (game["id"], 1)
    assert expect(start_with_key(ada, "K"), 201)["id"] != game["id"]
    assert expect(start_with_key(bob, "k"), 201)["id"] != game["id"]


def test_the_key_of_an_expired_game_starts_a_fresh_one(site, ada):
    ada.play(expect(start_with_key(ada, "k"), 201), ("flag", 0, 0))
    site.now += 7 * DAY
    ada.refresh()
    fresh = expect(start_with_key(ada, "k"), 201)
    assert (fresh["version"], ada.games()) == (0, [fresh])


def test_a_player_may_start_120_games_a_minute(site, ada, bob):
    expect(start_with_key(ada, "k"), 201)
    site.now += 20_500
    for _ in range(119):
        ada.start()
    before = site.everything()
    reply = ada.post("/v1/games")
    refused(reply, 429, "rate_limited")
    assert (reply.headers["retry-after"], site.everything()) == ("40", before)
    expect(start_with_key(ada, "k"), 201)
    bob.start()
    site.now += MINUTE - 20_500
    ada.start()
