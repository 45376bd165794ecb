"""Access tokens: signed, so that checking one takes no look-up."""

from __future__ import annotations

from functools import lru_cache

import jwt

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Unauthorized
from minesweeper.storage.players.signing_keys import SigningKey

LIFETIME_SECONDS = 3600
_ALGORITHM = "HS256"
_MAX_LENGTH = 1024


def issue(key: SigningKey, player_id: str, now: int) -> str:
    claims = {"sub": player_id, "exp": -(-now // 1000) + LIFETIME_SECONDS}
    return jwt.encode(claims, key.secret, _ALGORITHM, headers={"kid": key.id})


def player_id_of(backend: Backend, token: str) -> str:
    wrong = Unauthorized("The bearer is not an access token of this server.")
    if len(token) > _MAX_LENGTH or not token.isascii():
        raise wrong
    try:
        key_id = _key_id(token.partition(".")[0])
        if not key_id or not (secret := backend.keys.find(key_id)):
            raise wrong
        player_id, expires_at = _claims(token, secret)
    except jwt.InvalidTokenError:
        raise wrong from None
    if backend.clock() >= expires_at:
        raise Unauthorized("The access token has expired. Get a new one from POST /v1/tokens.")
    return player_id


# All tokens of one key share their header, and parsing it costs as much as checking the signature.
@lru_cache(maxsize=8)
def _key_id(header: str) -> str | None:
    return jwt.get_unverified_header(f"{header}..").get("kid")


# A player sends one token with hundreds of moves, and checking it costs more than playing one.
@lru_cache(maxsize=4096)
def _claims(token: str, secret: str) -> tuple[str, int]:
    """The player and the expiry, which the caller checks each time by the backend's clock."""
    claims = jwt.decode(
        token, secret, [_ALGORITHM], options={"verify_exp": False, "require": ["sub", "exp"]}
    )
    return claims["sub"], claims["exp"] * 1000
