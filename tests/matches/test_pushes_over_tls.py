"""The sender that runs on AWS, against a gateway that speaks TLS."""

import json
import threading
from dataclasses import replace

import pytest

from minesweeper.storage.matches.sockets import PUSHING, GatewaySockets
from minesweeper_app.local.clients import endpoint_clients
from tests.support.api.logs import captured_logs
from tests.support.api.matches import act, create
from tests.support.api.push_gateway import push_gateway
from tests.support.api.sockets import SiteSocket

# A loaded machine must not turn into a lost push.
PATIENT = PUSHING._replace(connect=60, read=60, budget=60, first_backoff=0.001)
WATCHERS = [f"watcher{number}" for number in range(100)]


@pytest.fixture
def gateway(tmp_path, monkeypatch):
    with push_gateway(tmp_path) as server:
        monkeypatch.setenv("AWS_CA_BUNDLE", str(server.bundle))
        yield server


def sender(gateway, policy=PATIENT):
    return GatewaySockets(endpoint_clients(gateway.url), policy)


def reply_once_open(gateway, connections):
    together = threading.Barrier(connections)

    def wait(_):
        together.wait(60)
        return 200

    gateway.status_for = wait


def test_a_first_push_reaches_all_of_100_watchers(gateway):
    reply_once_open(gateway, connections=50)
    sockets = sender(gateway)
    assert sockets.send(WATCHERS, "é") == []
    assert gateway.received == dict.fromkeys(WATCHERS, "é".encode())
    assert not sockets.take_lost()


def test_later_connections_do_not_read_the_bundle_again(gateway):
    sockets = sender(gateway)
    sockets.send(["first"], "1")
    gateway.bundle.write_text("no longer a bundle")
    reply_once_open(gateway, connections=3)
    sockets.send(WATCHERS[:3], "2")
    assert (len(gateway.received), sockets.take_lost()) == (4, {})


@pytest.mark.parametrize("fault", ["unknown authority", "another address"])
def test_a_wrong_certificate_gets_no_push(tmp_path, monkeypatch, fault):
    with push_gateway(
        tmp_path, "127.0.0.2" if fault == "another address" else "127.0.0.1"
    ) as server:
        if fault == "another address":
            monkeypatch.setenv("AWS_CA_BUNDLE", str(server.bundle))
        sockets = sender(server)
        assert sockets.send(WATCHERS[:2], "1") == []
    [(cause, count)] = sockets.take_lost().items()
    assert ("SSLError" in cause, count, server.posts) == (True, 2, {})


def test_a_429_is_retried_and_only_what_an_open_socket_missed_is_lost(gateway):
    statuses = {"busy": [429, 429, 200], "full": [429] * 9, "closed": [410], "refused": [403]}
    gateway.status_for = lambda name: statuses[name].pop(0)
    sockets = sender(gateway)
    assert sockets.send(list(statuses), "1") == ["closed"]
    assert gateway.received == {"busy": b"1"}
    assert gateway.posts == {"busy": 3, "full": PUSHING.attempts, "closed": 1, "refused": 1}
    assert sockets.take_lost().total() == 2
    assert not sockets.take_lost()


def test_a_hung_socket_is_tried_once_and_keeps_no_other_from_its_push(gateway):
    release = threading.Event()

    def hang(name):
        if name == "hung":
            release.wait(60)
        return 200

    gateway.status_for = hang
    sockets = sender(gateway, PUSHING)
    try:
        # On a busy machine the other may time out too.
        for rounds in range(1, 30):
            sockets.send(["hung", "open"], "1")
            assert sockets.take_lost().total() >= 1
            assert gateway.posts["hung"] <= rounds
            if "open" in gateway.received:
                break
        assert gateway.received == {"open": b"1"}
    finally:
        release.set()


def test_the_worker_counts_and_explains_lost_pushes(site, ada, bob, gateway, monkeypatch):
    match = create(ada, seats=3)
    for _ in range(3):
        SiteSocket(site).watch(match)
    site.settle()
    site.backend = replace(site.backend, sockets=sender(gateway))

    def lines_after(action, status):
        gateway.status_for = lambda _: status
        act(bob, match, action)
        with captured_logs(monkeypatch) as logs:
            site.settle()
        return [json.loads(line) for line in logs.getvalue().splitlines() if "PushesLost" in line]

    [line] = lines_after("join", 403)
    assert (line["PushesLost"], line["causes"]) == ([3], {"ForbiddenException": 3})
    assert lines_after("leave", 200) == []
    assert len(gateway.received) == 3
