"""Refresh tokens: making, checking and revoking them. Only their hashes are stored."""

from __future__ import annotations

import secrets
from contextlib import suppress

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, Unauthorized
from minesweeper.service.ids import fingerprint, is_id
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.players import credentials, players
from minesweeper.storage.players.credentials import Token
from minesweeper.storage.players.players import Player

# A thief can ask for more as the owner does, so at this many the next is refused and none evicted.
MAX_TOKENS = 100
# Only the account's owner can sign in, so that always works, and evicts their oldest sign-in.
MAX_SIGN_INS = 50
# With the check of the token that stays, the most that one transaction takes.
_TOKENS_PER_TRANSACTION = 99


def new_token(player: Player, now: int, *, by_sign_in: bool = False) -> tuple[str, Write]:
    token = f"{player.id}.{secrets.token_urlsafe(32)}"
    return token, credentials.put_token(Token(player.id, fingerprint(token), now, by_sign_in))


def device_of(token: str) -> str:
    return fingerprint(token)[:16]


def holder_of(db: Database, token: str) -> Player | None:
    player_id = token.partition(".")[0]
    # A sign-out deletes tokens and then counts itself. Reading in the other order means that a
    # revoked token never gets an access token with the new count.
    player = players.load(db, player_id) if is_id(player_id) else None
    return player if player and credentials.has_token(db, player_id, fingerprint(token)) else None


def unknown_token() -> Unauthorized:
    return Unauthorized("The refresh token is wrong or revoked, or its player has been erased.")


def add_sibling(db: Database, player: Player, token: str, now: int) -> str:
    """A second token for the holder of `token`, unless that is revoked in the same moment."""
    if len(credentials.token_hashes(db, player.id, MAX_TOKENS)) == MAX_TOKENS:
        raise Forbidden(
            f"A player may have {MAX_TOKENS} refresh tokens. Sign out everywhere else to make room."
        )
    sibling, write = new_token(player, now)
    _transact_if_valid(db, player.id, token, [write])
    return sibling


def eviction_writes(db: Database, player_id: str) -> list[Write]:
    """They make room for the token of a sign-in."""
    tokens = credentials.tokens_of(db, player_id, MAX_TOKENS + MAX_SIGN_INS)
    signed_in = sorted((it for it in tokens if it.by_sign_in), key=lambda it: -it.created_at)
    evicted = signed_in[MAX_SIGN_INS - 1 :][:MAX_SIGN_INS]
    return [credentials.delete_token(player_id, it.hash) for it in evicted]


def revoke(backend: Backend, token: str) -> None:
    # Reading first keeps made-up tokens from costing writes.
    if player := holder_of(backend.db, token):
        backend.db.write(credentials.delete_token(player.id, fingerprint(token)))


def revoke_others(backend: Backend, token: str) -> None:
    """Of two devices that do this at once, one stays signed in: the other's check fails."""
    db, kept = backend.db, fingerprint(token)
    if (player := holder_of(db, token)) is None:
        raise unknown_token()
    # Asked again until none is left, since a token may make another before it goes.
    while others := set(credentials.token_hashes(db, player.id, _TOKENS_PER_TRANSACTION)) - {kept}:
        deletes = [credentials.delete_token(player.id, other) for other in sorted(others)]
        _transact_if_valid(db, player.id, token, deletes)
    _transact_if_valid(
        db, player.id, token, [players.update_sign_outs(player.id, device_of(token))]
    )


def revoke_all(backend: Backend, player_id: str) -> int:
    """How many there were. A guest who has no account can never come back after this."""
    count = 0
    while hashes := credentials.token_hashes(backend.db, player_id):
        credentials.discard_tokens(backend.db, player_id, hashes)
        count += len(hashes)
    # An erased player has no profile to count it on.
    with suppress(ConditionFailed):
        backend.db.write(players.update_sign_outs(player_id, kept_device=""))
    return count


def _transact_if_valid(db: Database, player_id: str, token: str, writes: list[Write]) -> None:
    try:
        db.transact([credentials.check_token(player_id, fingerprint(token)), *writes])
    except ConditionFailed:
        raise unknown_token() from None
