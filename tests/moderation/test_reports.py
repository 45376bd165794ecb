import pytest

from minesweeper.service.moderation import rulings
from minesweeper.service.moderation.actor import MAX_NOTE_LENGTH
from tests.support.api.client import expect, invalid, refused
from tests.support.api.moderator import report
from tests.support.api.site import DAY, HOUR


def test_reports_on_one_win_are_one_item_and_change_no_rank(site, ada, bob, mo):
    win = site.win(ada, 5000)
    site.settle()
    assert expect(report(bob, ada, win, note=" too smooth "), 202) is None
    [once] = mo.queue()
    site.now += 1
    expect(report(site.guest("Cat"), ada, win), 202)
    [twice] = mo.queue()
    assert (twice["kind"], twice["reason"], twice["reports"]) == ("report", "cheating", 2)
    assert (twice["win"]["id"], twice["doubt"] > once["doubt"]) == (win["id"], True)
    shown = [(it["reporter"]["name"], it["note"], it["open"]) for it in mo.game(win)["reports"]]
    assert shown == [("Cat", "", True), ("Bob", "too smooth", True)]
    assert site.ranking() == [(1, "Ada", 5000)]


def test_a_repeat_changes_nothing_until_a_ruling_and_is_a_new_report_after_it(site, ada, bob, mo):
    for _ in range(3):
        expect(report(bob, ada), 202)
        before = site.everything()
        expect(report(bob, ada, note="again"), 202)
        assert site.everything() == before
        assert [item["reports"] for item in mo.queue()] == [1]
        dismissal = mo.rule("dismiss", ada)
    mo.undo(dismissal)
    expect(report(bob, ada), 202)
    assert [item["reports"] for item in mo.queue()] == [1]


def test_a_new_name_can_be_reported_again(ada, bob, mo):
    expect(report(bob, ada, reason="name"), 202)
    mo.rule("dismiss", ada, reason="name")
    expect(ada.request("PATCH", "/v1/me", json={"name": "Worse"}))
    expect(report(bob, ada, reason="name"), 202)
    shown = {(it["name"], it["open"]) for it in mo.player(ada)["reports"]}
    assert shown == {("Worse", True), ("Ada", False)}


def test_a_player_may_make_twenty_a_day_and_repeats_do_not_count(site, ada):
    others = [site.guest() for _ in range(21)]
    for other in [others[0], *others[:20], others[0]]:
        expect(report(ada, other, reason="name"), 202)
    site.now += HOUR // 2
    reply = report(ada, others[20], reason="name")
    assert "20 reports a day" in refused(reply, 429, "rate_limited")["detail"]
    assert reply.headers["retry-after"] == str((DAY - HOUR // 2) // 1000)
    site.now += DAY - HOUR // 2
    ada.refresh()
    expect(report(ada, others[20], reason="name"), 202)


def test_a_report_needs_another_player_and_a_win_of_theirs(site, ada, bob):
    games = [site.lose(ada), ada.start(), site.win(bob, 5000), {"id": "a" * 20}, {"id": "?"}]
    before = site.everything()
    assert len({refused(report(bob, ada, it), 404, "not_found")["detail"] for it in games}) == 1
    refused(bob.post("/v1/reports", player_id="nobody", reason="name"), 404, "not_found")
    assert list(invalid(report(bob, bob))) == ["player_id"]
    assert list(invalid(report(bob, ada, reason="rude"))) == ["reason"]
    assert list(invalid(report(bob, ada, note="x" * (MAX_NOTE_LENGTH + 1)))) == ["note"]
    assert site.everything() == before
    expect(report(bob, ada, note="x" * MAX_NOTE_LENGTH), 202)


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("approve", {"play", "name"}),
        ("remove", {"play", "name"}),
        ("ban", {"name"}),
        ("rename", {"win", "play"}),
        ("trust", {"win", "play", "name"}),
        ("dismiss", set()),
    ],
)
def test_a_ruling_closes_the_reports_it_answers_and_its_undo_reopens_them(
    site, ada, bob, mo, action, left
):
    def waiting():
        return {
            "win" if it["win"] else it["reason"].replace("cheating", "play") for it in mo.queue()
        }

    win = site.win(ada, 5000)
    for game, reason in (win, "cheating"), (None, "cheating"), (None, "name"):
        expect(report(bob, ada, game, reason), 202)
    ruling = mo.rule(action, win if action in ("approve", "remove") else ada)
    assert (waiting(), mo.player(ada)["open_reports"]) == (left, len(left))
    mo.undo(ruling)
    assert waiting() == {"win", "play", "name"}


def test_more_cases_than_one_transaction_holds_are_closed_by_ruling_again(
    site, ada, bob, mo, monkeypatch
):
    monkeypatch.setattr(rulings, "_CASES_AT_ONCE", 2)
    for game in (site.win(ada, 5000), site.win(ada, 6000), None):
        expect(report(bob, ada, game), 202)
    assert [mo.rule("dismiss", ada)["grounds"] for _ in range(2)] == ["2 reports", "1 report"]


def test_an_undo_does_not_reopen_what_a_later_ruling_answered(site, ada, bob, mo):
    expect(report(bob, ada), 202)
    first = mo.rule("dismiss", ada)
    expect(report(site.guest(), ada), 202)
    mo.rule("dismiss", ada)
    mo.undo(first)
    assert mo.queue() == []


def test_a_name_can_be_reported_from_a_shared_loss(site, ada, bob, mo):
    expect(report(bob, ada, site.lose(ada), "name"), 202)
    assert [(it["reason"], it["game_id"]) for it in mo.queue()] == [("name", None)]
