"""Batches with `after`, in a game, a daily challenge and a match alike."""

from itertools import count, permutations

import pytest

from minesweeper.service.games import batches
from minesweeper.storage.games import games
from minesweeper.storage.matches import matches
from tests.support.api.client import TWO_MINES, as_json, expect, invalid, refused
from tests.support.api.faults import WRITES, faulty_site
from tests.support.api.matches import a_mine, act, begin, create, safe_moves
from tests.support.api.sockets import SiteSocket


class Seat:
    """Ada's board of one kind, with its first cells open."""

    def __init__(self, kind):
        self.site, self.faults = site, _ = faulty_site()
        self.ada, self.in_match = site.guest("Ada"), kind == "match"
        if self.in_match:
            self.others = site.guest("Bob"), site.guest("Cy")
            self.shown = begin(site, self.ada, *self.others)
        elif kind == "daily":
            self.shown = expect(self.ada.post("/v1/daily"), 201)
        else:
            self.shown = self.ada.play(self.ada.start(difficulty="expert"), ("reveal", 8, 8))
        board = self.game.board
        safe = board.grid.everywhere ^ board.mines ^ board.opened
        self.safe = [("reveal", *at) for at in board.grid.positions(safe)]
        self.mine = ("reveal", *board.grid.positions(board.mines)[0])
        self.flags = [("flag", *at) for at in board.grid.positions(board.mines)[1:]]
        self.over = "match_over" if self.in_match else "game_over"

    @property
    def game(self):
        if self.in_match:
            return matches.load(self.site.backend.db, self.shown["id"]).match.seats[0].game
        return games.load(self.site.backend.db, self.shown["id"]).game

    @property
    def log(self):
        """Without the first reveal."""
        return [move[:3] for move in self.game.moves[1:]]

    def send(self, *moves, after=1):
        return self.ada.send_after(self.shown, after, *moves)

    def before_writes(self, *others):
        """Run one of these just before each of the next request's writes."""
        waiting = list(others)

        def interrupt(operation, _):
            if operation in WRITES and waiting:
                self.faults.stop()
                with self.site.tap.muted():
                    waiting.pop(0)()
                self.faults.choose = interrupt

        self.faults.choose = interrupt


def own(reply):
    return reply.get("me", reply)


@pytest.fixture(params=["game", "daily", "match"])
def seat(request):
    return Seat(request.param)


def test_only_the_moves_that_the_log_lacks_are_applied_with_one_read_and_one_write(seat):
    first = expect(seat.send(seat.safe[0]))
    with seat.site.tap.listening() as calls:
        second = expect(seat.send(seat.safe[0], *seat.flags[:2]))
    assert [call.is_write for call in calls] == [False, True]
    assert (first["applied"], second["applied"], second["opened"]) == (1, 2, [])
    assert list(seat.safe[0][1:]) in [cell[:2] for cell in first["opened"]]
    assert (own(second)["moves_count"], own(second)["version"]) == (4, own(first)["version"] + 1)
    assert seat.log == [seat.safe[0], *seat.flags[:2]]


@pytest.mark.parametrize("order", list(permutations([1, 2, 3])))
def test_any_order_gives_the_same_log_also_of_moves_that_change_nothing(order):
    seat = Seat("game")
    clicks = [seat.flags[0], seat.flags[0], ("unflag", *seat.flags[0][1:])]
    applied = [expect(seat.send(*clicks[:length]))["applied"] for length in order]
    assert (seat.log, sum(applied)) == (clicks, 3)


def test_a_batch_that_the_log_has_changes_nothing_not_even_its_times(seat):
    newest = expect(seat.send((*seat.flags[0], 100), (*seat.flags[1], 200)))
    stored = seat.site.everything()
    seat.site.now += 5000
    for moves in ([(*seat.flags[0], 4000)], seat.flags[:2]):
        again = expect(seat.send(*moves))
        assert (again["applied"], again["opened"]) == (0, [])
        assert own(again)["version"] == own(newest)["version"]
    assert seat.site.everything() == stored


def test_a_move_keeps_both_times_of_the_first_request_that_carried_it(seat):
    seat.site.now += 1000
    expect(seat.send((*seat.flags[0], 900)))
    seat.site.now += 3000
    expect(seat.send((*seat.flags[0], 3900), (*seat.flags[1], 3950)))
    assert [move.t_ms for move in seat.game.moves[1:]] == [900, 3950]
    assert seat.game.arrivals[2] - seat.game.arrivals[1] == 3000


def test_a_log_that_differs_or_is_shorter_is_a_conflict_that_plays_nothing(seat):
    expect(seat.send(*seat.flags[:2]))
    stored = seat.site.everything()
    for reply, cause, matched in (
        (seat.send(seat.flags[0], seat.flags[2], seat.mine), "another move as number 3", 1),
        (seat.send(("unflag", *seat.flags[0][1:])), "another move as number 2", 0),
        (seat.send(seat.flags[0], after=0), "another move as number 1", 0),
        (seat.send(seat.mine, after=4), "has 3 moves, not 4", 0),
    ):
        problem = refused(reply, 409, "version_conflict")
        assert cause in problem["detail"]
        assert problem["matched"] == matched
        assert own(problem.get("match") or problem["game"])["moves_count"] == 3
    assert (seat.site.everything(), seat.site.slept) == (stored, [])


@pytest.mark.parametrize("lengths", [(2, 3, 3, 1), (3, 3, 2, 1)])
def test_a_batch_that_holds_the_last_move_is_answered_whenever_it_comes(seat, lengths):
    clicks = [seat.flags[0], seat.mine, seat.flags[1]]
    assert [expect(seat.send(*clicks[:length]))["applied"] for length in lengths] == [2, 0, 0, 0]
    assert seat.log == clicks[:2]
    refused(seat.send(seat.flags[1], after=3), 409, seat.over)
    refused(seat.send(seat.flags[1], after=2), 409, "version_conflict")


def test_the_loser_of_a_race_finishes_without_reading_again(seat):
    seat.before_writes(lambda: seat.send(seat.flags[0]), lambda: seat.send(*seat.flags[:2]))
    with seat.site.tap.listening() as calls:
        reply = expect(seat.send(*seat.flags[:3]))
    assert [call.is_write for call in calls] == [False, True, True, True]
    assert (reply["applied"], seat.log, seat.site.slept) == (1, seat.flags[:3], [])


def test_the_loser_of_a_race_to_a_longer_batch_has_nothing_left_to_write(seat):
    seat.before_writes(lambda: seat.send(*seat.flags[:2]))
    with seat.site.tap.listening() as calls:
        reply = expect(seat.send(seat.flags[0]))
    assert (len(calls), reply["applied"], own(reply)["moves_count"]) == (2, 0, 3)


@pytest.mark.parametrize(("rival_ms", "expected_ms"), [(-100, 0), (100, 100)])
def test_losing_a_race_costs_no_time_and_gains_none(seat, rival_ms, expected_ms):
    site = seat.site
    site.now = arrival = site.now + 1000

    def rival():
        site.now = arrival + rival_ms
        seat.send(seat.flags[0])
        site.now = arrival + 500

    seat.before_writes(rival)
    expect(seat.send(seat.flags[0], seat.mine))
    assert seat.game.timer.stopped_at == arrival + expected_ms


def test_a_guess_that_loses_a_race_is_refused_alike_and_as_late_whether_or_not_it_was_a_mine():
    for kind in ("game", "match"):
        refusals = []
        for guess in (lambda seat: seat.mine, lambda seat: seat.safe[0]):
            seat = Seat(kind)
            seat.before_writes(lambda seat=seat: seat.send(seat.flags[0]))
            problem = refused(seat.send(guess(seat)), 409, "version_conflict")
            board = own(problem.get("match") or problem["game"])["board"]
            refusals.append((problem["detail"], board))
            assert (seat.log, seat.site.slept) == ([seat.flags[0]], [batches.UNSTORED_MOVE_MS])
        assert refusals[0] == refusals[1]


def test_a_request_that_keeps_losing_gives_up_as_late_as_any_unstored_move(seat):
    lengths = count(1)
    rivals = [lambda: seat.send(*seat.flags[: next(lengths)])] * batches.MAX_WRITES
    seat.before_writes(*rivals)
    refused(seat.send(*seat.flags[: len(rivals)], seat.mine), 503, "unavailable")
    assert (seat.game.finished, seat.site.slept) == (False, [batches.UNSTORED_MOVE_MS])


def test_the_move_limit_counts_only_new_moves(seat, monkeypatch):
    monkeypatch.setattr(batches, "move_limit", lambda _: 4)
    expect(seat.send(*seat.flags[:2]))
    refused(seat.send(*seat.flags[:2], seat.mine, seat.flags[2]), 409, "move_limit")
    assert [expect(seat.send(*seat.flags[:3]))["applied"] for _ in range(2)] == [1, 0]


def test_the_socket_takes_after(seat):
    kind, name = ("match_moves", "match_id") if seat.in_match else ("moves", "game_id")
    expect(seat.send(seat.flags[0]))
    body = {"after": 1, "moves": [as_json(move) for move in seat.flags[:2]]}
    socket = SiteSocket(seat.site)
    reply = socket.expect(kind, seat.ada, body=body, **{name: seat.shown["id"]})
    socket.drop()
    assert (reply["applied"], seat.log) == (1, seat.flags[:2])


def test_a_hint_is_no_conflict_and_a_move_that_races_it_keeps_its_mark():
    seat = Seat("game")
    path = f"/v1/games/{seat.shown['id']}/hint"
    seat.before_writes(lambda: expect(seat.ada.post(path, version=1)))
    assert expect(seat.send(seat.flags[0]))["version"] == 3
    assert "assisted" in expect(seat.send(seat.flags[0], seat.mine))["result"]["unranked_reasons"]


@pytest.mark.parametrize("kind", ["game", "daily"])
def test_a_move_that_races_an_abandon_does_not_bring_the_game_back(kind):
    seat = Seat(kind)
    path = f"/v1/games/{seat.shown['id']}"
    seat.before_writes(lambda: expect(seat.ada.delete(path), 204))
    refused(seat.send(seat.flags[0]), 404, "not_found")
    refused(seat.ada.get(path), 404, "not_found")


def test_after_a_resignation_logged_moves_are_answered_and_others_refused():
    seat = Seat("match")
    expect(seat.send(seat.flags[0]))
    seat.before_writes(lambda: act(seat.ada, seat.shown, "leave"))
    refused(seat.send(*seat.flags[:2]), 409, "match_over")
    assert (expect(seat.send(seat.flags[0]))["applied"], seat.log) == (0, seat.flags[:1])


def test_a_last_move_that_loses_to_another_seats_end_comes_after_it():
    seat = Seat("match")

    def bob_explodes():
        seat.site.now += 70
        expect(seat.others[0].send_after(seat.shown, 1, a_mine(seat.shown)))

    seat.before_writes(bob_explodes)
    ada, bob, _ = expect(seat.send(*safe_moves(seat.shown)))["players"]
    assert (ada["state"], ada["time_ms"]) == ("cleared", bob["time_ms"])


def test_no_move_is_taken_before_a_match_starts(ada):
    match = create(ada)
    for after in (0, 1, 2):
        refused(ada.send_after(match, after, ("reveal", 4, 4)), 409, "not_started")


def test_a_batch_takes_either_after_or_version(ada):
    path, moves = f"/v1/games/{ada.start()['id']}/moves", [as_json(("flag", 0, 0))]
    assert "with after" in invalid(ada.post(path, version=0, after=0, moves=moves))["version"]
    assert "unless there is an after" in invalid(ada.post(path, moves=moves))["version"]
    assert list(invalid(ada.post(path, after=-1, moves=moves))) == ["after"]
    assert "1 to 100" in invalid(ada.post(path, after=0, moves=moves * 101))["moves"]
    assert expect(ada.post(path, after=0, moves=[], warm_up=True))["applied"] == 0
    assert expect(ada.post(path, after="0", version=None, moves=moves))["applied"] == 1


def test_a_retry_by_version_is_not_mistaken_once_a_batch_with_after_has_followed(ada):
    game = ada.start(layout=TWO_MINES)
    expect(ada.send(game, ("flag", 0, 0)))
    expect(ada.send_after(game, 1, ("flag", 0, 1)))
    refused(ada.send(game, ("flag", 0, 0)), 409, "version_conflict")


def test_reveal_and_flag_take_t_ms(ada):
    path = f"/v1/games/{ada.start(layout=TWO_MINES)['id']}"
    expect(ada.post(f"{path}/reveal", version=0, row=2, col=0, t_ms=0))
    expect(ada.post(f"{path}/flag", version=1, row=0, col=3, t_ms=450))
    expect(ada.post(f"{path}/reveal", version=2, row=0, col=0, t_ms=700))
    assert [move["t_ms"] for move in expect(ada.get(f"{path}/replay"))["moves"]] == [0, 450, 700]
