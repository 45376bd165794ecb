"""What a real socket carries, against the AsyncAPI document."""

import json

import httpx
import pytest
from jsonschema_rs import Draft7Validator

from minesweeper.api.reference.asyncapi import document
from minesweeper.api.routes import SOCKET_ROUTES
from minesweeper.service.backend import system_clock
from tests.support.api.client import Guest, as_json, expect
from tests.support.api.matches import SEED, quick, safe_moves
from tests.support.api.sockets import RealSocket
from tests.support.local.server import local_server

DOCUMENT = document()
MESSAGES = DOCUMENT["channels"]["socket"]["messages"]
REQUESTS = {name: it for name, it in DOCUMENT["operations"].items() if it["action"] == "receive"}


def fits(name, message):
    schema = {"allOf": [MESSAGES[name]["payload"]], "components": DOCUMENT["components"]}
    return Draft7Validator(schema).is_valid(message)


def only_fit(message, references):
    """The name of the one listed message that this is."""
    names = [it["$ref"].rpartition("/")[2] for it in references]
    found = [name for name in names if fits(name, message)]
    assert len(found) == 1, (found, message)
    return found[0]


class CheckedSocket(RealSocket):
    """`seen` has the document's name for each message that has passed."""

    def __init__(self, url):
        super().__init__(url)
        self.seen = set()

    def exchange(self, text):
        request, reply = json.loads(text), super().exchange(text)
        operation = REQUESTS[request["type"]]
        self.seen.add(only_fit(request, operation["messages"]))
        self.seen.add(only_fit(reply, operation["reply"]["messages"]))
        assert reply["status"] == 200 or f"`{reply['body']['code']}`" in operation["description"]
        return reply

    def _heard(self, text):
        if (reply := super()._heard(text)) is None:
            pushes = DOCUMENT["operations"]["push_match"]["messages"]
            self.seen.add(only_fit(json.loads(text), pushes))
        return reply


def test_every_message_of_a_game_and_a_duel_is_as_documented():
    now = [system_clock()]
    with (
        local_server(clock=lambda: now[0], new_seed=lambda: SEED) as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
        CheckedSocket(expect(http.get("/v1/config"))["socket_url"]) as socket,
    ):
        ada, bob = Guest(http), Guest(http)
        socket.expect("ping")
        game = {"game_id": ada.start(layout=["*..*", "...."])["id"]}
        socket.expect("resume", ada, **game)
        socket.expect("resume", bob, **game, status=404)
        socket.expect("flag", ada, **game, body={"version": 0, "row": 0, "col": 3})
        socket.expect("reveal", ada, **game, body={"version": 1, "row": 1, "col": 1})
        socket.expect("reveal", ada, **game, body={"version": 0, "row": 1, "col": 2}, status=409)
        onto_a_mine = {"version": 2, "moves": [as_json(("reveal", 0, 0))]}
        assert socket.expect("moves", ada, **game, body=onto_a_mine)["result"]

        match = quick(ada)
        socket.watch(match)
        assert socket.watch(match, ada)["me"]
        socket.pushed(quick(bob)["revision"])
        batch = {"version": 0, "moves": [as_json(move) for move in safe_moves(match)]}
        socket.expect("match_moves", ada, match_id=match["id"], body=batch, status=409)
        now[0] += 9000
        won = socket.expect("match_moves", ada, match_id=match["id"], body=batch)
        assert socket.pushed(won["revision"])["result"]
    # Only AWS sends the gateway's own.
    assert socket.seen == MESSAGES.keys() - {"gateway_message"}


def test_each_type_of_message_names_its_route():
    routes = {kind: route.key for kind, route in SOCKET_ROUTES.items() if kind[0] != "$"}
    assert {kind: operation["x-route"] for kind, operation in REQUESTS.items()} == routes


@pytest.mark.parametrize("kind", REQUESTS)
def test_each_request_has_an_example_that_fits(kind):
    [example] = MESSAGES[kind]["examples"]
    assert fits(kind, example["payload"])


@pytest.mark.parametrize(
    "change", [{"type": "flag"}, {"token": 1}, {"id": "x" * 129}, {"gameId": "a"}, {"body": {}}]
)
def test_a_request_that_the_server_refuses_does_not_fit(change):
    assert not fits("reveal", MESSAGES["reveal"]["examples"][0]["payload"] | change)
