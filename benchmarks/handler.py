"""The whole `moves` function beside its two calls made with bare boto3, against a stub endpoint.

Both run on Lambda's Python from the built layer, with logs and metrics on, and make one move in
the middle of an Expert game. Warm, they take turns and the median CPU time counts. Cold, valgrind
counts the instructions from the interpreter's start to the first reply.

A shared function's cold start is counted in the same way, beside that of the route's handler alone.
"""

from __future__ import annotations

import base64
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.calling import event_for
from benchmarks.report import Line, duration, within
from benchmarks.stub_endpoint import stub_endpoint
from infra.functions.layer_build import build_layer
from infra.paths import ROOT
from minesweeper.api.config.routes import CONFIG
from minesweeper.api.functions import function_of
from minesweeper.api.games import routes
from minesweeper.api.route import Route
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.service.backend import system_clock
from minesweeper.service.ids import new_id
from minesweeper.service.players import access_tokens
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, StoredGame, to_item
from minesweeper.storage.players.signing_keys import SigningKey, new_secret
from tests.support.games.simulated_players import HONEST

OURS = """
from minesweeper_functions.games.moves import handler
def ours():
    assert handler(EVENT, None)["statusCode"] == 200
"""
BARE = """
import boto3
client = boto3.client("dynamodb")
def bare():
    item = client.get_item(TableName="games", Key={"i": {"S": ID}}, ConsistentRead=True)["Item"]
    client.put_item(TableName="games", Item=item, ConditionExpression="v = :v",
                    ExpressionAttributeValues={":v": item["v"]})
"""
TAKING_TURNS = """
import sys
from benchmarks.report import interleaved
from minesweeper.service.players import access_tokens
def ours_with_a_new_token():
    access_tokens._claims.cache_clear()
    ours()
ours(), bare()
for subject in (ours, ours_with_a_new_token):
    print(*interleaved(subject, bare, rounds=3000), file=sys.stderr)
"""
# Lambda freezes a function after its reply, so the interpreter's clean-up does not count.
ONCE = "\n{}()\nimport os\nos._exit(0)"
ANY_ROUTE = """
from minesweeper_functions.{module} import handler
def ours():
    assert handler({event!r}, None)["statusCode"] == {status}
"""
VALGRIND = ("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts")


def run() -> Iterator[Line]:
    given, replies, token = _a_move()
    with on_the_layer(replies) as errors_of:
        ours, bare, unseen, beside = map(
            float, errors_of(given + OURS + BARE + TAKING_TURNS).split()
        )
        yield within("warm CPU of the whole moves handler", ours, bare, at_most=1.25)
        what = "the same, with a token that this instance has not seen"
        yield Line(what, duration(unseen), duration(beside), f"{unseen / beside:.2f}x")

        what = "cold start of the moves function, to its first reply"
        if not shutil.which("valgrind"):
            yield Line(what, "not measured: install valgrind")
            return

        def instructions(program: str, call: str = "ours") -> int:
            report = errors_of(program + ONCE.format(call), *VALGRIND)
            return int(re.findall(r"I\s+refs:\s+([\d,]+)", report)[0].replace(",", ""))

        ours, bare = instructions(given + OURS), instructions(given + BARE, "bare")
        yield within(what, ours, bare, at_most=1.45, show=_millions)

        # A route that uses storage, and the lightest one, where the router's share is largest.
        shared_routes: list[Route[Any]] = [routes.LIST_GAMES, CONFIG]
        for route in shared_routes:
            event = event_for(route, token)
            shared, alone = (
                instructions(ANY_ROUTE.format(module=module, event=event, status=route.status))
                for module in (function_of(route).module, route.module)
            )
            what = f"cold start of `{route.name}` in its shared function, beside one of its own"
            yield within(what, shared, alone, at_most=1.1, show=_millions)


def _millions(instructions: float) -> str:
    return f"{instructions / 1e6:,.0f} M instructions"


@contextmanager
def on_the_layer(replies: dict[str, bytes]) -> Iterator[Callable[..., str]]:
    """Yields a function that runs a program as Lambda would, and returns its standard error."""
    layer = build_layer()
    with stub_endpoint(replies) as url, tempfile.TemporaryDirectory() as task:
        shutil.copytree(ROOT / "functions", task, dirs_exist_ok=True)
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.pathsep.join(map(str, (task, layer.path / "python", ROOT))),
            "PYTHONHASHSEED": "0",
            "AWS_ENDPOINT_URL": url,
            "AWS_ACCESS_KEY_ID": "benchmark",
            "AWS_SECRET_ACCESS_KEY": "benchmark",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_EC2_METADATA_DISABLED": "true",
            "GAMES_TABLE": "games",
            "MATCHES_TABLE": "matches",
            "SIGNING_SECRET": "key",
        }

        def errors_of(program: str, *wrapper: str) -> str:
            command = [*wrapper, str(layer.python), "-S", "-B", "-c", program]
            done = subprocess.run(
                command, env=environment, cwd=task, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            return done.stderr

        yield errors_of


def _a_move() -> tuple[str, dict[str, bytes], str]:
    """Python that defines EVENT and ID, the endpoint's replies, and a token."""
    now, key = system_clock(), SigningKey.of(new_secret())
    win = HONEST["mouse"].win(PRESETS[Difficulty.EXPERT], seed=1)
    made = len(win.moves) // 2
    game = win.start.play_all(win.moves[:made], now)
    position = now * POSITIONS_PER_MS
    stored = StoredGame(new_id(), new_id(), position, Difficulty.EXPERT, False, game, now, made)
    body = {"after": made, "moves": [win.moves[made]._asdict()]}
    token = access_tokens.issue(key, stored.player_id, now)
    event = event_for(routes.MOVES, token, body, id=stored.id)
    item = json.dumps({"Item": to_item(stored)}, default=lambda b: base64.b64encode(b).decode())
    replies = {
        "GetItem": item.encode(),
        "PutItem": b"{}",
        "Query": b'{"Items": []}',
        "GetSecretValue": json.dumps({"SecretString": key.secret}).encode(),
    }
    return f"EVENT = {event!r}\nID = {stored.id!r}\n", replies, token
