"""Two things at once: the second runs between each pair of the first one's storage calls."""

import itertools
from contextlib import suppress
from functools import partial

import pytest

from minesweeper.api.streams.workers import RECORD
from minesweeper.service.errors import NotFound
from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.erasure import sweep
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import TWO_MINES, expect
from tests.support.api.faults import Interleaving
from tests.support.api.moderator import set_banned


class Race(Interleaving):
    """Ada and Bob are on the boards already, so every write has something to overwrite."""

    def __init__(self, turn):
        super().__init__(turn)
        site = self.site
        self.ada, self.bob = site.guest("Ada"), site.guest("Bob")
        self.best = site.win(self.ada, 2000)
        site.win(self.bob, 2001)
        site.settle()

    def recording(self, guest, time_ms):
        """A win, and the delivery of its stream record."""
        win, records = self.site.win(guest, time_ms), self.site.aws.take(RECORD)
        return win, lambda: self.site.deliver(RECORD, records)

    def ruling(self, win, ruling):
        return lambda: rulings.rule_on(self.site.backend, win["id"], ruling)

    def erasing_ada(self):
        expect(self.ada.delete("/v1/me"), 202)
        self.site.settle()

    def ends_with(self, *entries):
        self.site.settle()
        assert [entry[1:] for entry in self.site.ranking()] == list(entries)
        report = rebuild(self.site.backend)
        assert (report.games_recorded, report.players_repaired, report.counters_repaired) == (
            0,
            0,
            0,
        )

    def leaves_only_adas_tombstone(self):
        items = [item for items in self.site.everything().values() for item in items]
        assert [item["s"]["S"] for item in items if self.ada.id in str(item)] == ["erased"]


def two_players_on_the_same_counters(race):
    race.run(race.recording(race.ada, 1990)[1], race.recording(race.bob, 1991)[1])
    race.ends_with(("Ada", 1990), ("Bob", 1991))


def two_games_of_one_player(race):
    race.run(race.recording(race.ada, 3000)[1], race.recording(race.ada, 4000)[1])
    race.ends_with(("Ada", 2000), ("Bob", 2001))
    assert race.ada.stats()["beginner", "classic"] == (3, 3, 2000)


def recording_and_removal(race):
    win, deliver = race.recording(race.ada, 1000)
    race.run(deliver, race.ruling(win, WinStatus.REMOVED))
    race.ends_with(("Ada", 2000), ("Bob", 2001))


def recording_and_a_ban(race):
    race.faults.catch_up()
    _, deliver = race.recording(newcomer := race.site.guest("Eve"), 1000)

    def ban_while_the_index_lacks_the_win():
        race.faults.choose = lambda _, request: "frozen" if "IndexName" in request else None
        set_banned(race.site.backend, newcomer.id, True)
        race.faults.stop()

    race.run(deliver, ban_while_the_index_lacks_the_win)
    race.ends_with(("Ada", 2000), ("Bob", 2001))


def recording_and_erasure(race):
    race.run(race.recording(race.ada, 1000)[1], race.erasing_ada)
    race.leaves_only_adas_tombstone()
    race.ends_with(("Bob", 2001))


def a_ruling_and_erasure(race):
    def remove():
        with suppress(NotFound):
            race.ruling(race.best, WinStatus.REMOVED)()

    race.run(remove, race.erasing_ada)
    race.leaves_only_adas_tombstone()


def two_sweeps(race):
    expect(race.ada.delete("/v1/me"), 202)
    race.run(*[lambda: sweep(race.site.backend, race.ada.id)] * 2)
    race.ends_with(("Bob", 2001))


def a_ban_and_a_ruling(race):
    ban, unban = (partial(set_banned, race.site.backend, race.ada.id, b) for b in (True, False))
    race.run(ban, race.ruling(race.best, WinStatus.REMOVED))
    unban()
    race.ends_with(("Bob", 2001))


def an_unban_and_erasure(race):
    set_banned(race.site.backend, race.ada.id, True)

    def unban():
        with suppress(NotFound):
            set_banned(race.site.backend, race.ada.id, False)

    race.run(unban, race.erasing_ada)
    race.leaves_only_adas_tombstone()


def abandoning_and_finishing(race):
    game = race.ada.start(layout=TWO_MINES)
    path = f"/v1/games/{game['id']}"
    replies = race.run(lambda: race.ada.delete(path), lambda: race.ada.send(game, ("reveal", 0, 0)))
    statuses = [reply.status_code for reply in (*replies, race.ada.get(path))]
    assert statuses in ([204, 404, 404], [409, 200, 200])


def a_move_and_a_new_game_under_the_same_key(race):
    def start(**order):
        headers = {"idempotency-key": "k"}
        return expect(race.ada.request("POST", "/v1/games", json=order, headers=headers), 201)

    def start_over():
        expect(race.ada.delete(f"/v1/games/{game['id']}"), 204)
        start(difficulty="expert")

    game = start()
    race.run(lambda: race.ada.send(game, ("flag", 0, 0)), start_over)
    assert race.ada.resume(game)["difficulty"] == "expert"


def two_starts_in_a_new_minute(race):
    race.site.now += 60_000
    race.run(race.ada.start, race.ada.start)
    assert len({item["c"]["N"] for item in race.site.items("games")}) == 4


def signing_in_and_erasure(race):
    expect(race.site.sign_in("ada", refresh_token=race.ada.session["refresh_token"]))
    race.run(lambda: expect(race.site.sign_in("ada")), race.erasing_ada)
    race.leaves_only_adas_tombstone()


def two_accounts_for_one_guest(race):
    link = partial(race.site.sign_in, refresh_token=race.ada.session["refresh_token"])
    replies = race.run(lambda: link("one"), lambda: link("two"))
    assert sorted(reply.status_code for reply in replies) == [200, 409]


@pytest.mark.parametrize(
    "scenario",
    [
        two_players_on_the_same_counters,
        two_games_of_one_player,
        recording_and_removal,
        recording_and_a_ban,
        recording_and_erasure,
        a_ruling_and_erasure,
        two_sweeps,
        a_ban_and_a_ruling,
        an_unban_and_erasure,
        abandoning_and_finishing,
        a_move_and_a_new_game_under_the_same_key,
        two_starts_in_a_new_minute,
        signing_in_and_erasure,
        two_accounts_for_one_guest,
    ],
)
def test_every_interleaving_ends_well(scenario):
    for turn in itertools.count():
        scenario(race := Race(turn))
        if not race.met:
            break
    assert turn >= 2


@pytest.mark.parametrize("root_is_lost", [False, True])
def test_a_rebuild_gets_the_counters_right_though_wins_come_during_every_scan(root_is_lost):
    race = Race(turn=None)
    site, times = race.site, itertools.count(100_000, -500)
    cat = site.guest("Cat")
    if root_is_lost:
        site.backend.db.write(Write("Delete", SCORES, key("rank#beginner#classic#all#0", "0#0")))
    previous = None

    def win_around_scans(operation, _):
        nonlocal previous
        near_a_scan, previous = "Scan" in (operation, previous), operation
        if near_a_scan:
            race.faults.stop()
            for guest in (cat, site.guest()):
                site.win(guest, next(times))
            site.settle()
            race.faults.choose = win_around_scans

    race.faults.choose = win_around_scans
    report = rebuild(site.backend)
    race.faults.stop()
    assert (report.counters_repaired, report.counters_busy) == (root_is_lost, 0)
    assert site.board()["total"] == len(cat.pages("/v1/leaderboards/beginner", "entries")) > 8
    assert rebuild(site.backend).counters_repaired == 0
