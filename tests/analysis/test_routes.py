import itertools
import subprocess
import sys
from unittest.mock import ANY

import pytest

from minesweeper.service.moderation import rulings
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import TWO_MINES, clearing, expect, invalid, refused
from tests.support.api.faults import faulty_site
from tests.support.api.site import EASY_SEEDS
from tests.support.games import analysed_games

FIFTY_FIFTY = ["*.", "..", ".."]


def path(game, what):
    return f"/v1/games/{game['id']}/{what}"


def ask_hint(guest, game):
    return guest.post(path(game, "hint"), version=game["version"])


def share(guest, game, shared=True):
    return expect(guest.post(path(game, "share"), shared=shared))


def lost(guest):
    moves = ("flag", 0, 1), ("reveal", 2, 0), ("reveal", 2, 0), ("chord", 1, 0)
    return guest.resume(guest.play(guest.start(layout=FIFTY_FIFTY), *moves))


def begun(site, guest):
    """A game that would rank, after its first move, and the moves that win it."""
    site.next_seed = EASY_SEEDS["classic"]
    game = guest.start()
    first, *rest = clearing(game, EASY_SEEDS["classic"])
    game = guest.play(game, first)
    site.now += 9000
    return game, rest


def interrupted(site, faults, turn, first, second):
    """Both results, where `second` runs just before `first`'s storage call number `turn`."""
    calls, results = itertools.count(), []

    def interrupt(*_):
        if next(calls) == turn:
            faults.stop()
            with site.tap.muted():
                results.append(second())

    faults.choose = interrupt
    return first(), *results


def test_the_analysis_has_an_entry_for_each_move_and_on_request_a_grid(ada):
    game = lost(ada)
    analysis = expect(ada.get(path(game, "analysis")))
    assert analysis == {
        "verdict": "forced_guess",
        "explanation": "A forced guess: 50%, and nothing was safer.",
        "safest": None,
        "complete": True,
        "luck": 0.5,
        "zini": 2,
        "steps": [],
        "moves": [
            {"kind": "flag", "risk": None, "best_risk": None},
            {"kind": "first", "risk": 0, "best_risk": 0},
            {"kind": "wasted", "risk": None, "best_risk": None},
            {"kind": "forced_guess", "risk": 0.5, "best_risk": 0.5},
        ],
    }
    risks = [[0.5, 0.5], [None, None], [None, None]]
    assert expect(ada.get(path(game, "analysis"), before=3)) == analysis | {"risks": risks}
    assert expect(ada.get(path(game, "analysis"), before=0))["risks"] == [[1 / 6] * 2] * 3
    assert invalid(ada.get(path(game, "analysis"), before=4)) == {
        "before": "must be from 0 to 3 in this game"
    }
    for before in (-1, "x", 1.5):
        assert "before" in invalid(ada.get(path(game, "analysis"), before=before))


def test_an_unfinished_game_has_no_analysis_and_cannot_be_shared(site, ada, bob):
    game, _ = begun(site, ada)
    for params in ({}, {"before": 0}, {"before": 99}):
        refused(ada.get(path(game, "analysis"), **params), 409, "game_in_progress")
        refused(bob.get(path(game, "analysis"), **params), 404, "not_found")
    refused(ada.post(path(game, "share"), shared=True), 409, "game_in_progress")
    assert not ada.resume(game)["shared"]


def test_sharing_opens_the_replay_and_analysis_to_all_until_it_is_undone(site, ada, bob):
    def statuses():
        return {
            who.get(path(game, what)).status_code
            for who in (site.http, bob)
            for what in ("replay", "analysis")
        }

    game = lost(ada)
    assert statuses() == {404}
    refused(bob.post(path(game, "share"), shared=True), 404, "not_found")
    for _ in range(2):
        assert share(ada, game) == game | {"shared": True} == ada.resume(game)
    assert statuses() == {200}
    refused(bob.get(f"/v1/games/{game['id']}"), 404, "not_found")
    assert share(ada, game, False) == game
    assert statuses() == {404}
    assert "shared" in invalid(ada.post(path(game, "share")))
    share(ada, game)
    expect(ada.delete("/v1/me"), 202)
    assert statuses() == {404}


def test_a_ranked_win_stays_public_and_sharing_counts_it_no_second_time(site, ada):
    win = site.win(ada, 9000)
    for shared in (True, False):
        site.settle()
        share(ada, win, shared)
    site.settle()
    assert expect(site.http.get(path(win, "analysis")))["verdict"] == "won"
    assert ada.stats() == {("beginner", "classic"): (1, 1, 9000)}
    assert site.ranking() == [(1, "Ada", 9000)]


@pytest.mark.parametrize("ruling_first", [True, False])
def test_sharing_and_a_concurrent_ruling_both_hold(ruling_first):
    site, faults = faulty_site()
    ada = site.guest()
    win = site.win(ada, 9000)
    both = [
        lambda: share(ada, win),
        lambda: rulings.rule_on(site.backend, win["id"], WinStatus.REMOVED),
    ]
    assert len(interrupted(site, faults, 1, *(both[::-1] if ruling_first else both))) == 2
    game = ada.resume(win)
    assert (game["shared"], game["result"]["unranked_reasons"]) == (True, ["removed"])


def test_a_hint_takes_a_version_and_is_safe_to_retry(ada):
    game = ada.resume(ada.play(ada.start(layout=TWO_MINES), ("reveal", 2, 0)))
    hinted = expect(ask_hint(ada, game))
    assert hinted == game | {
        "assisted": True,
        "version": 2,
        "hint": {
            "row": 0,
            "col": 1,
            "risk": 0,
            "because": [[1, 2], [1, 3]],
            "steps": ANY,
            "explanation": "Row 1, column 2 is safe: the 2 marked numbers prove it.",
        },
    }
    assert expect(ask_hint(ada, game)) == hinted
    refused(ada.send(game, ("reveal", 0, 1)), 409, "version_conflict")
    moved = ada.play(hinted, ("reveal", 0, 1))
    for stale in (game, hinted):
        assert "hint" not in refused(ask_hint(ada, stale), 409, "version_conflict")["game"]
    won = ada.play(moved, ("reveal", 0, 2))
    refused(ask_hint(ada, won), 409, "game_over")


def test_a_hint_depends_only_on_what_the_player_sees(ada):
    twins = [ada.start(layout=layout) for layout in (FIFTY_FIFTY, [".*", "..", ".."])]
    one, other = (expect(ask_hint(ada, ada.play(it, ("reveal", 2, 0))))["hint"] for it in twins)
    assert one == other
    assert (one["risk"], one["because"]) == (0.5, [])


def test_a_win_after_a_hint_does_not_rank(site, ada):
    game, rest = begun(site, ada)
    won = ada.play(expect(ask_hint(ada, game)), *rest)
    site.settle()
    assert (won["status"], won["result"]["unranked_reasons"]) == ("won", ["assisted"])
    assert site.ranking() == []
    assert ada.stats()["beginner", "classic"][2] is None


@pytest.mark.parametrize("hint_wins", [True, False])
def test_of_a_hint_and_a_concurrent_move_only_one_is_answered(hint_wins):
    site, faults = faulty_site()
    ada = site.guest()
    game, rest = begun(site, ada)
    both = [lambda: ask_hint(ada, game), lambda: ada.send(game, *rest)]
    late, early = interrupted(site, faults, 1, *(both[::-1] if hint_wins else both))
    assert (early.status_code, late.status_code) == (200, 409)
    assert "because" not in late.text
    won = ada.play(early.json(), *rest) if hint_wins else early.json()
    assert won["result"]["unranked_reasons"] == (["assisted"] if hint_wins else [])


def test_a_daily_game_takes_no_hint(site, ada):
    game, _ = begun(site, ada)
    stored = games.load(site.backend.db, game["id"])
    games.replace(site.backend.db, stored, stored._replace(daily=20_000))
    before = site.everything()
    assert "daily challenge" in invalid(ask_hint(ada, game))["game"]
    assert site.everything() == before


def test_past_the_bound_a_hint_is_refused_for_free_and_the_analysis_says_so(site, ada):
    game = ada.start(layout=TWO_MINES)
    stored = games.load(site.backend.db, game["id"])
    lattice = analysed_games.lattice_game(30)
    games.replace(site.backend.db, stored, stored._replace(game=lattice))
    before = site.everything()
    assert "too many possible layouts" in invalid(ask_hint(ada, game))["game"]
    assert site.everything() == before

    ada.play(game, ("reveal", *lattice.board.grid.positions(lattice.board.mines)[-1]))
    analysis = expect(ada.get(path(game, "analysis"), before=lattice.log.length))
    assert (analysis["complete"], analysis["luck"], analysis["risks"]) == (False, None, None)
    assert analysis["moves"][-1] == {"kind": "unknown", "risk": None, "best_risk": None}


def test_only_the_routes_that_count_import_the_analysis():
    handlers = ("games.moves", "games.replay", "analysis.share")
    modules = ", ".join(f"minesweeper_functions.{name}" for name in handlers)
    program = f"import sys, {modules}, minesweeper.api.routes; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], env={}, capture_output=True, text=True)
    assert "minesweeper.service.analysis.sharing" in done.stdout, done.stderr
    assert "minesweeper.engine.analysis" not in done.stdout
