"""A new instance's first push to 100 watchers over loopback TLS, beside release 1.1's sender."""

from __future__ import annotations

import multiprocessing
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from botocore.config import Config

from benchmarks.report import Line, within
from minesweeper.storage.matches import sockets
from minesweeper_app.local.clients import endpoint_clients
from tests.support.api.push_gateway import push_gateway

WATCHERS = [f"watcher{number}" for number in range(100)]
ROUNDS = 5
REPLY_SECONDS = 0.02
RELEASE_1_1_SENDER = "ed374c1:shared/minesweeper/storage/matches/sockets.py"


def _released_sockets() -> ModuleType:
    """It needs a clone with history. What the module imports is today's."""
    source = subprocess.check_output(["git", "show", RELEASE_1_1_SENDER], cwd=Path(__file__).parent)
    module = ModuleType("sockets")
    exec(source, vars(module))
    return module


def _cpu_of_first_push(url: str, bundle: Path, released: bool) -> float:
    os.environ["AWS_CA_BUNDLE"] = str(bundle)
    # On AWS, reading the match has loaded botocore's own data by then.
    endpoint_clients(url)("dynamodb", Config())
    module = _released_sockets() if released else sockets
    sender = module.GatewaySockets(endpoint_clients(url))
    began = time.process_time()
    sender.send(WATCHERS, "x" * 2000)
    # Release 1.1 returns while posts are still running.
    sender._threads.shutdown()
    return time.process_time() - began


def _reply(_: str) -> int:
    time.sleep(REPLY_SECONDS)
    return 200


def run() -> Iterator[Line]:
    seconds: list[list[float]] = [[], []]
    reached: list[list[int]] = [[], []]
    spawning = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as folder, push_gateway(Path(folder)) as gateway:
        gateway.status_for = _reply
        for released in (False, True) * ROUNDS:
            gateway.received.clear()
            with ProcessPoolExecutor(1, spawning) as instance:
                pushed = instance.submit(_cpu_of_first_push, gateway.url, gateway.bundle, released)
                seconds[released].append(pushed.result())
            reached[released].append(len(gateway.received))
    ours, theirs = map(min, reached)
    what = f"watchers that a first push reaches, in the worst of {ROUNDS} rounds"
    yield Line(what, str(ours), str(theirs), "", "all 100", ours == len(WATCHERS))
    yield within("its CPU", *map(statistics.median, seconds), at_most=0.33)
