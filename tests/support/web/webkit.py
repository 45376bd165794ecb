"""WebKit, the engine of every iPhone's browser, through Debian's WebDriver for its GTK port."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx

from tests.support.local.server import eventually

PACKAGES = ("webkit2gtk-driver", "xvfb", "xauth")
DISPLAY = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1024x768x24")


def find() -> Path | None:
    """The browser, if it is there with its driver and a virtual display."""
    if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run", "xauth"))):
        return None
    return next(Path("/usr").glob("lib*/*/webkit2gtk-4.*/MiniBrowser"), None)


class WebKit:
    def __init__(self, http: httpx.Client) -> None:
        self.http = http
        self.session = "/session"

    def command(self, path: str, **body: object) -> Any:
        reply = self.http.post(self.session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def evaluate(self, expression: str) -> Any:
        return self.command("/execute/sync", script=f"return {expression}", args=[])

    def until(self, expression: str) -> Any:
        return eventually(lambda: self.evaluate(expression), seconds=60, every=0.1)

    def click(self, selector: str) -> None:
        (element,) = self.until(f"document.querySelector({selector!r})").values()
        # A button that has just appeared takes no clicks for a moment.
        click = f"{self.session}/element/{element}/click"
        eventually(lambda: self.http.post(click, json={}).is_success, seconds=60, every=0.1)


@contextmanager
def webkit(browser: Path) -> Iterator[WebKit]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*DISPLAY, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
    ):
        # A bare environment has no proxy, and no desktop session to talk to.
        env = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "NO_AT_BRIDGE": "1"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        driver = subprocess.Popen(command, env=env, start_new_session=True)

        def listening() -> bool:
            assert driver.poll() is None, "WebKitWebDriver has ended"
            with suppress(httpx.TransportError):
                return http.get("/status").is_success
            return False

        try:
            eventually(listening)
            page = WebKit(http)
            options = {"binary": str(browser), "args": ["--automation"]}
            capabilities = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
            page.session += "/" + page.command("", capabilities=capabilities)["sessionId"]
            yield page
        finally:
            # The display, the driver and the browser are all in the group that we started.
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGTERM)
            driver.wait()
