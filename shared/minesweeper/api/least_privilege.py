"""A backend that can do only what one row declares.

A shared function's role and environment cover all its routes, and the local server has no roles.
With this, a call behaves in both as it would in a function of its own.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from minesweeper.api.grants import Grant
from minesweeper.api.route import Route
from minesweeper.service.backend import Backend
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.storage.dynamo.permissions import NotGranted, Permission, RestrictedDatabase
from minesweeper.storage.players.signing_keys import SigningKey, SigningKeys

if TYPE_CHECKING:
    from minesweeper.api.streams.workers import Worker


class _NoKeys(SigningKeys):
    def __init__(self) -> None:
        pass

    def current(self) -> SigningKey:
        raise NotGranted("the signing secret")

    def find(self, key_id: str) -> str | None:
        raise NotGranted("the signing secret")


def for_route(backend: Backend, route: Route[Any]) -> Backend:
    return replace(
        backend,
        db=RestrictedDatabase(backend.db, permissions_of(route.grants)),
        keys=backend.keys if route.needs_key else _NoKeys(),
        sign_in=backend.sign_in if route.needs_sign_in else None,
        user_pool=backend.user_pool if route.needs_sign_in else None,
        hold_under=backend.hold_under if route.needs_hold_times else DEFAULT_HOLD_UNDER,
        socket_url=backend.socket_url if route.needs_socket_url else "",
        sockets=None,
    )


def for_worker(backend: Backend, worker: Worker) -> Backend:
    return replace(
        backend,
        db=RestrictedDatabase(backend.db, permissions_of(worker.grants)),
        keys=_NoKeys(),
        user_pool=backend.user_pool if worker.deletes_users else None,
        hold_under=backend.hold_under if worker.needs_hold_times else DEFAULT_HOLD_UNDER,
        sockets=backend.sockets if worker.pushes else None,
    )


def permissions_of(grants: Iterable[Grant]) -> set[Permission]:
    return {
        Permission(grant.table.name, action, grant.on_index)
        for grant in grants
        for action in grant.actions
    }
