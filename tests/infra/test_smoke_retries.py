import httpx
import pytest

from tests.support.api.client import Retrying

PROBLEM = {"content-type": "application/problem+json"}


@pytest.mark.parametrize(
    ("status", "headers", "retried"),
    [
        (500, {}, True),
        (502, {}, True),
        (504, {}, True),
        (503, PROBLEM, True),
        (429, {}, True),
        (500, PROBLEM, False),
        (404, {}, False),
    ],
)
def test_the_smoke_test_retries_the_gateways_5xx_but_not_our_own_bug(
    monkeypatch, status, headers, retried
):
    replies = [httpx.Response(200), httpx.Response(status, headers=headers | {"retry-after": "0"})]
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lambda *_: replies.pop())
    reply = Retrying().handle_request(httpx.Request("GET", "http://127.0.0.1/v1/config"))
    assert reply.status_code == (200 if retried else status)
