"""Access tokens: signed, so that checking one takes no look-up."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import jwt

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Unauthorized
from minesweeper.storage.players.signing_keys import SigningKey

LIFETIME_SECONDS = 3600
_ALGORITHM = "HS256"
_MAX_LENGTH = 1024


class Bearer(NamedTuple):
    player_id: str
    sign_outs: int = 0
    """The profile's count when the token was issued."""
    device: str = ""
    """Stands for the refresh token that came with it."""


def issue(key: SigningKey, player_id: str, now: int, sign_outs: int = 0, device: str = "") -> str:
    expires = -(-now // 1000) + LIFETIME_SECONDS
    claims = {"sub": player_id, "exp": expires, "gen": sign_outs, "sid": device}
    return jwt.encode(claims, key.secret, _ALGORITHM, headers={"kid": key.id})


def bearer_of(backend: Backend, token: str) -> Bearer:
    wrong = Unauthorized("The bearer is not an access token of this server.")
    if len(token) > _MAX_LENGTH or not token.isascii():
        raise wrong
    try:
        key_id = _key_id(token.partition(".")[0])
        if not key_id or not (secret := backend.keys.find(key_id)):
            raise wrong
        bearer, expires_at = _claims(token, secret)
    except jwt.InvalidTokenError:
        raise wrong from None
    if backend.clock() >= expires_at:
        raise Unauthorized("The access token has expired. Get a new one from POST /v1/tokens.")
    return bearer


# All tokens of one key share their header, and parsing it costs as much as checking the signature.
@lru_cache(maxsize=8)
def _key_id(header: str) -> str | None:
    return jwt.get_unverified_header(f"{header}..").get("kid")


# A player sends one token with hundreds of moves, and checking it costs more than playing one.
@lru_cache(maxsize=4096)
def _claims(token: str, secret: str) -> tuple[Bearer, int]:
    """The bearer and the expiry, which the caller checks each time by the backend's clock."""
    claims = jwt.decode(
        token, secret, [_ALGORITHM], options={"verify_exp": False, "require": ["sub", "exp"]}
    )
    return Bearer(claims["sub"], claims.get("gen", 0), claims.get("sid", "")), claims["exp"] * 1000
