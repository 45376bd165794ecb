import pytest

from minesweeper.service.moderation import recheck, review_queue, rulings
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import clearing, expect, refused
from tests.support.api.moderator import set_banned
from tests.support.api.scoreboard import scores
from tests.support.api.site import DAY, EASY_SEEDS
from tests.support.api.wiretap import check_as_dynamodb_would


def reasons(guest, game):
    return guest.resume(game)["result"]["unranked_reasons"]


def flagged(site):
    return [(win.id, name) for win, name in review_queue.flagged_wins(site.backend, 10)]


def test_a_flagged_win_is_stored_marked_and_left_off_until_it_is_approved(site, ada):
    win = site.win(ada, 300, seed="bot", difficulty="expert")
    site.win(ada, 300, seed="bot", rows=16, cols=30, mines=99)
    site.settle()
    assert (reasons(ada, win)[0], site.ranking("expert")) == ("too_fast", [])
    assert ada.stats()["expert", "classic"] == (1, 1, None)
    assert flagged(site) == [(win["id"], "Ada")]
    refused(site.http.get(f"/v1/games/{win['id']}/replay"), 404, "not_found")

    rulings.rule_on(site.backend, win["id"], WinStatus.APPROVED)
    assert (reasons(ada, win), site.ranking("expert"), flagged(site)) == ([], [(1, "Ada", 300)], [])
    expect(site.http.get(f"/v1/games/{win['id']}/replay"))


def test_when_a_win_is_removed_each_boards_next_best_takes_its_place(site, ada):
    site.win(ada, 2000)
    site.now += DAY
    best, _ = site.win(ada, 1000), site.win(ada, 3000)
    site.settle()
    rulings.rule_on(site.backend, best["id"], WinStatus.REMOVED)
    assert (site.ranking(), site.ranking(period="daily")) == (
        [(1, "Ada", 2000)],
        [(1, "Ada", 3000)],
    )
    assert (reasons(ada, best), ada.stats()["beginner", "classic"]) == (["removed"], (3, 3, 2000))


def test_a_ban_covers_past_running_and_future_games_and_an_unban_undoes_it(site, ada):
    past, removed = site.win(ada, 3000), site.win(ada, 500)
    site.settle()
    rulings.rule_on(site.backend, removed["id"], WinStatus.REMOVED)
    site.next_seed = EASY_SEEDS["classic"]
    running = ada.start()

    set_banned(site.backend, ada.id, True)
    future = site.win(ada, 2000)
    assert future["result"]["unranked_reasons"] == ["removed"]
    first, *rest = clearing(running, EASY_SEEDS["classic"])
    running = ada.play(running, first)
    site.now += 100
    ada.play(running, *rest)
    site.settle()
    assert [reasons(ada, game) for game in (past, running, future)] == [["removed"]] * 3
    assert (site.board()["total"], site.ranking()) == (0, [])

    set_banned(site.backend, ada.id, False)
    assert [reasons(ada, game) for game in (past, running, future)] == [[]] * 3
    assert (site.ranking(), reasons(ada, removed)) == ([(1, "Ada", 100)], ["removed"])


def test_a_ban_clears_the_boards_before_it_marks_any_game(site, ada, monkeypatch):
    for time_ms in range(1000, 1020):
        site.win(ada, time_ms)
        site.now += DAY
    site.settle()
    ada.refresh()
    before = scores(site)
    with monkeypatch.context() as patch, site.tap.listening() as calls:
        patch.setattr(recheck, "record", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            set_banned(site.backend, ada.id, True)
    assert not any(item["sk"]["S"].startswith("best#") for item in site.items("scores"))
    assert (site.board()["total"], ada.stats()["beginner", "classic"]) == (0, (20, 20, None))
    for call in calls:
        check_as_dynamodb_would(call)
    set_banned(site.backend, ada.id, False)
    assert scores(site) == before
