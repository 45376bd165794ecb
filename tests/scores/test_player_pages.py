import pytest

from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import expect, invalid, refused
from tests.support.api.daily import win_daily
from tests.support.api.moderator import set_banned


def page(site, player_id):
    return expect(site.http.get(f"/v1/players/{player_id}"))


def times(guest, **params):
    return [win["time_ms"] for win in guest.pages(f"/v1/players/{guest.id}/wins", "wins", **params)]


def test_a_page_shows_best_times_with_their_ranks_and_nothing_private(site, ada, bob):
    site.win(bob, 3000)
    best = site.win(ada, 4000)
    site.win(ada, 6000, mode="no_guess")
    site.settle()
    shown = page(site, ada.id)
    assert set(shown) == {
        *("id", "name", "created_at", "stats", "ratings", "bests", "streak", "best_streak")
    }
    assert shown["stats"] == expect(ada.get("/v1/me"))["stats"]
    assert [(b["mode"], b["time_ms"], b["rank"], b["total"]) for b in shown["bests"]] == [
        ("classic", 4000, 2, 2),
        ("no_guess", 6000, 1, 1),
    ]
    assert (shown["bests"][0]["game_id"], shown["bests"][0]["bbbv"]) == (
        best["id"],
        best["result"]["bbbv"],
    )


def test_the_list_holds_ranked_wins_alone_newest_first(site, ada):
    wins = [site.win(ada, time_ms) for time_ms in (5000, 3000, 7000, 4000)]
    site.lose(ada)
    site.win(ada, 6000, mode="no_guess")
    win_daily(site, ada)
    site.settle()
    assert times(ada, limit=1) == times(ada, limit=200) == [4000, 7000, 3000, 5000]
    assert (
        times(ada, mode="no_guess"),
        times(ada, difficulty="intermediate", mode="no_guess"),
    ) == (
        [6000],
        [],
    )
    rulings.rule_on(site.backend, wins[2]["id"], WinStatus.REMOVED)
    assert times(ada) == [4000, 3000, 5000]
    set_banned(site.backend, ada.id, True)
    assert (times(ada), page(site, ada.id)["bests"]) == ([], [])


def test_the_best_speed_follows_removals_and_agrees_with_a_rebuild(site, ada):
    slow, fast = site.win(ada, 5000), site.win(ada, 4000)
    site.settle()

    def speed():
        assert rebuild(site.backend).players_repaired == 0
        return page(site, ada.id)["stats"][0]["best_bbbv_per_s"]

    assert speed() == fast["result"]["bbbv_per_s"]
    rulings.rule_on(site.backend, fast["id"], WinStatus.REMOVED)
    assert speed() == slow["result"]["bbbv_per_s"]
    rulings.rule_on(site.backend, slow["id"], WinStatus.REMOVED)
    assert speed() is None
    rulings.rule_on(site.backend, fast["id"], WinStatus.APPROVED)
    assert speed() == fast["result"]["bbbv_per_s"]


def test_a_page_takes_the_same_reads_however_many_games_there_are(site, ada):
    def calls():
        site.settle()
        with site.tap.listening() as made:
            page(site, ada.id)
            expect(ada.get(f"/v1/players/{ada.id}/wins", limit=2))
        return [(call.operation, call.request.get("Limit")) for call in made]

    site.win(ada, 5000)
    few = calls()
    for time_ms in range(4000, 4030):
        site.win(ada, time_ms)
    assert calls() == few
    assert [limit for operation, limit in few if operation == "Query"] == [None, 3]


@pytest.mark.parametrize("path", ["", "/wins"])
def test_an_erased_or_unknown_player_has_no_page(site, ada, path):
    expect(ada.delete("/v1/me"), 202)
    for player_id in (ada.id, "a" * 20, "account%23x"):
        refused(site.http.get(f"/v1/players/{player_id}{path}"), 404, "not_found")


def test_a_wrong_limit_or_cursor_is_named(site, ada, bob):
    for _ in range(2):
        site.win(ada, 5000)
    site.settle()
    cursor = expect(ada.get(f"/v1/players/{ada.id}/wins", limit=1))["cursor"]
    assert "cursor" in invalid(ada.get(f"/v1/players/{bob.id}/wins", cursor=cursor))
    assert "1 to 200" in invalid(ada.get(f"/v1/players/{ada.id}/wins", limit=201))["limit"]
