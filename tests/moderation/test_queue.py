import pytest

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.dynamo.items import key
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.games import games
from tests.support.api.client import expect, invalid
from tests.support.api.moderator import BASE, report
from tests.support.api.scoreboard import scores
from tests.support.api.site import Site
from tests.support.games.pacing import win_as_a_person


@pytest.fixture
def site():
    return Site(hold_under=DEFAULT_HOLD_UNDER)


def test_held_wins_flagged_wins_and_reports_come_in_one_order_page_by_page(
    site, ada, bob, mo, flagged_win
):
    held, flagged = site.win(ada, 1500), [flagged_win(bob, seed) for seed in ("a", "b")]
    site.win(ada, 300, seed="bot", rows=16, cols=30, mines=99)
    expect(report(ada, bob, reason="name"), 202)
    site.settle()
    items = mo.queue()
    assert [item["kind"] for item in items] == ["flagged", "flagged", "report", "held"]
    assert [it["doubt"] for it in items] == sorted((it["doubt"] for it in items), reverse=True)
    assert mo.queue(limit=1) == mo.queue(limit=3) == items
    assert mo.queued(kind="held") == [("held", held["id"])]
    assert {id_ for _, id_ in mo.queued(kind="flagged", limit=1)} == {it["id"] for it in flagged}
    cursor = expect(mo.get(f"{BASE}/queue", limit=1))["cursor"]
    assert list(invalid(mo.get(f"{BASE}/queue", kind="held", cursor=cursor))) == ["cursor"]
    assert list(invalid(mo.get(f"{BASE}/queue", limit=51))) == ["limit"]


def test_only_a_players_best_held_win_on_each_leaderboard_is_listed(site, ada, bob, mo):
    def listed():
        site.settle()
        return sorted((it["player"]["name"], it["win"]["time_ms"]) for it in mo.queue())

    _, best, _ = (site.win(ada, time_ms) for time_ms in (1500, 1200, 1800))
    site.win(ada, 1900, "no_guess")
    site.win(bob, 1700)
    assert listed() == [("Ada", 1200), ("Ada", 1900), ("Bob", 1700)]
    removal = mo.rule("remove", best)
    assert listed() == [("Ada", 1500), ("Ada", 1900), ("Bob", 1700)]
    mo.undo(removal)
    assert listed() == [("Ada", 1200), ("Ada", 1900), ("Bob", 1700)]


@pytest.mark.parametrize(("action", "ranking"), [("trust", [(1, "Ada", 1200)]), ("ban", [])])
def test_trust_or_a_ban_takes_all_a_players_held_wins_out_until_it_is_undone(
    site, ada, mo, action, ranking
):
    best, _ = site.win(ada, 1200), site.win(ada, 1500)
    site.settle()
    ruling = mo.rule(action, ada)
    assert (mo.queue(), site.ranking()) == ([], ranking)
    mo.undo(ruling)
    site.settle()
    assert (mo.queued(), site.ranking()) == ([("held", best["id"])], [])


def test_a_win_comes_with_its_private_replay_and_the_evidence(site, ada, mo, flagged_win):
    honest, bot = win_as_a_person(site, ada, 40_000), flagged_win(ada)
    shown = mo.game(bot)
    assert (shown["replay"]["ranked"], shown["replay"]["time_ms"]) == (False, 300)
    assert shown["pace"][-1]["opened"] == 16 * 16 - 40
    assert "bbbv_per_s" in [it["name"] for it in shown["measures"] if it["unusual"]]
    others = [(it["game_id"], it["standing"]) for it in shown["other_times"]]
    assert (others, shown["played"]) == ([(honest["id"], "ranked")], 2)
    assert shown["doubt"] > mo.game(honest)["doubt"]


def test_a_rebuild_restores_the_queue_and_drops_what_is_gone(site, ada, mo, flagged_win):
    best, second, bot = site.win(ada, 1200), site.win(ada, 1500), flagged_win(ada)
    before = scores(site)
    queued = [key(ada.id, it["sk"]["S"]) for it in before if it["sk"]["S"].startswith("queue")]
    site.backend.db.delete_many(SCORES, queued)
    assert (len(queued), mo.queue()) == (2, [])
    assert (rebuild(site.backend).players_repaired, scores(site)) == (1, before)

    games.discard_many(site.backend.db, [best["id"], bot["id"]])
    assert mo.queue() == []
    rebuild(site.backend)
    assert mo.queued() == [("held", second["id"])]
