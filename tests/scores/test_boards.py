import time

import pytest

from minesweeper.api.streams.workers import RECORD
from tests.support.api.client import TWO_MINES, expect
from tests.support.api.site import DAY, EASY_SEEDS, HOUR, SECOND, ms


def test_equal_times_share_a_rank_across_pages_with_the_earlier_finish_first(site):
    for name, time_ms in zip("EBCDAF", (9000, 8000, 8000, 8000, 7000, 9000), strict=True):
        guest = site.guest(name)
        site.win(guest, time_ms)
    site.settle()
    for limit in range(1, 8):
        entries = guest.pages("/v1/leaderboards/beginner", "entries", limit=limit)
        ranks = " ".join(f"{entry['rank']}{entry['player']['name']}" for entry in entries)
        assert ranks == "1A 2B 2C 2D 5E 5F"


def test_a_player_has_one_entry_their_best_and_each_mode_has_its_own_board(site, ada):
    for time_ms in (9000, 7000, 8000):
        site.win(ada, time_ms)
    site.win(ada, 5000, "no_guess")
    site.lose(ada)
    site.settle()
    assert site.ranking() == [(1, "Ada", 7000)]
    assert site.ranking(mode="no_guess") == [(1, "Ada", 5000)]
    assert site.board("expert")["total"] == 0
    assert ada.stats() == {
        ("beginner", "classic"): (4, 3, 7000),
        ("beginner", "no_guess"): (1, 1, 5000),
    }


def test_custom_games_count_in_stats_but_never_rank_and_practice_does_neither(site, ada):
    custom = site.win(ada, 5000, rows=9, cols=9, mines=10)
    ada.play(ada.start(layout=TWO_MINES), ("reveal", 0, 0))
    ada.play(
        ada.start(seed=EASY_SEEDS["classic"]),
        *[("reveal", r, c) for r in range(9) for c in range(9)],
    )
    site.settle()
    assert custom["result"]["unranked_reasons"] == ["custom_board"]
    assert (ada.stats(), site.ranking()) == ({("custom", "classic"): (1, 1, None)}, [])


def test_rank_2_sees_rank_1_and_a_player_without_a_win_sees_no_one(site, ada, bob):
    site.win(ada, 1000)
    site.win(bob, 2000)
    site.settle()
    near = expect(bob.get("/v1/leaderboards/beginner/me"))
    assert ([e["player"]["name"] for e in near["entries"]], near["me"]["rank"]) == (
        ["Ada", "Bob"],
        2,
    )
    assert expect(bob.get("/v1/leaderboards/beginner/me", around=0))["entries"] == [near["me"]]
    none = expect(site.guest().get("/v1/leaderboards/beginner/me"))
    assert (none["me"], none["entries"], none["total"]) == (None, [], 2)


@pytest.fixture(params=["UTC0", "KIR-14", "HST10"])
def any_time_zone(request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("any_time_zone")
def test_wins_1_ms_apart_at_sunday_midnight_fall_in_different_days_and_weeks(site, ada, bob):
    site.now = ms("2027-01-03T23:59:59.999Z") - 5000
    assert site.win(ada, 5000)["finished_at"] == "2027-01-03T23:59:59.999Z"
    site.now -= 5999
    assert site.win(bob, 6000)["finished_at"] == "2027-01-04T00:00:00.000Z"
    site.settle()
    for period in ("daily", "weekly"):
        assert site.ranking(period=period) == [(1, "Bob", 6000)]
        assert site.ranking(period=period, on="2027-01-03") == [(1, "Ada", 5000)]
    week = site.board(period="weekly", on="2027-01-01")
    assert week["starts_at"] == "2026-12-28T00:00:00.000Z"
    assert week["ends_at"] == "2027-01-04T00:00:00.000Z"
    assert (site.board()["starts_at"], site.board()["total"]) == (None, 2)


def test_paging_past_midnight_stays_on_the_same_day(site, ada, bob):
    site.win(ada, 1000)
    site.win(bob, 2000)
    site.settle()
    cursor = site.board(period="daily", limit=1)["cursor"]
    site.now += DAY
    assert site.ranking(period="daily", cursor=cursor) == [(2, "Bob", 2000)]


def test_long_wins_rank_in_order_up_to_four_hours_and_slower_ones_are_kept(site):
    times = [100, 127, 128, 4096, 999_999, 1_234_567, 4 * HOUR]
    for time_ms in reversed(times):
        site.win(site.guest("Quick"), time_ms)
    slow = site.guest()
    too_slow = [site.win(slow, time_ms) for time_ms in (4 * HOUR + 1, 6 * DAY)]
    site.settle()
    assert site.ranking() == [(rank, "Quick", t) for rank, t in enumerate(times, start=1)]
    assert [slow.resume(game)["result"]["unranked_reasons"] for game in too_slow] == [
        ["too_slow"]
    ] * 2
    assert slow.stats() == {("beginner", "classic"): (2, 2, None)}


def test_a_past_board_is_kept_90_days_and_then_goes_as_a_whole(site, ada):
    site.win(ada, SECOND)
    site.settle()
    site.now = ms("2027-01-02T00:00:00Z") + 90 * DAY
    site.aws.expire(site.now)
    assert site.ranking(period="daily", on="2027-01-01") == [(1, "Ada", SECOND)]

    site.now += 10 * DAY
    ada.refresh()
    for period in ("daily", "weekly"):
        gone = expect(ada.get("/v1/leaderboards/beginner/me", period=period, on="2027-01-01"))
        assert (gone["total"], gone["me"]) == (0, None)
        assert site.board(period=period, on="2027-01-01")["entries"] == []
    site.aws.expire(site.now)
    assert not any("daily" in str(item) or "weekly" in str(item) for item in site.items("scores"))
    assert site.ranking() == [(1, "Ada", SECOND)]


def test_a_rename_shows_on_the_boards_at_once(site, ada):
    site.win(ada, SECOND)
    site.settle()
    expect(ada.request("PATCH", "/v1/me", json={"name": "Countess"}))
    assert site.ranking() == [(1, "Countess", SECOND)]


def test_only_the_move_that_ends_a_game_invokes_the_consumer(site, ada):
    game = ada.play(ada.start(layout=TWO_MINES), ("reveal", 2, 0))
    expect(ada.delete(f"/v1/games/{ada.start()['id']}"), 204)
    assert site.aws.take(RECORD) == []
    ada.play(game, ("reveal", 0, 0))
    assert len(site.aws.take(RECORD)) == 1
