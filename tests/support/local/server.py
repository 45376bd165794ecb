"""A real local server on a free port: in a thread of this process, or as `minesweeper serve`."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from minesweeper.service.backend import Backend, secret_seed, system_clock
from minesweeper.service.hold_times import NO_HOLDS, HoldTimes
from minesweeper_app.local.backends import Overrides, on_embedded, on_endpoint, on_folder
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.gateway.listener import listen, url_of
from minesweeper_app.local.gateway.server import serving

T = TypeVar("T")

MINESWEEPER = (sys.executable, "-m", "minesweeper_app")


class Server(NamedTuple):
    url: str
    backend: Backend
    port: int


@contextmanager
def local_server(
    *,
    clock: Callable[[], int] = system_clock,
    new_seed: Callable[[], str] = secret_seed,
    aws: EmbeddedAws | None = None,
    data: Path | None = None,
    endpoint_url: str | None = None,
    port: int = 0,
    hold_under: HoldTimes = NO_HOLDS,
    trusted_proxies: Sequence[str] = (),
) -> Iterator[Server]:
    """Keeps its data in the folder `data`, at `endpoint_url`, or else in memory (in `aws`)."""
    overrides = Overrides(clock, new_seed, hold_under)
    if data:
        storage = on_folder(data, overrides)
    elif endpoint_url:
        storage = on_endpoint(endpoint_url, overrides)
    else:
        storage = on_embedded(aws or EmbeddedAws(), overrides)
    with (
        listen("127.0.0.1", port) as listener,
        storage as backend,
        serving(listener, backend, trusted_proxies),
    ):
        yield Server(url_of(listener), backend, listener.getsockname()[1])


class ServerProcess(NamedTuple):
    url: str
    process: subprocess.Popen[bytes]
    log: Path

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8")


@contextmanager
def server_process(
    *flags: str | Path,
    command: Sequence[str | Path] = MINESWEEPER,
    default_folder: bool = False,
    **popen: Any,
) -> Iterator[ServerProcess]:
    """Without --data or --endpoint-url among the flags, it gets a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        if not default_folder and not {"--data", "--endpoint-url"} & set(flags):
            flags = (*flags, "--data", Path(scratch, "data"))
        with log.open("wb") as output:
            arguments = [*command, "serve", "--port", "0", *flags]
            process = subprocess.Popen(arguments, stdout=output, stderr=output, **popen)

        def announced() -> re.Match[str] | None:
            ended, text = process.poll() is not None, log.read_text(encoding="utf-8")
            assert not ended, text
            return re.search(r"running at (\S+)\n", text)

        try:
            yield ServerProcess(eventually(announced)[1], process, log)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


def eventually(condition: Callable[[], T | None], seconds: float = 120, every: float = 0.03) -> T:
    """The first true value that `condition` returns."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"still not so after {seconds} s"
        time.sleep(every)
    return value
