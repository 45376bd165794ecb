"""A kind of leaderboard needs only its row: this one takes slow wins, the slowest first."""

import pytest

from minesweeper.engine.rules import Difficulty, Mode
from minesweeper.service.moderation.rulings import rule_on
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.service.scores.leaderboards import LeaderboardChoice, around, page
from minesweeper.storage.errors import NewerFormat
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import KINDS, LeaderboardKind, Period
from minesweeper.storage.scores.rank_nodes import MAX_SCORE
from tests.support.api.client import expect
from tests.support.api.moderator import set_banned

SLOWEST = LeaderboardKind(
    "slowest", (Period.ALL,), lambda win: win.time_ms >= 2000, lambda win: MAX_SCORE - win.time_ms
)
CHOICE = LeaderboardChoice(Difficulty.BEGINNER, Mode.CLASSIC, Period.ALL, kind=SLOWEST)


@pytest.fixture
def add_kind(monkeypatch):
    return lambda: monkeypatch.setitem(KINDS, SLOWEST.name, SLOWEST)


def ranking(site):
    site.settle()
    found = page(site.backend, CHOICE, 10, None)
    assert found.total == len(found.entries)
    return [(entry.rank, entry.name, entry.best.time_ms) for entry in found.entries]


def test_a_kind_has_its_own_rule_and_order_through_rulings_bans_and_erasure(
    site, ada, bob, add_kind
):
    add_kind()
    wins = [site.win(ada, time_ms) for time_ms in (1000, 3000, 9000, 7000)]
    site.win(bob, 8000)
    site.win(site.guest("Cy"), 1500)
    assert ranking(site) == [(1, "Ada", 9000), (2, "Bob", 8000)]
    assert around(site.backend, bob.id, CHOICE, 1).me.rank == 2
    assert site.ranking() == [(1, "Ada", 1000), (2, "Cy", 1500), (3, "Bob", 8000)]
    assert ada.stats()["beginner", "classic"] == (4, 4, 1000)

    rule_on(site.backend, wins[2]["id"], WinStatus.REMOVED)
    assert ranking(site) == [(1, "Bob", 8000), (2, "Ada", 7000)]
    set_banned(site.backend, bob.id, True)
    assert ranking(site) == [(1, "Ada", 7000)]
    expect(ada.delete("/v1/me"), 202)
    assert ranking(site) == []


def test_stored_wins_join_a_new_kind_by_a_rebuild(site, ada, add_kind):
    site.win(ada, 5000)
    site.settle()
    add_kind()
    assert ranking(site) == []
    rebuild(site.backend)
    assert ranking(site) == [(1, "Ada", 5000)]


def test_a_kind_from_a_later_release_is_not_taken_for_another():
    with pytest.raises(NewerFormat, match="later release"):
        Leaderboard.named("beginner#classic#all#0#slowest")
