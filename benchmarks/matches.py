"""A match's move: its calls, units and CPU, eight players at once, and the delay of its push.

In a duel both players make the moves of one Expert win (as in `units`) at the same pace, so that
the item grows as fast as it can.
"""

from __future__ import annotations

import base64
import json
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import repeat
from statistics import mean
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks import match_pushes
from benchmarks.calling import call, event_for
from benchmarks.handler import on_the_layer
from benchmarks.match_pushes import MOVES, RECORD_PACE
from benchmarks.meter import Usage
from benchmarks.report import Line, within
from benchmarks.units import EXPERT, NOW, Metered, expert_wins
from minesweeper.api.matches.routes import CREATE_MATCH, JOIN_MATCH, MATCH_MOVES, QUICK_MATCH
from minesweeper.api.players.routes import CREATE_GUEST
from minesweeper.engine.match import COUNTDOWN_MS, MAX_SEATS
from minesweeper.service.backend import connect, secret_seed, system_clock
from minesweeper.service.callers import Caller
from minesweeper.service.matches.watching import watch
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.dynamo.schema import MATCHES
from minesweeper.storage.matches.stored_match import match_key
from minesweeper_app.local.clients import direct_clients
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.games.simulated_players import HONEST, Win

TAKING_TURNS = """
import sys, boto3
from benchmarks.report import interleaved
from minesweeper_functions.matches.match_moves import handler
def ours():
    assert handler(EVENT, None)["statusCode"] == 200
client = boto3.client("dynamodb")
def bare():
    item = client.get_item(TableName="matches", Key=KEY, ConsistentRead=True)["Item"]
    client.update_item(
        TableName="matches", Key=KEY, ReturnValues="ALL_NEW",
        UpdateExpression="SET v0 = :v, b0 = :b, l0 = :l ADD r :one",
        ConditionExpression="v0 = :v AND attribute_not_exists(e)",
        ExpressionAttributeValues={
            ":v": item["v0"], ":b": item["b0"], ":l": item["l0"], ":one": {"N": "1"}},
    )
ours(), bare()
print(*interleaved(ours, bare, rounds=2000), file=sys.stderr)
"""


class Duel(NamedTuple):
    match_id: str
    tokens: list[str]
    start: Usage
    moves: list[Usage]


def play_duel(site: Metered, win: Win, watchers: int = 0, turns: int | None = None) -> Duel:
    tokens = [call(site.backend, CREATE_GUEST)["access_token"] for _ in range(2)]
    game, moves = win.start, list(win.moves)
    while not game.board.opened:
        game = game.play(moves.pop(0), 0)
    game = game._replace(setup=game.setup._replace(seed=secret_seed()))
    with (
        patch("minesweeper.service.matches.seats.opening_game", return_value=game),
        site.meter.measuring() as start,
    ):
        match, _ = (call(site.backend, QUICK_MATCH, it, {"difficulty": "expert"}) for it in tokens)
    for number in range(watchers):
        watch(site.backend, f"socket-{number}", Caller.of("", "192.0.2.1"), match["id"])

    began, usages = site.now + COUNTDOWN_MS, []
    for version, move in enumerate(moves[:turns]):
        site.now = began + (move.t_ms or 0)
        for token in tokens:
            if match["status"] != "finished":
                body = {"version": version, "moves": [move._asdict()]}
                with site.meter.measuring() as usage:
                    match = call(site.backend, MATCH_MOVES, token, body, id=match["id"])
                usages.append(usage)
    assert turns or match["result"]["reason"] == "cleared"
    return Duel(match["id"], tokens, start, usages)


def run() -> Iterator[Line]:
    yield from _units()
    yield _warm_cpu()
    yield _eight_players()
    yield from match_pushes.run()


def _units() -> Iterator[Line]:
    source, wins = expert_wins()
    duels = [play_duel(Metered(), win) for win in wins]
    moves = [usage for duel in duels for usage in duel.moves]
    kinds = sorted({" + ".join(usage.calls) for usage in moves})
    what = f"AWS calls for each of {len(moves):,} moves in {len(duels)} {source} Expert duels"
    expected = "GetItem + UpdateItem"
    yield Line(
        what, "; ".join(kinds), "one read, one write", "", "exactly those", kinds == [expected]
    )

    same = play_duel(Metered(), wins[0], watchers=100).moves == duels[0].moves
    told = "the same" if same else "different"
    yield Line(
        "calls and units of each move with 100 watchers, beside none",
        told,
        "",
        "",
        "the same",
        same,
    )
    units = mean(usage.write_units for usage in moves)
    yield within("write units for a move in a duel", units, 1, at_most=3, show="{:.3g}".format)
    parts = {
        "pairing two players": [[duel.start] for duel in duels],
        f"their {len(moves) / len(duels):.0f} moves": [duel.moves for duel in duels],
    }
    for what, usages in parts.items():
        reads = mean(sum(usage.read_units for usage in duel) for duel in usages)
        writes = mean(sum(usage.write_units for usage in duel) for duel in usages)
        yield Line(f"mean units for {what}", f"{reads:.1f} read, {writes:.1f} write")


def _eight_players() -> Line:
    """At the worst overlap, whatever this machine's speed: all eight read before any writes."""
    aws, now, all_have_read = EmbeddedAws(), [NOW], threading.Barrier(MAX_SEATS, timeout=60)
    updates: list[int] = []

    def answer(target: str, body: bytes) -> tuple[int, bytes]:
        is_move = target.endswith("UpdateItem") and b'"match#' in body
        if is_move:
            all_have_read.wait()
        status, reply = aws.answer(target, body)
        if is_move:
            updates.append(status)
        return status, reply

    backend = replace(
        connect(aws.settings, direct_clients(answer), BACKGROUND), clock=lambda: now[0]
    )
    host, *guests = tokens = [call(backend, CREATE_GUEST)["access_token"] for _ in range(MAX_SEATS)]
    match_id = call(backend, CREATE_MATCH, host, {"difficulty": "expert", "seats": MAX_SEATS})["id"]
    for guest in guests:
        call(backend, JOIN_MATCH, guest, id=match_id)
    now[0] += COUNTDOWN_MS
    with ThreadPoolExecutor(MAX_SEATS) as threads:
        for version in range(MOVES):
            now[0] += 1000 // RECORD_PACE
            move = {"action": ("flag", "unflag")[version % 2], "row": 0, "col": 0}
            body = {"version": version, "moves": [move]}
            list(
                threads.map(partial(call, backend, MATCH_MOVES, id=match_id), tokens, repeat(body))
            )
    retries = len(updates) - MAX_SEATS * MOVES
    what = f"retries in {MOVES} moves each of {MAX_SEATS} players at once, {RECORD_PACE} a second"
    return Line(what, str(retries), "", "", "none", retries == 0 and set(updates) == {200})


def _warm_cpu() -> Line:
    """In the middle of a duel, as `handler` measures a game's move."""
    win, site = HONEST["mouse"].win(EXPERT, seed=1), Metered()
    made = len(win.moves) // 2
    site.now = system_clock() - COUNTDOWN_MS - (win.moves[made].t_ms or 0)
    duel = play_duel(site, win, turns=made)
    body = {"version": made, "moves": [win.moves[made + 1]._asdict()]}
    event = event_for(MATCH_MOVES, duel.tokens[0], body, id=duel.match_id)

    def stored(field: str) -> bytes:
        item: Any = site.backend.db.get(MATCHES, match_key(duel.match_id))
        return json.dumps({field: item}, default=lambda b: base64.b64encode(b).decode()).encode()

    replies = {"GetItem": stored("Item")}
    call(site.backend, MATCH_MOVES, duel.tokens[0], body, id=duel.match_id)
    replies["UpdateItem"] = stored("Attributes")
    secret = site.backend.keys.current().secret
    replies["GetSecretValue"] = json.dumps({"SecretString": secret}).encode()
    with on_the_layer(replies) as errors_of:
        given = f"EVENT = {event!r}\nKEY = {match_key(duel.match_id)!r}\n"
        ours, bare = map(float, errors_of(given + TAKING_TURNS).split())
    return within("warm CPU of the whole match_moves handler", ours, bare, at_most=1.5)
