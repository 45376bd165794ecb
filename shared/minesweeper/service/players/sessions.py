"""Becoming a player: as a new guest, with a refresh token, or by signing in."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.callers import network_of
from minesweeper.service.errors import AlreadyLinked, RateLimited
from minesweeper.service.ids import fingerprint, new_id
from minesweeper.service.players import access_tokens
from minesweeper.service.players.accounts import account_of
from minesweeper.service.players.names import generated_name
from minesweeper.service.players.refresh_tokens import (
    add_sibling,
    device_of,
    eviction_writes,
    holder_of,
    new_token,
    unknown_token,
)
from minesweeper.service.players.refused_names import check_allowed
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.players import credentials, players
from minesweeper.storage.players.credentials import Binding
from minesweeper.storage.players.players import Player
from minesweeper.storage.players.rate_limits import RateLimit, RateLimitExceeded, count_for_address
from minesweeper.storage.players.signing_keys import SigningKey

GUESTS_PER_ADDRESS = RateLimit(uses=600, window_ms=60 * 60 * 1000)


class Session(NamedTuple):
    player: Player
    access_token: str
    refresh_token: str
    linked: bool = False
    """After a sign-in: the account's player is the guest that was offered."""


def create_guest(backend: Backend, name: str | None, address: str) -> Session:
    if name:
        check_allowed(backend, name)
    # The key comes first, so that a guest is not stored and then left without a session.
    key = backend.keys.current()
    now = backend.clock()
    try:
        count_for_address(backend.db, fingerprint(network_of(address)), GUESTS_PER_ADDRESS, now)
    except RateLimitExceeded as exceeded:
        message = f"One address may create {GUESTS_PER_ADDRESS.uses} guests an hour."
        raise RateLimited(message, exceeded.wait_ms) from None
    player = Player(new_id(), name or generated_name(), now, id_secret=new_id())
    refresh_token, token_write = new_token(player, now)
    backend.db.transact([*players.new_player_writes(player), token_write])
    return _session(key, player, refresh_token, now)


def refresh(backend: Backend, refresh_token: str, *, fresh: bool = False) -> Session:
    player = holder_of(backend.db, refresh_token)
    if player is None:
        raise unknown_token()
    key, now = backend.keys.current(), backend.clock()
    if fresh:
        refresh_token = add_sibling(backend.db, player, refresh_token, now)
    return _session(key, player, refresh_token, now)


def sign_in(backend: Backend, issuer: str, subject: str, guest_token: str | None) -> Session:
    key, pool = backend.keys.current(), backend.user_pool
    # Another issuer's subject is of no use to us, and may be an email address.
    kept_subject = subject if pool and pool.issuer == issuer else None
    player, refresh_token = backend.db.retry_on_conflict(
        lambda: _find_or_bind(backend, account_of(issuer, subject), kept_subject, guest_token)
    )
    session = _session(key, player, refresh_token, backend.clock())
    return session._replace(linked=refresh_token == guest_token)


def _session(key: SigningKey, player: Player, refresh_token: str, now: int) -> Session:
    device = device_of(refresh_token)
    access_token = access_tokens.issue(key, player.id, now, player.sign_outs, device)
    return Session(player, access_token, refresh_token)


def _find_or_bind(
    backend: Backend, account: str, subject: str | None, guest_token: str | None
) -> tuple[Player, str]:
    db = backend.db
    # The guest is read first: if a concurrent sign-in has linked it, the binding is seen too.
    guest = holder_of(db, guest_token) if guest_token else None
    bound = credentials.load_binding(db, account)

    def put_binding(player: Player) -> Write:
        return credentials.put_binding(account, Binding(player.id, subject), before=bound)

    if bound and (known := players.load(db, bound.player_id)):
        if subject and not bound.subject:
            db.write(put_binding(known))
        if guest and guest_token and guest.id == known.id:
            return known, guest_token
        refresh_token, token_write = new_token(known, backend.clock(), by_sign_in=True)
        db.transact([players.check_unchanged(known), token_write, *eviction_writes(db, known.id)])
        return known, refresh_token

    if guest_token:
        # Binding a new player instead would part the account from the guest's games for good.
        if guest is None:
            raise unknown_token()
        if guest.account:
            raise AlreadyLinked("This guest belongs to another account.")
        db.transact([put_binding(guest), players.update_account(guest.id, account)])
        return guest, guest_token

    player = Player(new_id(), generated_name(), backend.clock(), account, id_secret=new_id())
    refresh_token, token_write = new_token(player, player.created_at, by_sign_in=True)
    db.transact([put_binding(player), *players.new_player_writes(player), token_write])
    return player, refresh_token
