"""`minesweeper serve`: the whole platform on this machine."""

import contextlib
import io
import ipaddress
import logging
import os
import signal
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from minesweeper.service.hold_times import HoldTimes
from minesweeper_app.commands.hold_under import hold_times
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.gateway.listener import Listener, listen, url_of


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text.strip(), strict=False))
    except ValueError:
        raise typer.BadParameter("give an address such as 127.0.0.1, or 10.0.0.0/8") from None


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to keep games.", show_default="your data folder"),
    ] = None,
    endpoint_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Keep games on an AWS emulator, such as moto_server."),
    ] = None,
    hold_under: Annotated[
        str | None,
        typer.Option(
            metavar="TIMES",
            help="Faster wins wait for a moderator: seconds for the three difficulties, or off.",
            show_default="2,12,45",
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            parser=_network,
            help="A proxy's address or network, whose X-Forwarded-For is believed. Repeatable.",
        ),
    ] = None,
) -> None:
    """Run the API and the web client on this machine, with no AWS account."""
    times = hold_times(hold_under)
    _set_up_console()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if data is not None and endpoint_url is not None:
            raise LocalError("give --data or --endpoint-url, not both: each says where games go")
        with contextlib.suppress(KeyboardInterrupt), listen(host, port) as listener:
            _run(listener, data, endpoint_url, times, trusted_proxy or [])
    except LocalError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


def _run(
    listener: Listener,
    data: Path | None,
    endpoint_url: str | None,
    hold_under: HoldTimes,
    proxies: list[str],
) -> None:
    # These take a second to import, which other commands and a busy port should not wait for.
    from minesweeper_app.local.backends import Overrides, on_endpoint, on_folder
    from minesweeper_app.local.folder import DataFolder
    from minesweeper_app.local.gateway.server import serving

    # A move gives up the GIL at each socket and disk call. By default a busy worker would
    # then keep it for 5 ms every time.
    sys.setswitchinterval(0.0002)
    url = url_of(listener)
    given = Overrides(hold_under=hold_under)
    storage = on_folder(data, given) if endpoint_url is None else on_endpoint(endpoint_url, given)
    with storage as backend, serving(listener, backend, proxies) as thread:
        typer.echo(
            f"Minesweeper is running at {url}\n"
            f"  API   {url}/docs\n"
            f"  Data  {endpoint_url or DataFolder(data).path}\n"
            "Press Ctrl+C to stop."
        )
        while thread.is_alive():
            # Not `join`: once interrupted, it takes the thread for ended, and no longer waits.
            time.sleep(1)
        raise LocalError("the HTTP server stopped unexpectedly")


def _set_up_console() -> None:
    """A short line for each request, in place of the functions' JSON and metrics."""
    os.environ.setdefault("POWERTOOLS_SERVICE_NAME", "minesweeper")
    os.environ.setdefault("POWERTOOLS_LOG_LEVEL", "WARNING")
    os.environ.setdefault("POWERTOOLS_METRICS_DISABLED", "true")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The data folder's name may have letters that the console lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    console = logging.StreamHandler(sys.stderr)
    console.setFormatter(logging.Formatter("%(asctime)s  %(message)s", "%H:%M:%S"))
    for name, level in (("minesweeper_app", logging.INFO), ("uvicorn", logging.ERROR)):
        logging.getLogger(name).addHandler(console)
        logging.getLogger(name).setLevel(level)
