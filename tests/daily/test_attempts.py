"""One attempt a day, on mines of one's own at the day's 3BV."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from minesweeper.engine import daily
from minesweeper.engine.bbbv import bbbv
from tests.support.api.client import expect, invalid, refused
from tests.support.api.daily import finish_daily, lose_daily, start_daily, today, win_daily
from tests.support.api.faults import faulty_site
from tests.support.api.site import DAY, ms
from tests.support.games.replays import verdicts


def test_the_days_3bv_is_pinned_and_varies():
    assert [daily.bbbv_of_day(day) for day in range(20_800, 20_806)] == [64, 70, 69, 61, 58, 68]
    assert {daily.bbbv_of_day(day) for day in range(20_800, 21_000)} == set(daily.BBBV_RANGE)


def test_each_player_has_other_mines_at_the_same_3bv():
    boards = [daily.deal_daily(20_800, str(secret), 0).board for secret in range(10)]
    assert len({board.mines for board in boards}) == 10
    assert {bbbv(board) for board in boards} == {daily.bbbv_of_day(20_800)}


def test_it_begins_with_the_centre_open_and_the_clock_running(site, ada):
    assert (today(ada)["played"], today(ada)["game_id"]) == (False, None)
    game = start_daily(ada)
    assert (game["daily"], game["difficulty"], game["mode"]) == (
        "2027-01-01",
        "intermediate",
        "no_guess",
    )
    assert (game["board"][8][8], game["result"], game["practice"]) == ("0", None, False)
    site.now += 5000
    assert start_daily(ada, 200) == game | {"elapsed_ms": 5000}
    assert (today(ada)["game_id"], today(ada)["ends_at"]) == (
        game["id"],
        "2027-01-02T00:00:00.000Z",
    )
    assert ada.start()["daily"] is None


def test_a_win_has_the_days_3bv_and_its_replay_verifies(site, ada):
    game = win_daily(site, ada)
    assert game["result"]["bbbv"] == daily.bbbv_of_day(site.now // DAY)
    [verdict] = verdicts(expect(ada.get(f"/v1/games/{game['id']}/replay")))
    assert (verdict["ok"], verdict["board_verified"]) == (True, True)


def test_a_loss_gives_no_second_attempt(site, ada):
    lost = lose_daily(site, ada)
    assert start_daily(ada, 200)["result"] == lost["result"]


def test_abandoning_gives_no_second_attempt_until_tomorrow(site, ada):
    game = start_daily(ada)
    path = f"/v1/games/{game['id']}"
    expect(ada.delete(path), 204)
    site.aws.expire(site.now + DAY)
    refused(ada.post("/v1/daily"), 409, "already_played")
    for reply in (ada.get(path), ada.get(f"{path}/replay"), ada.send(game, ("flag", 0, 0))):
        refused(reply, 404, "not_found")
    assert (ada.games(), today(ada)["played"], today(ada)["game_id"]) == ([], True, None)
    site.now += DAY
    assert start_daily(ada)["daily"] == "2027-01-02"


def test_an_expired_attempt_leaves_only_the_new_days(site, ada):
    first = start_daily(ada)
    site.now += 7 * DAY
    site.aws.expire(site.now + 1000)
    assert start_daily(ada)["daily"] == "2027-01-08"
    refused(ada.get(f"/v1/games/{first['id']}"), 404, "not_found")


def test_a_repeat_after_midnight_does_not_start_the_next_day(site, ada, bob):
    site.now = ms("2027-01-01T23:59:59.999Z")
    game = start_daily(ada)
    site.now += 1
    assert expect(ada.post("/v1/daily", on="2027-01-01"))["id"] == game["id"]
    bob.refresh()
    for day in ("2027-01-01", "2027-01-03"):
        assert "today" in invalid(bob.post("/v1/daily", on=day))["on"]
    assert (today(ada)["played"], today(bob)["played"]) == (False, False)


def test_no_idempotency_key_reaches_the_attempt(site, ada):
    key = {"idempotency-key": f"daily|{site.now // DAY}|{ada.id}"}
    expect(ada.request("POST", "/v1/games", json={"seed": "known"}, headers=key), 201)
    assert not start_daily(ada)["practice"]


def test_a_failed_deal_leaves_the_attempt_unused(ada, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(daily, "MAX_DEALS", 0)
        refused(ada.post("/v1/daily"), 422, "deal_failed")
    start_daily(ada)


@pytest.mark.parametrize(("seed", "share"), [(0, 0), (1, 0.2), (2, 0.2), (3, 0.4)])
def test_sixteen_starts_at_once_give_one_attempt(seed, share):
    site, faults = faulty_site(seed)
    ada = site.guest()
    faults.at_random(share)

    def start(_):
        while (reply := ada.post("/v1/daily")).status_code == 503:
            pass
        return reply

    with ThreadPoolExecutor(16) as threads:
        replies = list(threads.map(start, range(16)))
    assert len({reply.json()["commitment"] for reply in replies}) == 1
    assert [reply.status_code for reply in replies].count(201) in ((0, 1) if share else (1,))
    assert len(site.items("games")) == 1


def test_a_game_begun_in_the_last_millisecond_ranks_on_that_day_alone(site, ada, bob):
    site.now = ms("2027-01-01T23:59:59.999Z")
    late = start_daily(ada)
    finish_daily(site, ada, late, 70_000)
    win_daily(site, bob, 80_000)
    site.settle()

    def ranking(**params):
        page = expect(site.http.get("/v1/daily/leaderboard", params=params))
        return [(entry["player"]["name"], entry["time_ms"]) for entry in page["entries"]]

    assert (ranking(on="2027-01-01"), ranking()) == ([("Ada", 70_000)], [("Bob", 80_000)])
    assert expect(ada.get("/v1/daily/leaderboard/me", on="2027-01-01"))["me"]["rank"] == 1
    assert expect(ada.get("/v1/daily/leaderboard/me"))["me"] is None
    for period in ("all", "weekly", "daily"):
        assert site.ranking("intermediate", mode="no_guess", period=period) == []
    assert (ada.stats(), today(ada)["streak"], today(ada)["played"]) == ({}, 1, False)


@pytest.mark.parametrize(
    ("asked", "started"), [("12:00:00.000", "12:00:00.700"), ("23:59:59.900", "23:59:59.999")]
)
def test_the_search_for_a_board_is_not_on_the_players_clock(site, ada, monkeypatch, asked, started):
    def slow_deal(*arguments):
        site.now += 700
        return daily.deal_daily(*arguments)

    monkeypatch.setattr("minesweeper.service.daily.start.deal_daily", slow_deal)
    site.now = ms(f"2027-01-01T{asked}Z")
    game = start_daily(ada)
    assert (game["daily"], game["started_at"]) == ("2027-01-01", f"2027-01-01T{started}Z")
