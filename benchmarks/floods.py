"""What one caller's flood does to another player on the local server.

`minesweeper serve` runs on a real folder. A player makes three moves on Expert and asks for the
analysis of a won Expert game, over and over: for a few seconds alone, which is the baseline, and
then from the start of each flood, while the flooder's share is still unspent. At the end of each
they also open a socket and watch a match. Each flood comes from a process and a loopback address of
its own. Times are the player's wall clock, so this needs an idle machine.
"""

from __future__ import annotations

import json
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from benchmarks.flooders import Flooder
from benchmarks.local_client import Client, percentile
from benchmarks.report import Line, within
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from tests.support.games.analysed_games import lattice_game, lose, scattered_game
from tests.support.games.simulated_players import HONEST
from tests.support.local.server import local_server, server_process

QUIET_SECONDS, FLOOD_SECONDS = 4, 10
_PAUSE_SECONDS = 0.04


class _Times(NamedTuple):
    moves: list[float]
    analyses: list[float]
    refusals: list[str]


def run() -> Iterator[Line]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    with tempfile.TemporaryDirectory() as scratch:
        with local_server(data=Path(scratch)) as setting_up:
            db, player, flooder = (
                setting_up.backend.db,
                Client(setting_up.url),
                Client(setting_up.url),
            )
            win = HONEST["mouse"].win(PRESETS[Difficulty.EXPERT], 0)
            won = _stored(db, player, win.start.play_all(win.moves, 0))
            match_id = player.call("POST", "/v1/matches", {"difficulty": "expert"})["id"]
            floods = _floods(db, flooder, match_id)
        for number, (name, *flood) in enumerate(floods, 2):
            with server_process("--data", scratch) as server:
                player = Client(server.url, player.token)
                _play(player, won, 0)  # The first requests import code.
                usual = _play(player, won, QUIET_SECONDS)
                with _flooding(server.url, f"127.0.0.{number}", *flood):
                    during = _play(player, won, FLOOD_SECONDS)
                    during.refusals.extend(_watch(server.url, match_id))
            yield from _lines(name, during, usual)


def _floods(db: Database, flooder: Client, match_id: str) -> list[tuple[Any, ...]]:
    hint = f"{_stored(db, flooder, lattice_game(100))}/hint"
    analysis = f"{_stored(db, flooder, lose(lattice_game(100)))}/analysis"
    replay = f"{_stored(db, flooder, scattered_game())}/replay"
    return [
        ("21 hints in a loop", Flooder.loop, 21, "POST", hint, flooder.token, '{"version":0}'),
        ("20 analyses, hanging up", Flooder.hang_up, 20, analysis),
        ("30 long replays in a loop", Flooder.loop, 30, "GET", replay, "", None),
        ("1,500 sockets, 100 watching", Flooder.stay_silent, 1500, match_id, 100),
        ("20 sockets that do not read", Flooder.stop_reading, 20),
    ]


def _stored(db: Database, owner: Client, game: Game) -> str:
    """Returns its path. A finished game is shared."""
    before = games.load(db, owner.call("POST", "/v1/games", {"seed": "practice"})["id"])
    assert before
    games.replace(db, before, before._replace(game=game, shared=game.finished))
    return f"/v1/games/{before.id}"


@contextmanager
def _flooding(url: str, address: str, flood: Callable[..., None], *given: Any) -> Iterator[None]:
    spawning = multiprocessing.get_context("spawn")
    flooder = Flooder(int(url.rpartition(":")[2]), address, spawning.Event())
    process = spawning.Process(target=flood, args=(flooder, *given), daemon=True)
    process.start()
    try:
        if not flooder.begun.wait(120):
            raise RuntimeError("the flood did not begin")
        yield
    finally:
        process.terminate()
        process.join()


def _play(player: Client, won: str, seconds: float) -> _Times:
    game = player.call("POST", "/v1/games", {"difficulty": "expert"})
    times, end = _Times([], [], []), time.monotonic() + seconds
    player.move_seconds = times.moves
    while time.monotonic() < end or len(times.analyses) + len(times.refusals) < 2:
        try:
            for _ in range(3):
                action = Action.UNFLAG if game["version"] % 2 else Action.FLAG
                game = player.move(game, [Move(action, 0, 0)])
                time.sleep(_PAUSE_SECONDS)
            began = time.perf_counter()
            player.call("GET", f"{won}/analysis")
            times.analyses.append(time.perf_counter() - began)
        except RuntimeError as refusal:
            times.refusals.append(str(refusal))
        time.sleep(_PAUSE_SECONDS)
    return times


def _watch(url: str, match_id: str) -> list[str]:
    """What was refused."""
    try:
        with connect(f"ws{url.removeprefix('http')}/v1/socket", proxy=None) as socket:
            socket.send(json.dumps({"type": "watch", "match_id": match_id}))
            return [] if json.loads(socket.recv(60))["status"] == 200 else ["a watcher's place"]
    except (OSError, WebSocketException):
        return ["a socket"]


def _lines(name: str, during: _Times, usual: _Times) -> Iterator[Line]:
    pairs = ("a move", during.moves, usual.moves), ("an analysis", during.analyses, usual.analyses)
    for what, ours, baseline in pairs:
        for percent, label in ((50, "median"), (95, "95th percentile")):
            if len(ours) > 1:
                both = percentile(ours, percent), percentile(baseline, percent)
                yield within(f"{name}: {what}, {label}", *both, at_most=3)
    refused = len(during.refusals)
    yield Line(f"{name}: refusals", str(refused), str(len(usual.refusals)), "", "0", not refused)
