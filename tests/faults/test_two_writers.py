"""A finished game has many writers. Whichever comes between another's read and write, both hold."""

from dataclasses import replace
from itertools import permutations

import pytest

from minesweeper.service.hold_times import HoldTimes
from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from minesweeper.service.scores.review_stored import apply_review, plan_review
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import expect
from tests.support.api.faults import WRITES, faulty_site
from tests.support.api.moderator import set_banned


def share(site, ada, win):
    expect(ada.post(f"/v1/games/{win['id']}/share", shared=True))


def approve(site, ada, win):
    rulings.rule_on(site.backend, win["id"], WinStatus.APPROVED)


def review(site, ada, win):
    backend = replace(site.backend, hold_under=HoldTimes(beginner=9000))
    apply_review(backend, plan_review(backend).verdicts)


def ban(site, ada, win):
    set_banned(site.backend, ada.id, True)


@pytest.mark.parametrize(("first", "second"), list(permutations([share, approve, review, ban], 2)))
def test_neither_undoes_the_other(first, second):
    site, faults = faulty_site()
    ada = site.guest("Ada")
    win = site.win(ada, 5000)
    site.settle()
    met = []

    def before_the_games_write(operation, request):
        if operation in WRITES and site.aws.settings.tables["games"] in str(request):
            faults.stop()
            with site.tap.muted():
                met.append(second(site, ada, win))

    faults.choose = before_the_games_write
    first(site, ada, win)
    site.settle()

    stored = games.load(site.backend.db, win["id"])
    moderation, both = stored.moderation, {first, second}
    kept = {share: stored.shared, approve: moderation.status, review: moderation.held}
    assert met
    assert {writer for writer, done in (kept | {ban: moderation.banned}).items() if done} == both
    assert bool(site.ranking()) == (approve in both and ban not in both)
    assert rebuild(site.backend) == RebuildSummary(games_read=1)
