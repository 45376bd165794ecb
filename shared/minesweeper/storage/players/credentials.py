"""What proves who a player is: refresh tokens and account bindings, both keyed by hashes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import TRUE, Format, Item, key, number, read_number, text
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.errors import ConditionFailed

TOKEN = Format("refresh token", 2)
BINDING = Format("sign-in binding", 1)
_PLAYER = "p"
_SUBJECT = "u"
_CREATED_AT = "c"
_BY_SIGN_IN = "b"
_TOKEN = "token#"


class Token(NamedTuple):
    player_id: str
    hash: str
    created_at: int = 0
    """0 in format 1."""
    by_sign_in: bool = False
    """Its holder proved that the account is theirs."""


class Binding(NamedTuple):
    player_id: str
    subject: str | None = None
    """The user to delete with the player. Only for the stack's own pool, and not in older items."""


def put_token(token: Token) -> Write:
    item = TOKEN.attribute | _token_key(token.player_id, token.hash)
    item[_CREATED_AT] = number(token.created_at)
    if token.by_sign_in:
        item[_BY_SIGN_IN] = TRUE
    return Write("Put", PLAYERS, item)


def has_token(db: Database, player_id: str, token_hash: str) -> bool:
    return bool(TOKEN.check(db.get(PLAYERS, _token_key(player_id, token_hash)) or {}))


def check_token(player_id: str, token_hash: str) -> Write:
    """For a transaction: the token has not been revoked."""
    target = _token_key(player_id, token_hash)
    return Write("ConditionCheck", PLAYERS, target, "attribute_exists(pk)")


def tokens_of(db: Database, player_id: str, limit: int | None = None) -> list[Token]:
    return list(map(_token_of, db.with_prefix(PLAYERS, player_id, _TOKEN, limit)))


def token_hashes(db: Database, player_id: str, limit: int | None = None) -> list[str]:
    return [token.hash for token in tokens_of(db, player_id, limit)]


def scan_tokens(db: Database) -> Iterator[Token]:
    return (_token_of(item) for item in db.scan(PLAYERS) if item["sk"]["S"].startswith(_TOKEN))


def delete_token(player_id: str, token_hash: str) -> Write:
    return Write("Delete", PLAYERS, _token_key(player_id, token_hash))


def discard_tokens(db: Database, player_id: str, hashes: Iterable[str]) -> None:
    db.delete_many(PLAYERS, [_token_key(player_id, token_hash) for token_hash in hashes])


def load_binding(db: Database, account: str) -> Binding | None:
    if not (item := BINDING.check(db.get(PLAYERS, _account_key(account)) or {})):
        return None
    return Binding(item[_PLAYER]["S"], item[_SUBJECT]["S"] if _SUBJECT in item else None)


def put_binding(account: str, new: Binding, before: Binding | None) -> Write:
    """Of two first sign-ins at once, only one meets this write's condition."""
    item = BINDING.attribute | _account_key(account) | {_PLAYER: text(new.player_id)}
    if new.subject:
        item[_SUBJECT] = text(new.subject)
    if before is None:
        return Write("Put", PLAYERS, item, "attribute_not_exists(pk)")
    return Write("Put", PLAYERS, item, f"{_PLAYER} = :p", {":p": text(before.player_id)})


def unbind(db: Database, account: str, player_id: str) -> None:
    # The account may have signed in again since, as a new player.
    values = {":p": text(player_id)}
    with suppress(ConditionFailed):
        db.write(Write("Delete", PLAYERS, _account_key(account), f"{_PLAYER} = :p", values))


def _token_of(item: Item) -> Token:
    token_hash = TOKEN.check(item)["sk"]["S"].removeprefix(_TOKEN)
    return Token(item["pk"]["S"], token_hash, read_number(item, _CREATED_AT), _BY_SIGN_IN in item)


def _token_key(player_id: str, token_hash: str) -> Item:
    return key(player_id, _TOKEN + token_hash)


def _account_key(account: str) -> Item:
    return key(f"account#{account}", "account")
