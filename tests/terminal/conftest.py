import asyncio

import httpx
import pytest

from minesweeper_app.terminal.online.connection import Connection
from minesweeper_app.terminal.online.games import OnlineClient
from minesweeper_app.terminal.online.token_store import TokenStore
from minesweeper_app.terminal.session import SoloSession
from tests.support.local.server import local_server


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Network(httpx.AsyncHTTPTransport):
    """The way to the local server. Each of `faults` meets one request; None lets it pass."""

    def __init__(self):
        super().__init__(verify=False)
        self.faults = []
        self.requests = []
        self.waits = []
        self.open = asyncio.Event()
        self.open.set()

    async def handle_async_request(self, request):
        self.requests.append(request)
        await self.open.wait()
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, httpx.Response):
            return fault
        if isinstance(fault, httpx.ConnectError):
            raise fault
        # A loaded machine must not add faults of its own.
        request.extensions["timeout"] = {}
        reply = await super().handle_async_request(request)
        if fault:
            await reply.aclose()
            raise fault
        return reply

    async def sleep(self, seconds):
        self.waits.append(seconds)


class World:
    """A server and its players, on one clock that the test moves."""

    def __init__(self, folder):
        self.folder = folder
        self.now = 1_800_000_000_000
        self.seed = "seed"
        self.url = self.backend = None

    def session(self, wanted=None, name=None, home="home", resend_after_s=600):
        network = Network()
        connection = Connection(
            self.url, network, lambda seconds: network.sleep(seconds), resend_after_s
        )
        client = OnlineClient(connection, TokenStore(self.url, self.folder / home), name)
        return SoloSession(client, wanted, lambda: self.now / 1000), network


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    with local_server(clock=lambda: world.now, new_seed=lambda: world.seed) as server:
        world.url, world.backend = server.url, server.backend
        yield world
