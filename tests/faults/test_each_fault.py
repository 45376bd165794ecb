import itertools
import socket
from contextlib import suppress
from dataclasses import replace

import pytest

from minesweeper.api.streams.workers import RECORD, SWEEP
from minesweeper.service.backend import connect
from minesweeper.service.games import batches, play
from minesweeper.storage.dynamo import client
from minesweeper.storage.dynamo.client import INTERACTIVE
from minesweeper.storage.players import players
from minesweeper_app.local.clients import direct_clients, endpoint_clients
from tests.support.api.client import TWO_MINES, expect, refused
from tests.support.api.faults import WRITES, Crash, faulty_site
from tests.support.api.scoreboard import check_boards


@pytest.fixture
def faulty():
    return faulty_site()


@pytest.fixture
def site(faulty):
    return faulty[0]


@pytest.fixture
def faults(faulty):
    return faulty[1]


class Stopwatch:
    """Stands in for the `time` module."""

    seconds = 0

    def monotonic(self):
        return self.seconds

    def sleep(self, seconds):
        self.seconds += seconds


def on_nth(number, fault, operations=WRITES):
    seen = itertools.count()
    return lambda operation, _: fault if operation in operations and next(seen) == number else None


def always(fault, operations):
    return lambda operation, _: fault if operation in operations else None


def unavailable(reply):
    assert int(reply.headers["retry-after"]) >= 1
    return refused(reply, 503, "unavailable")


@pytest.mark.parametrize("fault", ["throttle", "server_error", "timeout", "conflict", "lost_reply"])
def test_a_passing_fault_goes_unseen_and_the_move_is_applied_once(faults, ada, fault):
    faults.choose = on_nth(0, fault, ["PutItem"])
    game = ada.start(layout=TWO_MINES)
    faults.choose = on_nth(0, fault)
    moved = ada.play(game, ("reveal", 2, 0))
    assert (moved["version"], moved["moves_count"], len(moved["opened"])) == (1, 1, 8)
    assert len(ada.games()) == 1
    faults.choose = on_nth(0, fault)
    expect(ada.delete(f"/v1/games/{game['id']}"), 204)
    assert faults.injected[fault] == 3


@pytest.mark.parametrize("fault", ["throttle", "server_error", "timeout", "conflict"])
def test_a_failed_move_tells_nothing_about_its_cell(faults, ada, fault):
    game = ada.play(ada.start(layout=TWO_MINES), ("reveal", 2, 0), ("reveal", 0, 2))
    faults.choose = always(fault, WRITES)
    mine, win = (ada.send(game, ("reveal", 0, col)) for col in (0, 1))
    assert (unavailable(mine), mine.headers) == (unavailable(win), win.headers)
    assert ada.resume(game)["version"] == game["version"]


@pytest.mark.parametrize("fault", ["throttle", "timeout", "denied"])
def test_an_unreachable_key_gives_503_and_not_401(site, faults, ada, fault):
    site.go_cold()
    before = site.everything()
    faults.choose = always(fault, ["GetSecretValue"])
    unavailable(ada.get("/v1/me"))
    unavailable(site.http.post("/v1/players"))
    assert site.everything() == before
    faults.stop()
    expect(ada.get("/v1/me"))


@pytest.mark.parametrize("call_seconds", [0.3, 0.74, INTERACTIVE.connect + INTERACTIVE.read])
@pytest.mark.parametrize("fault", [None, "timeout", "throttle", "unprocessed"])
def test_a_request_never_waits_three_seconds_for_storage(
    site, faults, ada, monkeypatch, call_seconds, fault
):
    site.win(ada, 1000)
    site.settle()

    def slowly(operation, request):
        stopwatch.sleep(call_seconds)
        return fault if fault in faults.possible(operation, request) else None

    monkeypatch.setattr(client, "time", stopwatch := Stopwatch())
    faults.choose = slowly
    hurried = connect(site.aws.settings, direct_clients(faults.answer), INTERACTIVE)
    site.backend = replace(hurried, clock=site.backend.clock)
    reply = ada.get("/v1/leaderboards/beginner/me")
    assert reply.status_code == 200 or unavailable(reply)
    assert call_seconds <= stopwatch.seconds < 3


def test_storage_that_accepts_a_connection_and_never_answers_gives_503(site, ada):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        clients = endpoint_clients(f"http://127.0.0.1:{silent.getsockname()[1]}")
        site.backend = replace(site.backend, db=connect(site.aws.settings, clients, INTERACTIVE).db)
        unavailable(ada.get("/v1/me"))
        silent.setblocking(False)
        # Two timeouts spend the budget, so no third attempt is made.
        attempts = 0
        with suppress(BlockingIOError):
            while True:
                silent.accept()[0].close()
                attempts += 1
        assert attempts in (1, 2)


@pytest.mark.parametrize(("fault", "failed"), [("denied", [1]), ("timeout", [1, 2])])
def test_a_bad_record_is_reported_alone_and_an_outage_with_all_after_it(
    site, faults, fault, failed
):
    guests = [site.guest() for _ in range(3)]
    for guest in guests:
        site.win(guest, 1000)
    records = site.aws.take(RECORD)
    faults.choose = lambda _, request: fault if guests[1].id in str(request) else None
    numbers = [record["dynamodb"]["SequenceNumber"] for record in records]
    assert site.deliver(RECORD, records) == [numbers[at] for at in failed]
    assert site.board()["total"] == 3 - len(failed)


def test_a_public_replay_needs_no_key(site, faults, ada):
    win = site.win(ada, 1000)
    site.go_cold()
    faults.choose = always("timeout", ["GetSecretValue"])
    expect(ada.get(f"/v1/games/{win['id']}/replay"))


def test_a_move_that_was_not_stored_is_refused_at_a_fixed_time(site, faults, ada, monkeypatch):
    def slow_review(stored, hold_under):
        site.now += 100 * (stored.game.status == "won")
        return stored

    game = ada.start(layout=TWO_MINES)
    monkeypatch.setattr(play, "reviewed", slow_review)
    faults.choose = always("throttle", WRITES)
    taken = []
    for last in (0, 1):
        began = site.now
        unavailable(ada.send(game, ("reveal", 2, 0), ("reveal", 0, 2), ("reveal", 0, last)))
        taken.append(site.now - began + site.slept.pop())
    assert taken == [batches.UNSTORED_MOVE_MS] * 2


def test_a_crash_after_any_write_of_the_workers_ends_as_a_clean_run_does():
    for crash_at in itertools.count():
        site, faults = faulty_site()
        ada, bob, cat, eve = guests = [site.guest(name) for name in ("Ada", "Bob", "Cat", "Eve")]
        site.win(eve, 100)
        site.settle()
        games = [(g.id, site.win(g, t)) for g, t in ((ada, 900), (bob, 800), (ada, 800), (cat, 5))]
        games.append((ada.id, site.lose(ada)))
        # Only the flag, as if the ban were cut short: the consumer must mark the game itself.
        db = site.backend.db
        db.write(players.update_flag(players.load(db, cat.id), players.ProfileFlag.BANNED, True))
        expect(eve.delete("/v1/me"), 202)

        faults.choose = on_nth(crash_at, "crash_after")
        for worker in (RECORD, SWEEP):
            records = site.aws.take(worker)
            try:
                assert site.deliver(worker, records) == []
            except Crash:
                assert site.deliver(worker, records) == []
        faults.stop()
        site.settle()

        names = {guest.id: guest.session["player"]["name"] for guest in guests}

        def is_ranked(player_id, game, banned=cat.id):
            return game["status"] == "won" and player_id != banned

        check_boards(site, guests[:3], names, games, is_ranked)
        assert eve.id not in str(site.items("games") + site.items("scores"))
        if not faults.injected:
            break
    assert crash_at > 12


def test_a_stale_index_never_shows_a_finished_game_as_live_or_a_player_twice(site, faults):
    ada = site.guest("Ada")
    site.win(ada, 2000)
    site.settle()
    game = ada.start(layout=TWO_MINES)
    faults.catch_up()
    ada.play(game, ("reveal", 0, 0))
    site.win(ada, 1000)
    site.settle()

    faults.choose = lambda _, request: "frozen" if "IndexName" in request else None
    assert site.ranking() == [(1, "Ada", 2000)]
    assert ada.games() == []
    near = expect(ada.get("/v1/leaderboards/beginner/me"))
    assert [(entry["rank"], entry["time_ms"]) for entry in near["entries"]] == [(1, 1000)]
