"""One player leaves every kind of stored item, and is erased.

A new `Format` in the storage layer fails this test until `leave_every_kind_of_item` writes it.
"""

import importlib
import json
import pkgutil

import pytest

import minesweeper.storage
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.service.players import refused_names
from minesweeper.storage.dynamo.items import Format
from minesweeper.storage.spending import ledger
from tests.support.api.client import Guest, expect
from tests.support.api.daily import win_daily
from tests.support.api.matches import act, beat, create, duel, quick, remove, set_rating, solve
from tests.support.api.moderator import Moderator, make_moderator, report
from tests.support.api.puzzles import answer, hidden_cells, take
from tests.support.api.site import DAY, Site
from tests.support.api.sockets import SiteSocket
from tests.support.games.recordings import Play, evf, upload

NAME, FORCED_NAME, WORDS = "Zuleika Dobson of Judas", "Zenobia Palmyra", "her own words"


def every_format():
    found = pkgutil.walk_packages(minesweeper.storage.__path__, "minesweeper.storage.")
    modules = [importlib.import_module(module.name) for module in found]
    formats = {it for module in modules for it in vars(module).values() if isinstance(it, Format)}
    # The daily limit's table holds totals, and nothing of any player.
    return formats - {ledger.ENTRY}


@pytest.fixture
def formats_written(monkeypatch):
    written, attribute = set(), Format.attribute.fget
    monkeypatch.setattr(Format, "attribute", property(lambda it: written.add(it) or attribute(it)))
    return written


def leave_every_kind_of_item(site, player, other, moderator):
    """Returns the ids of the player's games."""
    refused_names.change(site.backend, add=["admin"])
    expect(site.sign_in("subject", refresh_token=player.session["refresh_token"]))
    ranked, held = site.win(player, 3000), site.win(player, 1500)
    flagged = site.win(player, 300, seed="bot", difficulty="intermediate")
    games = [ranked, held, flagged, site.lose(player), player.start(), win_daily(site, player)]
    games.append(expect(upload(player, evf(Play(program=WORDS))), 201))

    set_rating(site, player, 1800, difficulty="expert")
    beat(site, other, player, difficulty="expert")
    rated, held_duel = beat(site, player, other), solve(site, player, other)
    act(player, duel(site, player, other), "leave")
    act(other, rated, "rematch")
    act(player, lobby := create(other, seats=3), "join")
    expect(remove(other, lobby, player))
    quick(player)
    quick(player, difficulty="expert")
    socket = SiteSocket(site)
    socket.watch(create(player), player)
    socket.drop()
    site.settle()

    expect(player.follow(other), 204)
    expect(other.follow(player), 204)
    puzzle = take(player)
    expect(answer(player, puzzle, hidden_cells(puzzle)[0]))

    site.cpu_ms = 1000
    expect(player.get(f"/v1/games/{ranked['id']}/analysis"))
    expect(report(other, player, ranked), 202)
    expect(report(player, other, reason="name", note=WORDS), 202)
    expect(report(other, player, match_id=held_duel["id"]), 202)
    expect(report(player, other, match_id=rated["id"], note=WORDS), 202)
    moderator.rule("remove", rated, idempotency_key="k")
    moderator.rule("approve", player, difficulty="beginner")
    make_moderator(site.backend, player.id)
    expect(player.post("/v1/moderation/rulings", action="trust", player_id=other.id))
    moderator.rule("rename", player, name=FORCED_NAME)
    return [game["id"] for game in games]


def stored(site):
    return [item for items in site.everything().values() for item in items]


def test_no_kind_of_item_survives_an_erasure(formats_written):
    site = Site(hold_under=DEFAULT_HOLD_UNDER)
    player, other = Guest(site.http, NAME), site.guest("Bob")
    moderator = Moderator(site.http, site.backend)
    game_ids = leave_every_kind_of_item(site, player, other, moderator)
    assert {it.kind for it in formats_written} == {it.kind for it in every_format()}

    expect(player.delete("/v1/me"), 202)
    site.settle()
    traces = [player.id, *NAME.split()[:2], *FORCED_NAME.split(), WORDS, *game_ids]
    left = [it for it in stored(site) if any(t.lower() in json.dumps(it).lower() for t in traces)]
    assert [(item["sk"]["S"], set(item)) for item in left] == [
        ("profile", {"pk", "sk", "f", "s", "x"})
    ]

    # An item could hold the player under a hash, so with everyone gone nothing may stay for good.
    for guest in (other, moderator):
        expect(guest.delete("/v1/me"), 202)
    site.settle()
    site.aws.expire(site.now + 100 * DAY)
    site.settle()
    assert [item["sk"]["S"] for item in stored(site)] == ["refused_names"]
