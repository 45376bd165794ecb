"""Sockets for tests: straight to a Site's handlers, or over the network."""

import itertools
import json
from contextlib import ExitStack
from dataclasses import replace

from websockets.sync.client import connect

from minesweeper.api.routes import SOCKET_ROUTES
from minesweeper_app.local.functions import load
from minesweeper_app.local.gateway.open_sockets import OPEN_SOCKETS
from minesweeper_app.local.gateway.websocket import route_key
from tests.support.api.site import _check

_ids = itertools.count()


class Socket:
    """`pushes` holds each Match that it was sent."""

    def ask(self, kind, guest=None, **fields):
        token = {"token": guest.session["access_token"]} if guest else {}
        message = {"type": kind, "id": next(_ids), **token, **fields}
        reply = self.exchange(json.dumps(message))
        assert (reply["type"], reply["id"]) == ("reply", message["id"]), reply
        return reply

    def expect(self, kind, guest=None, *, status=200, **fields):
        reply = self.ask(kind, guest, **fields)
        assert reply["status"] == status, reply
        return reply["body"]

    def watch(self, match, guest=None, status=200):
        return self.expect("watch", guest, status=status, match_id=match["id"])

    def _heard(self, text):
        if (message := json.loads(text)).get("type") != "match":
            return message
        self.pushes.append(message["match"])
        return None


class SiteSocket(Socket):
    """Every call is held to its route's grants. Pushes come with `site.settle()`."""

    def __init__(self, site):
        site.backend = replace(site.backend, sockets=OPEN_SOCKETS)
        self.site, self.id, self.pushes = site, f"socket-{next(_ids)}", []
        self.address = site.address
        self._open = ExitStack()
        self._open.enter_context(OPEN_SOCKETS.registered(self.id, self._heard))

    def exchange(self, text, event_type="MESSAGE"):
        context = {"connectionId": self.id, "eventType": event_type, "requestId": "request-1"}
        context["identity"] = {"sourceIp": self.address}
        event = {"requestContext": context, "body": text}
        context["routeKey"] = route_key(event)
        route = SOCKET_ROUTES[context["routeKey"]]
        with self.site.tap.listening() as calls:
            result = load(route.name)(event, self.site.backend)
        _check(calls, route.grants)
        assert len(result["body"].encode()) <= 32 * 1024
        return json.loads(result["body"])

    def drop(self):
        """As when the gateway never tells of it."""
        self._open.close()

    def close(self):
        self.drop()
        assert self.exchange(None, "DISCONNECT")["status"] == 200


class RealSocket(Socket):
    def __init__(self, url, **options):
        self._open = ExitStack()
        self.wire = self._open.enter_context(connect(url, proxy=None, open_timeout=60, **options))
        self.pushes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    def exchange(self, text):
        self.wire.send(text)
        return self.next_reply()

    def next_reply(self):
        while not (reply := self._heard(self.wire.recv(60))):
            pass
        return reply

    def pushed(self, revision):
        """The first push of this revision or a later one."""
        while not (found := [push for push in self.pushes if push["revision"] >= revision]):
            assert self._heard(self.wire.recv(60)) is None
        return found[0]
