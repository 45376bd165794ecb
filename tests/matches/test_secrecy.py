"""No reply, error, push or log holds a cell that its viewer may not see.

One script is played on two boards that differ only in what the viewer has not opened. Whatever
depended on a hidden cell, in any field or form, would tell the two transcripts apart.
"""

import json
import re

import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.service.matches import seats
from tests.support.api.client import Guest, as_json
from tests.support.api.faults import faulty_site
from tests.support.api.logs import captured_logs
from tests.support.api.matches import act, column, create, path, read
from tests.support.api.site import SECOND
from tests.support.api.sockets import SiteSocket

# A wall of mines parts the centre's opening from the left edge, where the boards differ. Bob opens
# a cell there and Cy hits a mine, each at the place that their board calls for.
BOARDS = {
    "one": (["*.*......", *["..*......"] * 8], {"Bob": (0, 1), "Cy": (0, 0)}),
    "two": ([*["..*......"] * 8, "*.*......"], {"Bob": (4, 1), "Cy": (8, 0)}),
}
# The opening itself is elsewhere and larger, which nobody may learn before the start.
OTHER_OPENING = ([*[".*......."] * 8, "**......."], {})
CHANCE = re.compile(r'\b[a-z2-7]{20}\b|"(commitment|timestamp)":\s?"[^"]+"|"(Timestamp|ms)":[\d.]+')


def transcripts(board, monkeypatch, *, until="playing", show_boards=False):
    layout, clicks = board
    game = Game.from_layout(layout).play(Move(Action.REVEAL, 4, 4, 0), 0)
    game = game._replace(setup=game.setup._replace(seed=str(layout)))
    monkeypatch.setattr(seats, "deal_from", lambda *_: game)
    site, faults = faulty_site()
    guests = {name: site.guest(name) for name in ("Ada", "Bob", "Cy", "Dee", "Stranger")}
    ada, bob, cy, dee, _ = guests.values()
    guests["Nobody"] = Guest(site.http, session={"player": {"id": ""}, "access_token": "none"})
    sockets = {name: SiteSocket(site) for name in guests}
    heard = {name: [] for name in guests}

    def everyone_tries_everything():
        site.settle()
        for name, guest in guests.items():
            stale = {"version": 9, "moves": [as_json(("reveal", 0, 0))]}
            off_board = {
                "version": 0,
                "moves": [as_json(("reveal", 0, 0)), as_json(("flag", 9, 9))],
            }
            replies = [
                *(guest.get(url) for url in (path(match), path(match, "replays"))),
                *(guest.get(url) for url in ("/v1/matches", "/v1/me/export")),
                *(guest.post(path(match, "moves"), **body) for body in (stale, off_board)),
                guest.post(path(match, "moves"), version=0, moves=[], warm_up=True),
            ]
            if name != "Ada":
                replies += [guest.post(path(match, action)) for action in ("start", "rematch")]
            if read(ada, match)["status"] != "waiting":
                replies.append(guest.post(path(match, "join")))
            heard[name] += [f"{it.status_code} {it.text}" for it in replies]
            token = None if name == "Nobody" else guest
            for kind, body in (("watch", None), ("match_moves", stale)):
                reply = sockets[name].ask(kind, token, match_id=match["id"], body=body)
                heard[name].append(json.dumps(reply["body"]))

    def move(guest, name, cell):
        reply = guest.post(path(match, "moves"), version=0, moves=[as_json(("reveal", *cell))])
        heard[name].append(reply.text)
        return reply.status_code

    with captured_logs(monkeypatch) as logs:
        match = create(ada, seats=5, show_boards=show_boards)
        for guest in (bob, cy, dee):
            act(guest, match, "join")
        everyone_tries_everything()
        act(ada, match, "start")
        everyone_tries_everything()
        if until != "countdown":
            site.now += 6 * SECOND
            # A mine on one board and not on the other, played but never stored.
            faults.choose = lambda operation, _: "throttle" if operation == "UpdateItem" else None
            assert move(ada, "Ada", (0, 0)) == 503
            faults.stop()
            assert [move(guests[name], name, cell) for name, cell in clicks.items()] == [200, 200]
            assert column(read(ada, match), "state")[1:3] == ["playing", "exploded"]
            everyone_tries_everything()
        if until == "finished":
            act(bob, match, "leave"), act(dee, match, "leave")
        site.settle()
    assert all(socket.pushes for socket in sockets.values())
    told = {name: [*heard[name], *map(json.dumps, sockets[name].pushes)] for name in guests}
    told["the logs"] = logs.getvalue().splitlines()
    return {name: [CHANCE.sub("", line) for line in lines] for name, lines in told.items()}


def who_can_tell(monkeypatch, *boards, **options):
    one, two = (transcripts(board, monkeypatch, **options) for board in boards)
    return {name for name in one if one[name] != two[name]}


@pytest.mark.parametrize("show_boards", [False, True])
def test_before_the_start_nobody_learns_anything_of_the_board(monkeypatch, show_boards):
    boards = (BOARDS["one"], OTHER_OPENING)
    assert who_can_tell(monkeypatch, *boards, until="countdown", show_boards=show_boards) == set()


def test_during_play_only_the_player_who_opened_a_cell_learns_it(monkeypatch):
    assert who_can_tell(monkeypatch, *BOARDS.values()) == {"Bob"}


def test_shown_boards_give_away_open_cells_and_nothing_else(monkeypatch):
    same_cell = [(layout, clicks | {"Bob": (4, 1)}) for layout, clicks in BOARDS.values()]
    assert who_can_tell(monkeypatch, *same_cell, show_boards=True) == set()
    everyone = who_can_tell(monkeypatch, *BOARDS.values(), show_boards=True)
    assert everyone == {"Ada", "Bob", "Cy", "Dee", "Stranger", "Nobody"}


def test_the_end_shows_all_to_everyone_but_the_logs(monkeypatch):
    everyone = who_can_tell(monkeypatch, *BOARDS.values(), until="finished")
    assert everyone == {"Ada", "Bob", "Cy", "Dee", "Stranger", "Nobody"}
