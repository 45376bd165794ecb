import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from infra.web.bundle import bundle_for_local_server
from minesweeper.service.backend import system_clock
from minesweeper.service.hold_times import NO_HOLDS
from minesweeper_app import web_files
from tests.support.local.server import local_server
from tests.support.web.browser import chromium
from tests.support.web.deliberate import click_deliberately
from tests.support.web.network import Network
from tests.support.web.page import DESKTOP, Tab
from tests.support.web.world import SEED, World


# Not for the whole session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def bundled_client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    bundle_for_local_server(folder)
    return folder


@pytest.fixture
def unbundled():
    """Serve the modules as they are written. Each screen has a test that asks for this."""


@pytest.fixture(scope="package")
def in_background():
    """Calls a function that no test need wait for. If it fails, so does the run."""
    calls = []
    with ThreadPoolExecutor() as threads:
        yield lambda function: calls.append(threads.submit(function))
    for call in calls:
        call.result()


@pytest.fixture
def hold_under():
    return NO_HOLDS


@pytest.fixture
def world(request, hold_under, bundled_client, in_background, monkeypatch):
    """A server of the test's own. It starts in about 10 ms, but is far slower to stop."""
    bundles = bundled_client / "none" if "unbundled" in request.fixturenames else bundled_client
    monkeypatch.setattr(web_files, "BUNDLES", bundles)
    world = World()

    def clock():
        return system_clock() + world.skipped_ms

    running = ExitStack()
    server = local_server(clock=clock, new_seed=lambda: SEED, hold_under=hold_under)
    world.server = running.enter_context(server)
    running.enter_context(world.http)
    yield world
    in_background(running.close)


@pytest.fixture
def http(world):
    with httpx.Client(base_url=world.server.url, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def open_as(new_tab):
    def open_as(guest, route="#/moderation", device=DESKTOP):
        tab = new_tab(device, reduced_motion="reduce")
        session = json.dumps(json.dumps(guest.session | {"expiresAt": 0}))
        tab.page.add_init_script(f"localStorage['minesweeper.session'] ??= {session}")
        return tab.open(route)

    return open_as


@pytest.fixture
def network(world):
    with Network(world.server.port) as network:
        yield network


@pytest.fixture
def expected_failures():
    """Chromium logs each failed request as an error. A test that causes one names it here."""
    return []


@pytest.fixture
def new_tab(request, browser, world, expected_failures, monkeypatch):
    """Opens a tab on a new device, or `beside` another. Any console error fails the test."""
    behind_network = "network" in request.fixturenames
    url = request.getfixturevalue("network").url if behind_network else world.server.url
    errors, probed = [], set()
    click_deliberately(monkeypatch)

    def note(message):
        failed_request = message.text.startswith(("Failed to load resource", "Access to fetch"))
        expected = failed_request and any(cause in message.text for cause in expected_failures)
        if message.type in ("error", "warning") and not expected:
            errors.append((message.text, message.location["url"]))

    def note_probe(request):
        if request.method == "HEAD":
            probed.add(request.url)

    with ExitStack() as devices:

        def new_tab(device=DESKTOP, *, beside=None, **options):
            if beside:
                context = beside.page.context
            else:
                context = browser.new_context(**device, locale="en-US", **options)
                devices.enter_context(context)
            page = context.new_page()
            page.on("console", note)
            page.on("request", note_probe)
            page.on("pageerror", lambda error: errors.append((error.stack, "")))
            return Tab(page, url)

        yield new_tab
    # The client probes after a failure. If the network is back by then, no route takes its HEAD.
    assert [(text, at) for text, at in errors if not (at in probed and "of 404" in text)] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
