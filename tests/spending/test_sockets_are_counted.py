import json

import pytest

from minesweeper_app.local.gateway.websocket import route_key
from tests.support.api.logs import captured_logs
from tests.support.api.sockets import SiteSocket


def test_a_socket_may_connect_and_a_message_cannot_pass_for_that(site):
    socket = SiteSocket(site)
    assert route_key({"requestContext": {"eventType": "CONNECT"}}) == "$connect"
    assert socket.exchange(None, "CONNECT")["status"] == 200
    assert socket.ask("$connect")["status"] == 422
    socket.close()


@pytest.mark.parametrize(("size", "extra"), [(32 * 1024, []), (32 * 1024 + 2, [1]), (131_072, [3])])
def test_a_message_that_is_billed_as_several_is_counted_so(site, monkeypatch, size, extra):
    socket = SiteSocket(site)
    with captured_logs(monkeypatch) as log:
        socket.exchange("é" * (size // 2))
    socket.close()
    lines = map(json.loads, log.getvalue().splitlines())
    assert [units for line in lines for units in line.get("ExtraMessageUnits", ())] == extra
