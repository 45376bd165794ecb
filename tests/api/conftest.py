"""These tests use only the public API. Set MINESWEEPER_URL to run them on your own deployment.

Each test erases the guests that it made, and with them their games and scores.
"""

import os
from functools import partial

import httpx
import pytest

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from tests.support.api.client import Guest, Retrying
from tests.support.local import server as local


@pytest.fixture(scope="session")
def url():
    if given := os.environ.get("MINESWEEPER_URL"):
        yield given.rstrip("/")
    else:
        with local.local_server(hold_under=DEFAULT_HOLD_UNDER) as server:
            yield server.url


@pytest.fixture(scope="session")
def http(url):
    # AWS answers within 30 s, but an emulator on a busy machine starts 16 functions at once.
    with httpx.Client(base_url=url, transport=Retrying(), timeout=240) as client:
        yield client


@pytest.fixture
def new_guest(http):
    made = []

    def new_guest(name="Smoke test"):
        made.append(Guest(http, name))
        return made[-1]

    yield new_guest
    for guest in made:
        guest.delete("/v1/me")


@pytest.fixture
def guest(new_guest):
    return new_guest()


@pytest.fixture
def eventually():
    """Waits for what follows through an index or a stream."""
    # Slowly, as the server may be someone's deployment.
    return partial(local.eventually, every=0.3)
