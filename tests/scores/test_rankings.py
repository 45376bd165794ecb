"""The leaderboards without flags and by 3BV/s, and the holds that guard them."""

import pytest

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, HoldTimes
from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from tests.support.api.client import clearing, expect, refused
from tests.support.api.daily import win_daily
from tests.support.api.moderator import Moderator
from tests.support.api.site import EASY_SEEDS, Site
from tests.support.games.pacing import win_as_a_person

RICH_SEED = "easy-1"


def test_only_a_flag_that_was_placed_counts(site, ada, bob):
    site.win(ada, 3000, flag=True)
    site.next_seed = seed = EASY_SEEDS["classic"]
    game = bob.start()
    first, *rest = clearing(game, seed)
    game = bob.play(game, first, ("flag", *first[1:]))
    site.now += 4000
    bob.play(game, *rest)
    site.settle()
    assert site.ranking(ranking="no_flag") == [(1, "Bob", 4000)]
    exported = expect(ada.get("/v1/me/export"))["data"]["best_times"]
    assert sorted(it["ranking"] for it in exported) == ["bbbv_per_s", "time", "time", "time"]


def test_a_daily_challenge_is_in_neither(site, ada):
    win_daily(site, ada)
    site.settle()
    assert site.ranking("intermediate", mode="no_guess", ranking="no_flag") == []
    assert site.ranking("intermediate", mode="no_guess", ranking="bbbv_per_s") == []


@pytest.mark.parametrize("ranking", ["no_flag", "bbbv_per_s"])
def test_they_are_for_all_time_and_have_their_own_cursors(site, ada, bob, ranking):
    for path in ("/v1/leaderboards/beginner", "/v1/leaderboards/beginner/me"):
        problem = refused(ada.get(path, ranking=ranking, period="daily"), 422, "invalid_request")
        assert problem["detail"] == f"period must be all for the ranking {ranking}"
    site.win(ada, 3000)
    site.win(bob, 4000)
    site.settle()
    cursor = site.board(limit=1, ranking=ranking)["cursor"]
    refused(ada.get("/v1/leaderboards/beginner", cursor=cursor), 422, "invalid_request")


@pytest.mark.parametrize(
    ("difficulty", "speed"), [("beginner", 6), ("intermediate", 4.5), ("expert", 3.5)]
)
def test_a_win_at_the_speed_is_held_unless_holding_is_off(site, ada, difficulty, speed):
    def reasons(time_ms):
        return win_as_a_person(site, ada, time_ms, difficulty)["result"]["unranked_reasons"]

    at_speed = int(win_as_a_person(site, ada, 90_000, difficulty)["result"]["bbbv"] * 1000 / speed)
    assert reasons(at_speed) == []
    site.hold_under = HoldTimes(1, 1, 1)
    site.go_cold()
    assert (reasons(at_speed), reasons(at_speed + 1)) == (["held"], [])


def test_the_queue_has_the_best_held_win_of_each_kind_once():
    site = Site(hold_under=DEFAULT_HOLD_UNDER._replace(beginner=60_000))
    ada, moderator = site.guest(), Moderator(site.http, site.backend)

    def queued():
        site.settle()
        assert rebuild(site.backend) == RebuildSummary(games_read=len(wins))
        ids = [win["id"] for win in wins]
        return sorted(ids.index(item["game_id"]) for item in moderator.queue())

    wins = [site.win(ada, 7000)]
    assert queued() == [0]
    wins += [site.win(ada, 5000, flag=True), site.win(ada, 6000)]
    wins.append(site.win(ada, 8000, seed=RICH_SEED, flag=True))
    assert queued() == [1, 2, 3]
    moderator.rule("remove", wins[1])
    assert queued() == [2, 3]
    moderator.rule("approve", wins[3])
    assert queued() == [2]
    moderator.rule("remove", wins[2])
    assert queued() == [0]
