"""Becoming a player: as a new guest, with a refresh token, or by signing in."""

from __future__ import annotations

import ipaddress
import secrets
from contextlib import suppress
from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.errors import AlreadyLinked, RateLimited, Unauthorized
from minesweeper.service.ids import fingerprint, is_id, new_id
from minesweeper.service.players import access_tokens
from minesweeper.service.players.names import generated_name
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.players import credentials, players
from minesweeper.storage.players.players import Player
from minesweeper.storage.players.rate_limits import RateLimit, RateLimitExceeded, count_for_address

GUESTS_PER_ADDRESS = RateLimit(uses=600, window_ms=60 * 60 * 1000)


class Session(NamedTuple):
    player: Player
    access_token: str
    refresh_token: str
    linked: bool = False
    """After a sign-in: the account's player is the guest that was offered."""


def create_guest(backend: Backend, name: str | None, address: str) -> Session:
    # The key comes first, so that a guest is not stored and then left without a session.
    key = backend.keys.current()
    now = backend.clock()
    try:
        count_for_address(backend.db, fingerprint(_network_of(address)), GUESTS_PER_ADDRESS, now)
    except RateLimitExceeded as exceeded:
        message = f"One address may create {GUESTS_PER_ADDRESS.uses} guests an hour."
        raise RateLimited(message, exceeded.wait_ms) from None
    player = Player(new_id(), name or generated_name(), now)
    refresh_token, adding_token = _new_refresh_token(player)
    backend.db.transact([players.creating(player), adding_token])
    return Session(player, access_tokens.issue(key, player.id, now), refresh_token)


def refresh(backend: Backend, refresh_token: str) -> Session:
    player = _holder_of(backend.db, refresh_token)
    if player is None:
        raise _unknown_refresh_token()
    access_token = access_tokens.issue(backend.keys.current(), player.id, backend.clock())
    return Session(player, access_token, refresh_token)


def sign_in(backend: Backend, issuer: str, subject: str, guest_token: str | None) -> Session:
    key = backend.keys.current()
    account = fingerprint(f"{issuer}|{subject}")
    player, refresh_token = backend.db.retry_on_conflict(
        lambda: _find_or_bind(backend, account, guest_token)
    )
    access_token = access_tokens.issue(key, player.id, backend.clock())
    return Session(player, access_token, refresh_token, linked=refresh_token == guest_token)


def _find_or_bind(backend: Backend, account: str, guest_token: str | None) -> tuple[Player, str]:
    db = backend.db
    # The guest is read first: if a concurrent sign-in has linked it, the binding is there too.
    guest = _holder_of(db, guest_token) if guest_token else None
    bound_id = credentials.bound_player_id(db, account)

    if bound_id and (known := players.load(db, bound_id)):
        if guest and guest_token and guest.id == known.id:
            return known, guest_token
        refresh_token, adding_token = _new_refresh_token(known)
        db.transact([players.check_unchanged(known), adding_token])
        return known, refresh_token

    if guest_token:
        # Binding a new player instead would part the account from the guest's games for good.
        if guest is None:
            raise _unknown_refresh_token()
        if guest.account:
            raise AlreadyLinked("This guest belongs to another account.")
        binding = credentials.binding(account, guest.id, replacing=bound_id)
        db.transact([binding, players.linking(guest.id, account)])
        return guest, guest_token

    player = Player(new_id(), generated_name(), backend.clock(), account)
    refresh_token, adding_token = _new_refresh_token(player)
    binding = credentials.binding(account, player.id, replacing=bound_id)
    db.transact([binding, players.creating(player), adding_token])
    return player, refresh_token


def _new_refresh_token(player: Player) -> tuple[str, Write]:
    token = f"{player.id}.{secrets.token_urlsafe(32)}"
    return token, credentials.adding_token(player.id, fingerprint(token))


def _holder_of(db: Database, refresh_token: str) -> Player | None:
    player_id = refresh_token.partition(".")[0]
    if is_id(player_id) and credentials.has_token(db, player_id, fingerprint(refresh_token)):
        return players.load(db, player_id)
    return None


def _unknown_refresh_token() -> Unauthorized:
    return Unauthorized("The refresh token is wrong, or its player has been erased.")


def _network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address
