"""Streaks, and what else follows from a daily game."""

import random

import pytest

from minesweeper.api.streams.workers import RECORD
from minesweeper.service.hold_times import HoldTimes
from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.dynamo.items import key
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import expect
from tests.support.api.daily import finish_daily, lose_daily, start_daily, today, win_daily
from tests.support.api.moderator import Moderator, set_banned
from tests.support.api.site import DAY, Site


def play_days(site, guest, days):
    """A letter a day: Won, Lost or skipped. It ends on the last day."""
    games = []
    for number, letter in enumerate(days):
        site.now += DAY * bool(number)
        play = {"W": win_daily, "L": lose_daily}.get(letter)
        games.append(play(site, guest) if play else None)
    return games


def streaks(guest):
    own = today(guest)
    public = expect(guest.http.get(f"/v1/players/{guest.id}"))
    assert (public["streak"], public["best_streak"]) == (own["streak"], own["best_streak"])
    return own["streak"], own["best_streak"]


@pytest.mark.parametrize(
    ("days", "expected"),
    [("WWW", (3, 3)), ("WW-", (2, 2)), ("WW--", (0, 2)), ("WWL", (0, 2)), ("WWLW", (1, 2))],
)
def test_a_streak_counts_days_won_in_a_row(site, ada, days, expected):
    play_days(site, ada, days)
    site.settle()
    assert streaks(ada) == expected


def test_todays_win_and_abandoning_show_before_the_stream_delivers(site, ada):
    win_daily(site, ada)
    assert (streaks(ada), today(ada)["won_dates"]) == ((1, 1), ["2027-01-01"])
    site.settle()
    site.now += DAY
    game = start_daily(ada)
    assert streaks(ada) == (1, 1)
    expect(ada.delete(f"/v1/games/{game['id']}"), 204)
    assert streaks(ada) == (0, 1)


def test_streaks_survive_repeats_reordering_removals_bans_and_a_rebuild(site, ada):
    games = play_days(site, ada, "WWWWLWW-")
    records = site.aws.take(RECORD) * 2
    random.Random(1).shuffle(records)
    assert site.deliver(RECORD, records) == []
    assert streaks(ada) == (2, 4)

    rulings.rule_on(site.backend, games[1]["id"], WinStatus.REMOVED)
    assert site.deliver(RECORD, records) == []
    assert streaks(ada) == (2, 2)
    assert expect(site.http.get("/v1/daily/leaderboard?on=2027-01-02"))["total"] == 0
    set_banned(site.backend, ada.id, True)
    assert streaks(ada) == (0, 0)
    set_banned(site.backend, ada.id, False)
    site.settle()
    assert rebuild(site.backend).players_repaired == 0

    lost = [key(item["pk"]["S"], item["sk"]["S"]) for item in site.items("scores")]
    site.backend.db.delete_many(SCORES, lost)
    rebuild(site.backend)
    assert streaks(ada) == (2, 2)
    assert expect(site.http.get("/v1/daily/leaderboard?on=2027-01-03"))["total"] == 1
    rulings.rule_on(site.backend, games[1]["id"], WinStatus.APPROVED)
    assert streaks(ada) == (2, 4)


def test_a_held_win_keeps_the_streak_and_each_day_waits_in_the_queue():
    site = Site(hold_under=HoldTimes(2000, 90_000, 45_000))
    ada = site.guest()
    games = play_days(site, ada, "WW")
    site.settle()
    assert [game["result"]["unranked_reasons"] for game in games] == [["held"]] * 2
    assert streaks(ada) == (2, 2)
    assert expect(site.http.get("/v1/daily/leaderboard"))["total"] == 0
    queue = Moderator(site.http, site.backend, "Mo").get("/v1/moderation/queue").text
    assert all(game["id"] in queue for game in games)


def test_a_flagged_win_is_no_day_won(site, ada):
    assert "too_fast" in win_daily(site, ada, 200)["result"]["unranked_reasons"]
    site.settle()
    assert streaks(ada) == (0, 0)


def test_erasure_leaves_nothing(site, ada):
    play_days(site, ada, "WL-")
    expect(ada.delete(f"/v1/games/{start_daily(ada)['id']}"), 204)
    site.win(ada, 5000)
    site.settle()
    expect(ada.delete("/v1/me"), 202)
    site.settle()
    assert (site.items("games"), site.items("scores")) == ([], [])
    assert ada.post("/v1/daily").status_code == 401


@pytest.mark.parametrize(("end", "expected"), [("won", 5), ("abandoned", 1), ("expired", 0)])
def test_a_streak_stands_while_an_attempt_is_undecided(site, ada, end, expected):
    play_days(site, ada, "WWW")
    site.settle()
    site.now = (site.now // DAY + 2) * DAY - 20_000
    fourth = start_daily(ada)
    site.now += 60_000
    assert streaks(ada) == (3, 3)
    win_daily(site, ada)
    assert streaks(ada) == (4, 4)
    if end == "won":
        finish_daily(site, ada, fourth)
    elif end == "abandoned":
        expect(ada.delete(f"/v1/games/{fourth['id']}"), 204)
    else:
        site.now += 7 * DAY
    assert streaks(ada)[0] == expected
