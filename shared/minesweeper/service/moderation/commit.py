"""Storing a ruling: the change and its entry in the log go in one transaction."""

from __future__ import annotations

from collections.abc import Callable

from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, key_reused
from minesweeper.service.ids import fingerprint, new_id
from minesweeper.service.moderation import targets
from minesweeper.service.moderation.actor import Actor
from minesweeper.service.players.lookup import find_player
from minesweeper.service.players.roles import require_moderator
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.moderation import log, rechecks, ruling_keys
from minesweeper.storage.moderation.log import LogEntry, RulingAction
from minesweeper.storage.moderation.rechecks import Recheck
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

# A retry is looked for among so many of the latest rulings on a player.
_RETRY_DEPTH = 25

# From the player and a blank entry: the filled entry with its writes, or None for no change.
Draft = Callable[[Player, LogEntry], tuple[LogEntry, list[Write]] | None]


def commit(
    backend: Backend,
    player_id: str,
    action: RulingAction,
    what: str,
    actor: Actor,
    draft: Draft,
) -> LogEntry | None:
    db, moderator_id = backend.db, actor.moderator_id
    # Without a key, the hash still tells this call's own write, sent twice, from another's.
    key = actor.idempotency_key or new_id()
    request_hash = fingerprint(f"{moderator_id}|{key}|{action}|{what}")[:32]
    find_player(backend, player_id)

    def attempt() -> LogEntry | None:
        key_writes = _key_writes(backend, actor)
        # The log is read first, so that the condition on the next number covers all later reads.
        latest = log.about(db, player_id, _RETRY_DEPTH)
        if earlier := next((it for it in latest if it.request_hash == request_hash), None):
            return earlier
        blank = LogEntry(
            player_id,
            latest[0].number + 1 if latest else 1,
            backend.clock(),
            action,
            note=actor.note,
            moderator_id=moderator_id,
            operator=actor.operator,
            request_hash=request_hash,
        )
        if (drafted := draft(find_player(backend, player_id), blank)) is None:
            return None
        entry, writes = drafted
        if moderator_id:
            writes.append(
                players.check_moderator(require_moderator(players.load(db, moderator_id)))
            )
        db.transact([*writes, *key_writes, *log.entry_writes(entry)])
        return entry

    return db.retry_on_conflict(attempt)


def _key_writes(backend: Backend, actor: Actor) -> list[Write]:
    """Refuses a key that has been used for another request."""
    if not actor.idempotency_key:
        return []
    key_hash, now = fingerprint(f"{actor.moderator_id}|{actor.idempotency_key}"), backend.clock()
    request_hash = fingerprint(actor.request)
    if ruling_keys.request_of(backend.db, key_hash, now) not in (None, request_hash):
        raise key_reused("idempotency_key")
    return [ruling_keys.put_key(key_hash, request_hash, now)]


def check_right(actor: Actor, action: RulingAction, *player_ids: str) -> None:
    if actor.moderator_id and action in log.ROLE_ACTIONS:
        raise Forbidden("Only an operator can change who is a moderator.")
    if actor.moderator_id and actor.moderator_id in player_ids:
        raise Forbidden("A moderator cannot rule on themselves, or their own wins and duels.")


def recheck_writes(action: RulingAction, entry: LogEntry) -> list[Write]:
    tasks = targets.tasks_of(action)
    return [rechecks.put_recheck(Recheck(entry.player_id, task, entry.number)) for task in tasks]
