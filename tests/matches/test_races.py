"""Two things at once: the second runs between each pair of the first one's storage calls."""

import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from minesweeper.api.streams.workers import RATE
from minesweeper.service.games.batches import UNSTORED_MOVE_MS
from tests.support.api.client import Guest, expect
from tests.support.api.faults import Interleaving
from tests.support.api.matches import (
    a_mine,
    act,
    beat,
    begin,
    column,
    create,
    finish,
    path,
    quick,
    ratings,
    read,
    remove,
    safe_moves,
    send,
    set_rating,
)
from tests.support.api.site import MINUTE, SECOND, ms
from tests.support.local.server import local_server


class Race(Interleaving):
    def __init__(self, turn):
        super().__init__(turn)
        site = self.site
        self.ada, self.bob, self.cy = (site.guest(name) for name in ("Ada", "Bob", "Cy"))

    def post(self, guest, match, action):
        return lambda: guest.post(path(match, action))

    def ending(self, guest, match, how):
        if how == "resigned":
            return self.post(guest, match, "leave")
        moves = safe_moves(match) if how == "cleared" else [a_mine(match)]
        return lambda: send(guest, match, *moves, version=0)

    def erase(self, guest):
        expect(guest.delete("/v1/me"), 202)
        self.site.settle()

    def seated(self, match):
        return [player and player["name"] for player in column(read(self.ada, match), "player")]


def every_turn(scenario, *given):
    for turn in itertools.count():
        scenario(race := Race(turn), *given)
        if not race.met:
            assert turn >= 2
            return


def statuses(replies):
    return sorted(reply.status_code for reply in replies)


def two_join_for_the_last_seat(race):
    match = create(race.ada)
    replies = race.run(race.post(race.bob, match, "join"), race.post(race.cy, match, "join"))
    assert statuses(replies) == [200, 409]
    assert race.seated(match) == ["Ada", "Bob" if replies[0].is_success else "Cy"]


def one_joins_twice(race):
    match = create(race.ada, seats=3)
    assert statuses(race.run(*[race.post(race.bob, match, "join")] * 2)) == [200, 200]
    assert race.seated(match) == ["Ada", "Bob"]


def a_join_and_the_start(race):
    act(race.bob, match := create(race.ada, seats=4), "join")
    start, join = race.run(race.post(race.ada, match, "start"), race.post(race.cy, match, "join"))
    assert race.seated(match) == ["Ada", "Bob", "Cy"][: 2 + join.is_success]
    assert expect(start)["players"] == read(race.ada, match)["players"]


def the_start_and_a_departure(race):
    act(race.bob, match := create(race.ada, seats=4), "join")
    start, _ = race.run(race.post(race.ada, match, "start"), race.post(race.bob, match, "leave"))
    expected = ("finished", 2) if start.is_success else ("waiting", 1)
    assert (read(race.ada, match)["status"], len(race.seated(match))) == expected


def two_ask_for_a_rematch(race):
    act(race.ada, match := begin(race.site, race.ada, race.bob), "leave")
    asking = [race.post(guest, match, "rematch") for guest in (race.ada, race.bob)]
    [next_id] = {expect(reply)["id"] for reply in race.run(*asking)}
    assert read(race.ada, match)["next_id"] == next_id
    assert sorted(race.seated({"id": next_id})) == ["Ada", "Bob"]


def a_removal_and_another_players_start(race):
    match = create(race.ada, seats=4)
    act(race.bob, match, "join"), act(race.cy, match, "join")
    race.site.now += MINUTE
    removal, start = race.run(
        lambda: remove(race.ada, match, race.cy), race.post(race.bob, match, "start")
    )
    assert (removal.status_code, start.status_code) in ((200, 403), (409, 200))
    assert race.seated(match) == ["Ada", "Bob", "Cy"][: 2 + start.is_success]


def the_last_join_and_a_removal(race):
    act(race.bob, match := create(race.ada, seats=3), "join")
    join, removal = race.run(
        race.post(race.cy, match, "join"), lambda: remove(race.ada, match, race.bob)
    )
    expect(join)
    expected = (
        ("waiting", ["Ada", "Cy"]) if removal.is_success else ("countdown", ["Ada", "Bob", "Cy"])
    )
    assert (read(race.ada, match)["status"], race.seated(match)) == expected
    assert len(race.bob.pages("/v1/matches", "matches")) == (not removal.is_success)


def a_removal_and_the_return_to_a_kept_seat(race):
    following = act(race.ada, match := finish(race.site, race.ada, race.bob, race.cy), "rematch")
    race.run(
        lambda: expect(remove(race.ada, following, race.bob)), race.post(race.bob, match, "rematch")
    )
    assert (race.seated(following), len(race.bob.pages("/v1/matches", "matches"))) == (["Ada"], 1)


def a_removal_and_that_players_erasure(race):
    act(race.bob, match := create(race.ada, seats=3), "join")
    race.run(lambda: remove(race.ada, match, race.bob), lambda: race.erase(race.bob))
    assert (race.seated(match), race.bob.id in str(race.site.items("matches"))) == (["Ada"], False)


def a_rematch_and_an_opponents_erasure(race):
    match = finish(race.site, race.ada, race.bob)
    following, _ = race.run(race.post(race.ada, match, "rematch"), lambda: race.erase(race.bob))
    assert read(race.ada, expect(following))["awaited"] == []
    assert race.bob.id not in str(race.site.items("matches"))


def a_rematch_is_cancelled_as_another_asks(race):
    first = act(race.ada, match := finish(race.site, race.ada, race.bob, race.cy), "rematch")
    _, asked = race.run(race.post(race.ada, first, "leave"), race.post(race.bob, match, "rematch"))
    second = expect(asked)["id"]
    assert read(race.cy, match)["next_id"] == (None if second == first["id"] else second)


def a_rematch_is_cancelled_as_it_fills(race):
    first = act(race.ada, match := finish(race.site, race.ada, race.bob), "rematch")
    race.run(
        lambda: expect(race.ada.post(path(first, "leave"), resign=False)),
        race.post(race.bob, first, "join"),
    )
    match, began = read(race.ada, match), read(race.ada, first)["status"] == "countdown"
    assert (match["next_id"], match["next_started"]) == (first["id"] if began else None, began)


def two_strangers_ask_of_an_empty_queue(race):
    first, second = race.run(lambda: quick(race.ada), lambda: quick(race.bob))
    assert (first["id"], sorted(race.seated(first))) == (second["id"], ["Ada", "Bob"])


def one_stranger_asks_twice(race):
    first, second = race.run(*[lambda: quick(race.ada)] * 2)
    assert (first["id"], race.seated(first)) == (second["id"], ["Ada"])


def one_stranger_asks_at_two_difficulties(race):
    quick(race.bob), quick(race.cy, difficulty="expert")
    first, second = race.run(lambda: quick(race.ada), lambda: quick(race.ada, difficulty="expert"))
    assert [it["id"] for it in race.ada.pages("/v1/matches", "matches")] == [first["id"]]
    assert second["id"] == first["id"]


def two_who_wait_claim_each_other(race):
    set_rating(race.site, race.ada, 2000)
    quick(race.ada), quick(race.bob)
    race.site.now += 10 * SECOND
    first, second = race.run(lambda: quick(race.ada), lambda: quick(race.bob))
    assert (first["id"], sorted(race.seated(first))) == (second["id"], ["Ada", "Bob"])


def two_claim_one_place(race):
    quick(race.ada)
    replies = race.run(lambda: quick(race.bob), lambda: quick(race.cy))
    assert sorted(len(race.seated(reply)) for reply in replies) == [1, 2]


def a_renewal_as_the_place_lapses(race):
    quick(race.ada)
    race.site.now += 30 * SECOND - 1

    def late_stranger():
        race.site.now += 1
        return quick(race.bob)

    race.run(lambda: quick(race.ada), late_stranger)
    assert quick(race.ada)["id"] == quick(race.bob)["id"]


def a_join_and_the_joiners_erasure(race):
    match = create(race.ada, seats=3)
    race.run(race.post(race.bob, match, "join"), lambda: race.erase(race.bob))
    assert race.seated(match) == ["Ada"]
    assert race.bob.id not in str(race.site.items("matches"))


def two_moves_on_one_version(race):
    match = begin(race.site, race.ada, race.bob)
    moves = [a_mine(match), safe_moves(match)[0]]
    replies = race.run(
        *[lambda move=move: send(race.ada, match, move, version=0) for move in moves]
    )
    assert statuses(replies) == [200, 409]
    assert read(race.ada, match)["me"]["moves_count"] == 2
    # Only at this turn was the mine played and then not stored, which its timing must not tell.
    assert race.site.slept == [UNSTORED_MOVE_MS] * (race.turn == 1)


def a_move_and_its_players_resignation(race):
    match = begin(race.site, race.ada, race.bob, race.cy)
    move, _ = race.run(
        lambda: send(race.ada, match, ("flag", 0, 0), version=0),
        race.post(race.ada, match, "leave"),
    )
    match = read(race.ada, match)
    assert (column(match, "state")[0], match["me"]["flags"]) == ("resigned", move.is_success)


def two_duels_of_one_player_are_rated(race):
    deliveries = []
    for other in (race.bob, race.cy):
        beat(race.site, race.ada, other)
        records = race.site.aws.take(RATE)
        deliveries.append(lambda records=records: race.site.deliver(RATE, records))
    assert race.run(*deliveries) == [[], []]
    gains = [column(it, "rating_change")[0] for it in race.ada.pages("/v1/matches", "matches")]
    assert ratings(race.ada) == {"beginner": (1500 + sum(gains), 2)}


def one_duel_is_rated_twice(race):
    beat(race.site, race.ada, race.bob)
    records = race.site.aws.take(RATE)
    assert race.run(*[lambda: race.site.deliver(RATE, records)] * 2) == [[], []]
    assert ratings(race.ada)["beginner"][1] == ratings(race.bob)["beginner"][1] == 1


@pytest.mark.parametrize(
    "scenario",
    [
        *(two_join_for_the_last_seat, one_joins_twice, a_join_and_the_start),
        *(the_start_and_a_departure, two_ask_for_a_rematch, two_strangers_ask_of_an_empty_queue),
        *(one_stranger_asks_twice, a_renewal_as_the_place_lapses, a_join_and_the_joiners_erasure),
        *(
            one_stranger_asks_at_two_difficulties,
            two_who_wait_claim_each_other,
            two_claim_one_place,
        ),
        *(a_removal_and_another_players_start, the_last_join_and_a_removal),
        *(a_removal_and_the_return_to_a_kept_seat, a_removal_and_that_players_erasure),
        *(a_rematch_and_an_opponents_erasure, a_rematch_is_cancelled_as_another_asks),
        a_rematch_is_cancelled_as_it_fills,
        *(two_moves_on_one_version, a_move_and_its_players_resignation),
        *(two_duels_of_one_player_are_rated, one_duel_is_rated_twice),
    ],
)
def test_in_every_order(scenario):
    every_turn(scenario)


ENDINGS = ["cleared", "exploded", "resigned"]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("endings", list(itertools.product(ENDINGS, repeat=2)), ids="-".join)
def test_two_seats_that_end_at_once_give_one_result(players, endings):
    def scenario(race):
        guests = [race.ada, race.bob, race.cy][:players]
        match = begin(race.site, *guests)
        replies = race.run(*map(race.ending, guests, [match] * 2, endings))
        match = read(race.ada, match)
        states, result = column(match, "state"), match["result"]
        [winner] = [
            guest.id
            for guest, state in zip(guests, states, strict=True)
            if state == ("cleared" if "cleared" in states else "playing")
        ]
        assert result["winner_id"] == winner
        for reply, ending, state in zip(replies, endings, states, strict=False):
            told = reply.json().get("match") or reply.json()
            assert told["result"] in (None, result)
            assert state == column(told, "state")[replies.index(reply)]
            # Resigning from a match that has just ended succeeds, and changes nothing.
            assert reply.status_code == (200 if state == ending or ending == "resigned" else 409)
        # The first to be stored always counts, and the second unless the first ended the match.
        ends_match = [players == 2 or ending == "cleared" for ending in endings]
        assert states[:2] in (
            [endings[0], "playing" if ends_match[0] else endings[1]],
            ["playing" if ends_match[1] else endings[0], endings[1]],
        )

    every_turn(scenario)


@pytest.mark.parametrize("timeout_first", [False, True])
@pytest.mark.parametrize("ending", [*ENDINGS, "playing"])
def test_a_last_moment_request_and_the_timeout_give_one_result(ending, timeout_first):
    seen = set()

    def scenario(race):
        site, match = race.site, begin(race.site, race.ada, race.bob)

        def at(instant, request):
            """Each on a server of its own, whose clocks differ by a millisecond."""

            def run():
                before, site.now = site.now, instant
                reply = request()
                site.now = before
                return reply

            return run

        last = race.ending(race.ada, match, ending)
        if ending == "playing":
            last = lambda: send(race.ada, match, safe_moves(match)[0], version=0)  # noqa: E731
        ends_at = ms(match["ends_at"])
        both = [at(ends_at - 1, last), at(ends_at, lambda: race.bob.get(path(match)))]
        order = -1 if timeout_first else 1
        reply, timed_out = race.run(*both[::order])[::order]
        match = read(race.ada, match)
        assert expect(timed_out)["result"] == match["result"]
        counted = match["me"]["version"] == 1
        # A resignation that comes too late succeeds too, so the seat's state tells if it counted.
        assert reply.status_code == (200 if counted or ending == "resigned" else 409)
        assert column(match, "state") == [ending if counted else "playing", "playing"]
        assert column(reply.json().get("match") or reply.json(), "state") == column(match, "state")
        seen.add(counted)
        expected = {
            "cleared": (race.ada.id, "cleared"),
            "playing": (race.ada.id, "timeout"),
        }.get(ending, (race.bob.id, "last_standing"))
        outcome = (match["result"]["winner_id"], match["result"]["reason"])
        assert outcome == (expected if counted else (None, "timeout"))

    every_turn(scenario)
    assert seen == {True, False}


def test_twenty_strangers_who_ask_at_once_make_ten_duels():
    with local_server() as server, httpx.Client(base_url=server.url, timeout=120) as http:
        guests, line = [Guest(http) for _ in range(20)], threading.Barrier(20)

        def ask(guest):
            line.wait()
            quick(guest)

        with ThreadPoolExecutor(20) as threads:
            list(threads.map(ask, guests))
        # One who lost several places to others waits, and is paired on asking again.
        for guest in guests:
            quick(guest)
        ids = [quick(guest)["id"] for guest in guests]
        assert list(Counter(ids).values()) == [2] * 10
        for guest, match_id in zip(guests, ids, strict=True):
            match = read(guest, {"id": match_id})
            assert ("me" in match, len(match["players"]), match["waits_until"]) == (True, 2, None)
