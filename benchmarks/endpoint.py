"""What `minesweeper serve --endpoint-url` adds to a move's two calls to the endpoint.

The endpoint is moto: as `moto_server`, which closes each connection, and under uvicorn, which keeps
them open. One client plays simulated Expert games, a move a request. After each move a bare boto3
client reads the same game and writes it, on the same condition, to a table of its own. Times are
the wall clock's medians over the first and the last hundred of 1,000 moves.
"""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from botocore.config import Config

from benchmarks.local_client import Client
from benchmarks.report import Line, within
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.dynamo.schema import GAMES, create_table_request
from minesweeper.storage.games.stored_game import ID, POSITION, VERSION
from minesweeper_app.local.clients import SETTINGS, endpoint_clients
from tests.support.games.simulated_players import HONEST
from tests.support.local.moto_process import moto_process
from tests.support.local.server import server_process

MOVES, SAMPLE = 1000, 100
_COPY = "bare-boto3"


def run() -> Iterator[Line]:
    for name, keep_alive in (("moto_server", False), ("an endpoint that keeps connections", True)):
        with (
            moto_process(keep_alive=keep_alive) as url,
            server_process("--endpoint-url", url) as server,
        ):
            dynamodb = endpoint_clients(url)("dynamodb", Config())
            dynamodb.create_table(**create_table_request(GAMES, _COPY))
            client = Client(server.url)
            games = itertools.islice(_moves(client), MOVES)
            bare = [_two_calls(dynamodb, game_id) for game_id in games]
        for which, part in (("first", slice(SAMPLE)), ("last", slice(-SAMPLE, None))):
            what = f"a move on {name}: the {which} {SAMPLE} of {MOVES:,}"
            yield within(what, median(client.move_seconds[part]), median(bare[part]), at_most=1.5)


def _moves(client: Client) -> Iterator[str]:
    """Yields the game's id after each move."""
    for seed in itertools.count():
        win = HONEST["mouse"].win(PRESETS[Difficulty.EXPERT], seed)
        order = {"difficulty": "expert", "seed": win.start.setup.seed}
        game = client.call("POST", "/v1/games", order)
        for move in win.moves:
            game = client.move(game, [move])
            yield game["id"]


def _two_calls(dynamodb: Any, game_id: str) -> float:
    began = time.perf_counter()
    item = dynamodb.get_item(
        TableName=SETTINGS.tables[GAMES.name], Key={ID: {"S": game_id}}, ConsistentRead=True
    )["Item"]
    dynamodb.put_item(
        TableName=_COPY,
        Item=item,
        ConditionExpression=f"{VERSION} <> :v OR {POSITION} = :c",
        ExpressionAttributeValues={":v": item[VERSION], ":c": item[POSITION]},
    )
    return time.perf_counter() - began
