import base64
import http.client
import json
import logging
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from aws_lambda_powertools.utilities.parser.models import APIGatewayProxyEventV2Model

from minesweeper.api.reference import asyncapi, openapi
from minesweeper.api.route import MAX_BODY_BYTES
from minesweeper.api.routes import ROUTES
from minesweeper_app import web_files
from minesweeper_app.local import functions
from minesweeper_app.web_headers import content_security_policy
from tests.support.local.guest import Guest
from tests.support.local.server import local_server

NOT_FOUND = (404, {"message": "Not Found"})
FILES = {
    "index.html": "text/html",
    "app.js": "text/javascript",
    "app.css": "text/css",
    "icon.svg": "image/svg+xml",
    "app.webmanifest": "application/manifest+json",
}


@pytest.fixture(scope="module")
def server():
    with local_server() as server:
        yield server


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    """A server whose functions reply with their event, on a web folder with a secret beside it."""

    def invoke(event, backend):
        if "crash" in event["headers"]:
            raise RuntimeError("a secret")
        return {"statusCode": 200, "body": json.dumps(event)}

    web = tmp_path_factory.mktemp("site") / "web"
    (web / "folder").mkdir(parents=True)
    for name in FILES:
        (web / name).write_text(name)
    (web.parent / "secret").write_text("a secret")
    (web.parent / "web-secret").write_text("a secret")
    (web / "link").symlink_to(web.parent / "secret")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(functions, "load", lambda name: invoke)
        patch.setattr(web_files, "SOURCE", web)
        with local_server() as server, httpx.Client(base_url=server.url, trust_env=False) as client:
            patch.undo()
            client.web = web
            yield client


def get_verbatim(client, path):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port)
    connection.request("GET", path)
    reply = connection.getresponse()
    return reply.status, json.loads(reply.read())


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_each_route_gets_an_event_that_powertools_accepts_as_the_gateways(echo, route):
    event = echo.request(route.method, route.path.format(id="g", difficulty="expert")).json()
    assert APIGatewayProxyEventV2Model.model_validate(event).routeKey == route.key
    assert "authorizer" not in event["requestContext"]
    assert not {"body", "queryStringParameters", "cookies"} & event.keys()


def test_an_event_joins_repeats_decodes_parameters_and_names_the_true_caller(echo):
    headers = [("X-Twice", "a"), ("X-Twice", "b"), ("X-Forwarded-For", "192.0.2.1")]
    event = echo.get("/v1/games/a%2Fb%20%C3%A9?n=1&n=2&blank=&s=%C3%A9", headers=headers).json()
    assert event["pathParameters"] == {"id": "a/b é"}
    assert event["queryStringParameters"] == {"n": "1,2", "blank": "", "s": "é"}
    assert event["headers"]["x-twice"] == "a,b"
    assert event["requestContext"]["http"]["sourceIp"] == "127.0.0.1"


@pytest.mark.parametrize(
    ("content_type", "body", "encoded"),
    [
        ("application/json; charset=utf-8", "é".encode(), False),
        ("application/json", b"\xff", True),
        ("application/x-www-form-urlencoded", b"{}", True),
        (None, b"{}", True),
    ],
)
def test_a_body_comes_in_base64_unless_it_is_text(echo, content_type, body, encoded):
    headers = {"Content-Type": content_type} if content_type else {}
    event = echo.post("/v1/games", content=body, headers=headers).json()
    assert event["isBase64Encoded"] is encoded
    assert (base64.b64decode(event["body"]) if encoded else event["body"].encode()) == body


def test_no_more_of_a_huge_body_is_kept_than_it_takes_to_refuse_it(echo):
    event = echo.post("/v1/games", content=(b"x" * 100_000 for _ in range(50))).json()
    assert len(base64.b64decode(event["body"])) == MAX_BODY_BYTES + 1


def test_a_huge_body_is_refused_before_it_has_all_been_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", "/v1/players", b" " * 70_000, {"Content-Length": str(10**12)})
    assert json.loads(connection.getresponse().read())["code"] == "too_large"
    connection.close()


def test_a_caller_who_never_ends_a_request_does_not_keep_the_server_from_stopping(caplog):
    with local_server() as server:
        stalled = socket.create_connection(("127.0.0.1", server.port))
        head = "POST /v1/players HTTP/1.1", "Host: x", "Content-Length: 9", "Expect: 100-continue"
        stalled.sendall("\r\n".join([*head, "", ""]).encode())
        assert stalled.recv(100).startswith(b"HTTP/1.1 100")
    with stalled:
        assert stalled.recv(100).startswith(b"HTTP/1.1 503")
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize(
    "key", ["GET /v1/nothing", "PUT /v1/games", "GET /v1/games/", "POST /", "OPTIONS /v1/games"]
)
def test_an_unknown_route_gets_the_gateways_own_reply(echo, key):
    reply = echo.request(*key.split())
    assert (reply.status_code, reply.json()) == NOT_FOUND


def test_a_function_that_crashes_gets_the_gateways_own_reply(echo, caplog):
    reply = echo.get("/v1/me", headers={"crash": "yes"})
    assert (reply.status_code, reply.json()) == (500, {"message": "Internal Server Error"})
    assert "RuntimeError" in caplog.text
    assert "a secret" not in caplog.text


def test_a_page_of_any_origin_may_call_the_api(echo):
    origin = {"Origin": "http://localhost:5173"}
    asked = echo.options("/v1/me", headers=origin | {"Access-Control-Request-Method": "PATCH"})
    assert (asked.status_code, asked.headers["access-control-allow-origin"]) == (204, "*")
    assert "PATCH" in asked.headers["access-control-allow-methods"]
    assert "idempotency-key" in asked.headers["access-control-allow-headers"]
    for path in ("/v1/me", "/v1/nothing"):
        headers = echo.get(path, headers=origin).headers
        assert headers["access-control-allow-origin"] == "*"
        assert headers["access-control-expose-headers"] == "location,retry-after"


@pytest.mark.parametrize(("name", "media_type"), FILES.items())
def test_a_file_comes_with_its_type_and_the_security_headers(echo, name, media_type):
    reply = echo.get("/" + name.removeprefix("index.html"))
    assert (reply.text, reply.headers["content-type"].split(";")[0]) == (name, media_type)
    assert reply.headers["content-security-policy"] == content_security_policy()
    assert reply.headers["x-content-type-options"] == "nosniff"
    assert echo.get(reply.url, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


def test_no_file_outside_the_web_folder_is_served(echo):
    secret = echo.web.parent / "secret"
    for path in [
        *("/../secret", "/%2e%2e/secret", "/..%2fsecret", "/..%5csecret", "/folder/../../secret"),
        *("/../web-secret", "/link", "/folder", "/folder/", "/app.js/x", "/app.js%00", "/%ff"),
        *(f"/{secret}", f"/%2f{secret}", str(secret), "/" + "n" * 5000),
    ]:
        assert get_verbatim(echo, path) == NOT_FOUND, path


def test_it_tells_the_web_client_to_call_its_own_origin_and_describes_its_api(echo):
    assert echo.get("/config.json").json() == {"api_url": ""}
    assert echo.get("/openapi.json").json() == openapi.document()
    assert echo.get("/asyncapi.json").json() == asyncapi.document()


def test_the_policy_lets_a_page_call_only_the_origins_given():
    assert "connect-src 'self';" in content_security_policy()
    assert "connect-src 'self' https://a https://b;" in content_security_policy(
        ["https://a", "https://b"]
    )


def test_nobody_can_sign_in_without_an_identity_provider(server):
    assert Guest(server.url).send("POST", "/v1/accounts").status_code == 401


def test_of_16_racing_moves_one_wins_and_16_copies_all_pass(server):
    guest = Guest(server.url)
    game = guest.start(difficulty="expert")

    def flag(version, col):
        path = f"/v1/games/{game['id']}/flag"
        return guest.send("POST", path, version=version, row=version, col=col).status_code

    with ThreadPoolExecutor(16) as pool:
        assert sorted(pool.map(flag, [0] * 16, range(16))) == [200] + [409] * 15
        assert list(pool.map(flag, [1] * 16, [0] * 16)) == [200] * 16
    assert [guest.resume(game)[field] for field in ("version", "flags", "moves_count")] == [2, 2, 2]


def test_the_log_names_the_route_and_nothing_that_the_caller_wrote(echo, caplog):
    with caplog.at_level(logging.INFO, "minesweeper_app"):
        echo.post("/v1/games/hush/flag?hush", content="hush", headers={"Authorization": "hush"})
        echo.get("/hush?hush")
    assert "POST /v1/games/{id}/flag" in caplog.text
    assert "hush" not in caplog.text
