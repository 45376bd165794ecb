from minesweeper.api.streams.workers import PUSH
from minesweeper.service.matches import watching
from tests.support.api.client import expect
from tests.support.api.matches import (
    act,
    begin,
    column,
    create,
    duel,
    flag_once,
    path,
    play,
    safe_moves,
)
from tests.support.api.sockets import SiteSocket


def spectators(site, match, count):
    sockets = [SiteSocket(site) for _ in range(count)]
    for socket in sockets:
        socket.watch(match)
    return sockets


def test_a_watcher_is_pushed_every_stage_without_me(site, ada, bob):
    match, player, spectator = create(ada, seats=3), SiteSocket(site), SiteSocket(site)
    assert (player.watch(match, ada), "me" in spectator.watch(match, bob)) == (match, False)
    site.aws.take(PUSH)
    for guest, action in ((bob, "join"), (ada, "start"), (bob, "leave"), (ada, "rematch")):
        act(guest, match, action)
        site.settle()
        assert player.pushes[-1] == expect(site.http.get(path(match)))
    statuses = [push["status"] for push in spectator.pushes]
    assert statuses == ["waiting", "countdown", "finished", "finished"]
    assert player.pushes == spectator.pushes


def test_the_rating_change_is_pushed(site, ada, bob):
    match = flag_once(duel(site, ada, bob), ada, bob)
    [socket] = spectators(site, match, 1)
    act(bob, match, "leave")
    site.settle()
    assert column(socket.pushes[-1], "rating_change")[0] > 0


def test_a_burst_of_moves_is_one_push_of_the_newest_for_each_match(site, ada, bob):
    matches = [begin(site, ada, bob) for _ in range(2)]
    sockets = [spectators(site, match, 1)[0] for match in matches]
    for move in safe_moves(matches[0])[:4]:
        newest = [play(ada, match, move)["revision"] for match in matches]
    site.settle()
    assert [[push["revision"] for push in it.pushes] for it in sockets] == [[n] for n in newest]


def test_a_watch_replaces_the_one_before_unless_it_is_refused(site, ada, bob):
    first, second, socket = create(ada), create(ada), SiteSocket(site)
    socket.watch(first), socket.watch(first, ada), socket.watch(second), socket.watch(second, ada)
    socket.watch({"id": "a" * 20}, status=404)
    act(bob, first, "join"), act(bob, second, "join")
    site.settle()
    assert [push["id"] for push in socket.pushes] == [second["id"]]


def test_past_100_spectators_only_players_get_in_until_a_socket_closes(site, ada, bob):
    match = begin(site, ada, bob)
    crowd, late, player = spectators(site, match, 100), SiteSocket(site), SiteSocket(site)
    refusal = late.ask("watch", match_id=match["id"])
    assert (refusal["status"], refusal["body"]["code"]) == (429, "rate_limited")
    assert refusal["retry_after"] > 0
    crowd[0].watch(match), player.watch(match, ada)

    crowd.pop().close()
    crowd += spectators(site, match, 1)
    late.watch(match, status=429)
    crowd.pop().drop()
    with site.tap.listening() as calls:
        expect(
            ada.post(
                path(match, "moves"), version=0, moves=[{"action": "flag", "row": 0, "col": 0}]
            )
        )
    assert [call.operation for call in calls] == ["GetItem", "UpdateItem"]
    site.settle()
    assert {len(socket.pushes) for socket in [*crowd, player]} == {1}
    late.watch(match)


def test_one_caller_who_takes_every_open_place_keeps_no_other_out(site, ada, bob, monkeypatch):
    monkeypatch.setattr(watching, "OPEN_PLACES", 5)
    monkeypatch.setattr(watching, "RESERVED_PLACES", 4)
    monkeypatch.setattr(watching, "CALLERS_PER_NETWORK", 3)
    match, admitted = create(ada), []

    def gets_in(address, guest=None):
        site.address = address
        socket = SiteSocket(site)
        if socket.ask("watch", guest, match_id=match["id"])["status"] == 200:
            admitted.append(socket)
        return socket in admitted

    assert [gets_in(f"2001:db8::{n}") for n in range(6)] == [True] * 5 + [False]
    assert [gets_in("192.0.2.2") for _ in range(2)] == [True, False]
    assert [gets_in(address, bob) for address in ("2001:db8::1", "192.0.2.3")] == [True, False]
    assert [gets_in("2001:db8::1", site.guest()) for _ in range(2)] == [True, False]
    # Another token gets a socket no second place.
    admitted[0].watch(match, site.guest())
    assert [gets_in(address) for address in ("192.0.2.4", "192.0.2.5")] == [True, False]
    site.settle()
    assert [len(socket.pushes) for socket in admitted] == [1] * 9


def test_a_spectator_who_takes_a_seat_frees_their_place(site, ada, bob, monkeypatch):
    monkeypatch.setattr(watching, "OPEN_PLACES", 1)
    monkeypatch.setattr(watching, "RESERVED_PLACES", 0)
    match, invited, late = create(ada), SiteSocket(site), SiteSocket(site)
    invited.watch(match, bob), late.watch(match, status=429)
    act(bob, match, "join")
    invited.watch(match, bob), late.watch(match)
    site.settle()
    assert len(invited.pushes) == len(late.pushes) == 1


def test_those_who_gave_up_their_seats_do_not_pile_up_as_watchers(site, ada):
    match, host = create(ada, seats=3), SiteSocket(site)
    host.watch(match, ada)
    sockets = [SiteSocket(site) for _ in range(8)]
    for socket in sockets:
        act(guest := site.guest(), match, "join")
        socket.watch(match, guest)
        act(guest, match, "leave")
    site.settle()
    assert [len(socket.pushes) for socket in [host, *sockets]] == [1, *[0] * 7, 1]


def test_a_players_newest_sockets_are_kept_and_crowd_out_nobody_else(site, ada, bob):
    match, opponent = begin(site, ada, bob), SiteSocket(site)
    opponent.watch(match, bob)
    tabs = [SiteSocket(site) for _ in range(7)]
    for tab in tabs[:6]:
        tab.watch(match, ada)
    tabs[5].close()
    tabs[6].watch(match, ada)
    site.settle()
    assert [len(socket.pushes) for socket in [opponent, *tabs]] == [1, 0, 0, 1, 1, 1, 0, 1]
