"""Following other players. It needs no consent, as it shows nothing that is not public."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.errors import Invalid
from minesweeper.service.players.lookup import find_player, load_caller
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.players import following, players
from minesweeper.storage.players.following import MAX_FOLLOWED
from minesweeper.storage.players.players import Player


def follow(backend: Backend, player_id: str, followed_id: str) -> None:
    if followed_id == player_id:
        raise Invalid(("player_id", "must be another player, not yourself"))
    db = backend.db

    def attempt() -> None:
        both = load_caller(backend, player_id), find_player(backend, followed_id)
        ids = following.load(db, player_id)
        if followed_id in ids:
            return
        if len(ids) >= MAX_FOLLOWED:
            _make_room(db, player_id, ids)
        # If either is erased meanwhile, nothing may be written behind the sweep.
        guards = map(players.check_unchanged, both)
        db.transact([*guards, *following.follow_writes(player_id, followed_id)])

    db.retry_on_conflict(attempt)


def unfollow(backend: Backend, player_id: str, followed_id: str) -> None:
    load_caller(backend, player_id)
    if followed_id in following.load(backend.db, player_id):
        following.unfollow(backend.db, player_id, followed_id)


def followed_players(db: Database, player_id: str) -> list[Player]:
    """In the order of their ids, without those who are erased."""
    ids = following.load(db, player_id)
    found = players.load_many(db, ids)
    return [found[id_] for id_ in ids if id_ in found]


def followed_page(
    backend: Backend, player_id: str, limit: int, cursor: str | None
) -> tuple[list[Player], str | None]:
    scope = f"following#{player_id}"
    after = read_cursor(scope, cursor, r"\w{1,40}") if cursor else ""
    load_caller(backend, player_id)
    rest = [it for it in followed_players(backend.db, player_id) if it.id > after]
    return rest[:limit], write_cursor(scope, rest[limit - 1].id) if len(rest) > limit else None


def _make_room(db: Database, player_id: str, ids: list[str]) -> None:
    """An erased player is not shown, so must not take a place until the sweep comes."""
    gone = set(ids) - players.load_many(db, ids).keys()
    if not gone:
        full = f"cannot be added: you follow {MAX_FOLLOWED} players, so unfollow one first"
        raise Invalid(("player_id", full))
    following.unfollow(db, player_id, min(gone))
