"""What overlapping requests cost in storage.

Expert wins (as in `units`) are sent as the web client sends them, to the real service on the model
of DynamoDB, whose reads take 5 ms and writes 10 ms. Two requests meet when one reads before the
other has written; the loser's write fails its condition, and is billed all the same.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from unittest.mock import patch

from botocore.exceptions import ClientError

from benchmarks.meter import write_units
from benchmarks.model.simulation import simulation
from benchmarks.report import Line
from benchmarks.units import EXPERT, expert_wins
from minesweeper.engine.game import Game
from minesweeper.engine.rules import Difficulty
from minesweeper.service.games.batches import Batch
from minesweeper.service.games.play import play
from minesweeper.service.ids import new_id
from minesweeper.storage.dynamo.client import INTERACTIVE
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import POSITIONS_PER_MS, StoredGame
from tests.support.games.deliveries import overlapping_requests
from tests.support.games.simulated_players import HONEST, Win

# A round trip, the most that each way adds to it, and the share that each way loses.
NETWORKS = ((150, 0, 0), (300, 30, 0.01), (300, 400, 0.1))


def run() -> Iterator[Line]:
    source, wins = expert_wins()
    for network in NETWORKS:
        yield _line(f"{source} Expert wins", wins, network, at_most=1.3)
    # The worst honest case: each chord comes in the same millisecond as the flag before it.
    hasty = [HONEST["mouse, flag and chord at once"].win(EXPERT, seed) for seed in range(10)]
    yield _line("simulated wins that flag and chord at once", hasty, NETWORKS[0])


def _line(
    what: str, wins: Sequence[Win], network: tuple[int, int, float], at_most: float | None = None
) -> Line:
    total = sum((usage(win, *network) for win in wins), Counter[str]())
    each = {name: total[name] / total["moves"] for name in ("units", "wasted", "requests", "reads")}
    link = "{} ms round trips, {} ms of jitter, {:.0%} lost".format(*network)
    return Line(
        f"write units for a move, failed conditions included: {len(wins)} {what}, {link}",
        f"{each['units']:.3f}, of which {each['wasted']:.4f} wasted",
        result=f"{each['requests']:.3f} requests and {each['reads']:.3f} reads a move",
        target="" if at_most is None else f"at most {at_most:g}",
        met=None if at_most is None else each["units"] <= at_most,
    )


def usage(win: Win, trip_ms: int, jitter_ms: int, loss: float) -> Counter[str]:
    seed, total = len(win.moves), Counter[str]()
    played = win.start.play_all(win.moves, 0)
    with (
        simulation(seed) as world,
        patch("minesweeper.engine.game.deal", return_value=played.board.mines),
    ):
        backend, put_item = world.backend(INTERACTIVE), world.dynamodb.put_item
        now, game = backend.clock(), Game.seeded(EXPERT, backend.new_seed())
        stored = StoredGame(
            new_id(), new_id(), now * POSITIONS_PER_MS, Difficulty.EXPERT, False, game, now
        )
        games.create(backend.db, stored)

        def metered(**request: Any) -> Any:
            total["units"] += (units := write_units(request["Item"]))
            try:
                return put_item(**request)
            except ClientError:
                total["wasted"] += units
                raise

        requests = overlapping_requests(played.moves, trip_ms, jitter_ms, loss, seed)
        for at_ms, after, moves in requests:
            batch = Batch(moves, after=after)
            world.spawn(partial(play, backend, stored.player_id, stored.id, batch), at_ms / 1000)
        with patch.object(world.dynamodb, "put_item", metered):
            world.run()
        total.update(
            moves=played.log.length, requests=len(requests), reads=world.dynamodb.calls["get_item"]
        )
        won = games.load(backend.db, stored.id)
        assert won is not None
        assert won.game.moves == played.moves
    return total
