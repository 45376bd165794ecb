import pytest

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, NO_HOLDS, HoldTimes
from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from minesweeper.service.settings import Settings
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.moderation.log import RulingAction
from tests.support.api.client import clearing, expect, refused
from tests.support.api.site import EASY_SEEDS, Site
from tests.support.games.pacing import win_as_a_person
from tests.support.games.replays import verdicts


@pytest.fixture
def site():
    return Site(hold_under=DEFAULT_HOLD_UNDER)


def trust(site, guest, trusted):
    rulings.rule_on_player(
        site.backend, guest.id, RulingAction.TRUST if trusted else RulingAction.UNTRUST
    )


def reasons(guest, game):
    return guest.resume(game)["result"]["unranked_reasons"]


@pytest.mark.parametrize(
    ("difficulty", "limit_ms"), [("beginner", 2000), ("intermediate", 12_000), ("expert", 45_000)]
)
def test_a_win_under_the_hold_time_waits_and_one_at_it_ranks(site, ada, difficulty, limit_ms):
    seed = "low 4" if difficulty == "beginner" else "low 0"  # Too little 3BV to be held for speed.
    held = win_as_a_person(site, ada, limit_ms - 1, difficulty, seed)
    ranked = win_as_a_person(site, ada, limit_ms, difficulty, seed)
    site.settle()
    assert (held["result"]["unranked_reasons"], ranked["result"]["ranked"]) == (["held"], True)
    assert site.ranking(difficulty) == [(1, "Ada", limit_ms)]
    assert ada.stats()[difficulty, "classic"] == (2, 2, limit_ms)


def test_a_held_win_is_private_and_under_no_suspicion_until_it_is_verified(site, ada, bob):
    held, plain = site.win(ada, 1500), site.win(bob, 3000)
    site.settle()
    path = f"/v1/games/{held['id']}/replay"
    refused(site.http.get(path), 404, "not_found")
    assert verdicts(expect(ada.get(path)))[0]["suspicions"] == []

    rulings.rule_on(site.backend, held["id"], WinStatus.APPROVED)
    assert (reasons(ada, held), expect(site.http.get(path))["verified"]) == ([], True)
    assert [(e["game_id"], e["verified"], e["bbbv"]) for e in site.board()["entries"]] == [
        (held["id"], True, held["result"]["bbbv"]),
        (plain["id"], False, plain["result"]["bbbv"]),
    ]
    site.settle()
    assert rebuild(site.backend) == RebuildSummary(games_read=2)


def test_only_a_win_that_would_rank_is_held(site, ada):
    removed, flagged = site.win(ada, 1500), site.win(ada, 99)
    custom = site.win(ada, 1500, rows=9, cols=9, mines=10)
    rulings.rule_on(site.backend, removed["id"], WinStatus.REMOVED)
    game = ada.start(seed=EASY_SEEDS["classic"])
    first, *rest = clearing(game, EASY_SEEDS["classic"])
    game = ada.play(game, first)
    site.now += 1500
    assert [reasons(ada, win) for win in (removed, flagged, custom, ada.play(game, *rest))] == [
        ["removed"],
        ["too_fast"],
        ["custom_board"],
        ["practice"],
    ]


def test_approving_an_entry_between_two_pages_neither_repeats_nor_skips_it(site, ada, bob):
    first = site.win(ada, 3000)
    site.win(bob, 4000)
    site.settle()
    cursor = site.board(limit=1)["cursor"]
    rulings.rule_on(site.backend, first["id"], WinStatus.APPROVED)
    assert site.ranking(cursor=cursor) == [(2, "Bob", 4000)]
    assert site.board()["entries"][0]["verified"]


def test_trust_spares_the_wait_but_not_the_review(site, ada):
    earlier = site.win(ada, 1800)
    site.settle()
    trust(site, ada, True)
    assert (reasons(ada, earlier), site.ranking()) == ([], [(1, "Ada", 1800)])
    assert site.win(ada, 1500)["result"]["ranked"]
    assert site.win(ada, 50)["result"]["unranked_reasons"] == ["too_fast"]
    site.settle()
    assert [(e["time_ms"], e["verified"]) for e in site.board()["entries"]] == [(1500, False)]
    trust(site, ada, False)
    assert (reasons(ada, earlier), site.ranking()) == (["held"], [])


@pytest.mark.parametrize(
    ("hold_under", "expected"),
    [("off", [[], []]), ("5,1,1", [["held"], ["held"]]), ("intermediate=0", [[], []])],
)
def test_the_operator_sets_the_times_or_turns_holding_off(hold_under, expected):
    site = Site(hold_under=HoldTimes.parse(hold_under))
    ada = site.guest()
    in_one_burst = site.win(ada, 60_000, difficulty="intermediate")
    assert [reasons(ada, win) for win in (site.win(ada, 4000), in_one_burst)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" OFF ", NO_HOLDS),
        ("2,12,45", DEFAULT_HOLD_UNDER),
        ("1.5s, 10s 40.001,", (1500, 10_000, 40_001)),
        ("Expert = 40, beginner:off", (0, 12_000, 40_000)),
    ],
)
def test_the_setting_is_read_as_people_type_it_and_reaches_a_function(text, expected):
    assert HoldTimes.parse(text) == expected
    assert (
        Settings.from_environment({"HOLD_UNDER": str(HoldTimes.parse(text))}).hold_under == expected
    )


@pytest.mark.parametrize(
    "text", ["", "5", "1,2", "1,2,3,4", "-1,2,3", "nan,1,1", "custom=4", "expert=1,expert=2"]
)
def test_a_wrong_setting_says_what_it_should_be(text):
    with pytest.raises(ValueError, match="should be off, three times in seconds"):
        HoldTimes.parse(text)
