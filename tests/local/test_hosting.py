"""What a host needs: a trusted proxy, a health route and the API's docs."""

import sys

import httpx
import pytest
from typer.testing import CliRunner

from minesweeper.api.routes import ROUTES
from minesweeper_app.cli import app
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.local.server import local_server, server_process
from tests.support.web.browser import chromium

ONE_GUEST_EACH = (
    sys.executable,
    "-c",
    "from minesweeper.service.players import sessions; from minesweeper_app import cli\n"
    "sessions.GUESTS_PER_ADDRESS = sessions.GUESTS_PER_ADDRESS._replace(uses=1); cli.main()",
)


def test_behind_a_trusted_proxy_each_visitor_has_a_guest_limit_of_their_own():
    flags = "--trusted-proxy", "127.0.0.1", "--trusted-proxy", "10.0.0.1/8"
    with (
        server_process(*flags, command=ONE_GUEST_EACH) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as proxy,
    ):

        def new_guest(forwarded):
            return proxy.post("/v1/players", headers={"X-Forwarded-For": forwarded}).status_code

        assert [new_guest("192.0.2.1") for _ in range(2)] == [201, 429]
        assert new_guest("192.0.2.2") == 201
        # What the visitor wrote comes before what the proxies added.
        assert new_guest("192.0.2.3, 192.0.2.1") == 429
        assert new_guest("192.0.2.1, 10.1.2.3") == 429


@pytest.mark.parametrize("value", ["nginx", "*", "127.0.0.1:80", ""])
def test_a_proxy_that_is_not_an_address_is_refused_with_an_example(value, tmp_path):
    flags = ["--trusted-proxy", value, "--port", "0", "--data", str(tmp_path)]
    result = CliRunner().invoke(app, ["serve", *flags])
    assert (result.exit_code, "such as 127.0.0.1" in result.stderr) == (2, True)


def test_the_health_route_says_whether_storage_answers():
    aws = EmbeddedAws()
    with (
        local_server(aws=aws) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as monitor,
    ):
        reply = monitor.get("/health")
        assert (reply.status_code, reply.json()) == (200, {"status": "ok"})
        assert reply.headers["cache-control"] == "no-store"
        assert monitor.head("/health").status_code == 200
        aws.store.close()
        reply = monitor.get("/health")
        assert (reply.status_code, reply.json()) == (503, {"status": "unavailable"})


def test_the_docs_list_every_route_and_call_one_with_nothing_from_other_sites():
    with local_server() as server, chromium() as browser:
        page, elsewhere, errors = browser.new_page(), [], []
        page.set_default_timeout(120_000)

        def refuse(route):
            elsewhere.append(route.request.url)
            route.abort()

        page.route(lambda url: not url.startswith(f"{server.url}/"), refuse)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(f"{server.url}/docs")
        config = page.locator(".opblock", has=page.locator('[data-path="/v1/config"]'))
        config.locator(".opblock-summary-control").click()
        assert page.locator(".opblock").count() == len(ROUTES)
        config.get_by_role("button", name="Try it out").click()
        config.get_by_role("button", name="Execute").click()
        status = config.locator(".live-responses-table tbody .response-col_status")
        assert status.inner_text() == "200"
        assert (elsewhere, errors) == ([], [])
        assert page.request.get(f"{server.url}/docs/LICENSE").status == 404
