import contextlib

import pytest
from typer.testing import CliRunner

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.service.moderation import rulings
from minesweeper.service.scores.review_stored import apply_review, plan_review
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper_app.cli import app
from minesweeper_app.commands.admin_target import Target


@pytest.fixture
def review(site, monkeypatch):
    """Runs the command on the test site, on which wins so far were not held."""
    monkeypatch.setattr(Target, "backend", lambda _: contextlib.nullcontext(site.backend))

    def review(*words, answer="", exit_code=0):
        site.hold_under = DEFAULT_HOLD_UNDER
        site.go_cold()
        result = CliRunner().invoke(app, ["admin", "review", *words], input=answer)
        assert result.exit_code == exit_code, result.output
        return result.output

    return review


@pytest.mark.parametrize(
    ("words", "answer"), [(["--dry-run", "--yes"], ""), ([], "n\n"), ([], "\n"), ([], "")]
)
def test_it_lists_the_changes_and_makes_none_unless_told_to(site, review, words, answer):
    win = site.win(site.guest("Eve\u200b"), 900)
    site.settle()
    before = site.everything()
    output = review(*words, answer=answer)
    [line] = [line.split() for line in output.splitlines() if win["id"] in line]
    assert line[1:8] == ["beginner", "classic", "0.900", "s", "ranked", "->", "held"]
    assert (line[-1], output.splitlines()[-1]) == ("Eve\\u200b", "Nothing was changed.")
    assert site.everything() == before


def test_it_clears_the_leaderboards_keeps_rulings_and_can_be_undone(site, ada, bob, review):
    _, _, approved, removed = (
        site.win(guest, ms) for guest, ms in ((ada, 900), (ada, 5000), (bob, 1000), (bob, 800))
    )
    rulings.rule_on(site.backend, approved["id"], WinStatus.APPROVED)
    rulings.rule_on(site.backend, removed["id"], WinStatus.REMOVED)
    site.settle()

    output = review(answer="y\n")
    assert "Wins read: 4\nWould leave the leaderboards: 1\nWould rank: 0\n" in output
    assert site.ranking() == [(1, "Bob", 1000), (2, "Ada", 5000)]
    assert bob.resume(removed)["result"]["unranked_reasons"] == ["removed"]
    assert review("--yes").endswith("Nothing was changed.\n")

    assert "held -> ranked" in review("--yes", "--hold-under", "off")
    assert site.ranking() == [(1, "Ada", 900), (2, "Bob", 1000)]
    assert "should be off" in review("--hold-under", "soon", exit_code=2)


def test_a_ruling_or_an_erasure_between_the_list_and_the_answer_stays(site, ada, bob):
    approved, gone = site.win(ada, 900), site.win(bob, 800)
    site.hold_under = DEFAULT_HOLD_UNDER
    site.go_cold()
    plan = plan_review(site.backend)
    rulings.rule_on(site.backend, approved["id"], WinStatus.APPROVED)
    games.discard(site.backend.db, gone["id"])
    apply_review(site.backend, plan.verdicts)
    assert (len(plan.verdicts), site.ranking()) == (2, [(1, "Ada", 900)])


def test_it_judges_wins_that_were_stored_without_arrivals(site, ada, bob, review):
    sweep = site.win(ada, 0)
    burst = site.win(bob, 60_000, difficulty="expert")
    for win in (sweep, burst):
        stored = games.load(site.backend.db, win["id"])
        as_released = stored._replace(
            game=stored.game._replace(log=stored.game.log._replace(arrivals=None)),
            moderation=stored.moderation._replace(suspicions=()),
        )
        games.revise(site.backend.db, stored, as_released)
    site.settle()
    assert (site.ranking(), site.ranking("expert")) == ([(1, "Ada", 0)], [(1, "Bob", 60_000)])

    output = review("--yes")
    assert ("ranked -> too_fast" in output, "ranked -> held" in output) == (True, True)
    assert (site.ranking(), site.ranking("expert")) == ([], [])
