"""What proves who a player is: refresh tokens and account bindings, both stored as hashes."""

from __future__ import annotations

from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, text
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.errors import ConditionFailed

TOKEN = Format("refresh token", 1)
BINDING = Format("sign-in binding", 1)
_PLAYER = "p"
_TOKEN = "token#"


def adding_token(player_id: str, token_hash: str) -> Write:
    return Write("Put", PLAYERS, TOKEN.attribute | key(player_id, _TOKEN + token_hash))


def has_token(db: Database, player_id: str, token_hash: str) -> bool:
    return bool(TOKEN.check(db.get(PLAYERS, key(player_id, _TOKEN + token_hash)) or {}))


def discard_tokens(db: Database, player_id: str) -> None:
    values = {":p": text(player_id), ":t": text(_TOKEN)}
    tokens = db.query(PLAYERS, "pk = :p AND begins_with(sk, :t)", values)
    db.delete_many(PLAYERS, [key(player_id, token["sk"]["S"]) for token in tokens])


def bound_player_id(db: Database, account: str) -> str | None:
    item = db.get(PLAYERS, _account_key(account))
    return BINDING.check(item)[_PLAYER]["S"] if item else None


def binding(account: str, player_id: str, replacing: str | None) -> Write:
    """Of two first sign-ins at once, only one meets this write's condition."""
    item = BINDING.attribute | _account_key(account) | {_PLAYER: text(player_id)}
    if replacing is None:
        return Write("Put", PLAYERS, item, "attribute_not_exists(pk)")
    return Write("Put", PLAYERS, item, f"{_PLAYER} = :p", {":p": text(replacing)})


def unbind(db: Database, account: str, player_id: str) -> None:
    # The account may have signed in again since, as a new player.
    with suppress(ConditionFailed):
        db.write(
            Write(
                "Delete", PLAYERS, _account_key(account), f"{_PLAYER} = :p", {":p": text(player_id)}
            )
        )


def _account_key(account: str) -> Item:
    return key(f"account#{account}", "account")
