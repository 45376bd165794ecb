"""moto as an outside endpoint on loopback, in a process of its own."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.local.server import eventually

# moto_server closes each connection after one reply. uvicorn, like other emulators, does not.
_UNDER_UVICORN = """
import uvicorn
from moto.server import DomainDispatcherApplication, create_backend_app
app = DomainDispatcherApplication(create_backend_app)
uvicorn.run(app, host="127.0.0.1", port=0, interface="wsgi", access_log=False)
"""


@contextmanager
def moto_process(*, keep_alive: bool = False) -> Iterator[str]:
    """Yields its URL."""
    plain = ["-m", "moto.server", "-H", "127.0.0.1", "-p", "0"]
    command = [sys.executable, *(["-c", _UNDER_UVICORN] if keep_alive else plain)]
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        with (
            log.open("w") as output,
            subprocess.Popen(command, stdout=output, stderr=output) as process,
        ):
            try:
                found = eventually(lambda: re.search(r"(http://127.0.0.1:\d+)\s", log.read_text()))
                yield found[1]
            finally:
                process.kill()
