"""Undoing a ruling: what it changed is put back, and the reports that it answered reopen."""

from __future__ import annotations

import re

from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound, RulingConflict
from minesweeper.service.moderation import targets
from minesweeper.service.moderation.actor import OPERATOR, Actor
from minesweeper.service.moderation.commit import check_right, commit, recheck_writes
from minesweeper.service.moderation.recheck import follow_up
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.moderation import log, reports
from minesweeper.storage.moderation.log import LogEntry, RulingAction
from minesweeper.storage.players.players import Player


def undo(backend: Backend, ruling_id: str, actor: Actor = OPERATOR) -> LogEntry:
    """Returns the log's entry for the undoing, also when repeated."""
    db, ruling = backend.db, _find_ruling(backend.db, ruling_id)
    if ruling.action is RulingAction.UNDO:
        raise RulingConflict("An undo cannot be undone. Make the ruling again.")
    check_right(actor, ruling.action, ruling.player_id)
    name = targets.target_name(ruling.action, ruling.target)

    def draft(player: Player, entry: LogEntry) -> tuple[LogEntry, list[Write]] | None:
        *later, current = log.about(db, player.id, first=ruling.number) or [ruling]
        if current.undone_by:
            return None
        for other in later:
            same_target = name and name == targets.target_name(other.action, other.target)
            if same_target and not other.undone_by:
                raise RulingConflict(
                    f"A later ruling ({other.action}, {other.id}) has replaced this one. "
                    "Undo that one first."
                )
        target = targets.read_target(backend, player, ruling.action, ruling.target)
        check_right(actor, ruling.action, *target.players)
        # A ruling that only answered reports leaves what it found alone.
        restored = target.state if ruling.before == ruling.after else ruling.before
        entry = entry._replace(
            target=ruling.target,
            before=target.state,
            after=restored,
            grounds=f"{ruling.action} {ruling.id}",
            undoes=ruling.number,
        )
        writes = [*target.writes_for(restored), log.update_undone_by(ruling, entry.number)]
        return entry, writes + _reopen_writes(db, ruling) + recheck_writes(ruling.action, entry)

    entry = commit(backend, ruling.player_id, RulingAction.UNDO, ruling.id, actor, draft)
    wait = not actor.moderator_id
    follow_up(backend, ruling.player_id, ruling.action, ruling.target.game_id, wait=wait)
    return entry or _find_ruling(db, f"{ruling.player_id}-{_find_ruling(db, ruling.id).undone_by}")


def _reopen_writes(db: Database, ruling: LogEntry) -> list[Write]:
    """A case stays closed if a later ruling has answered more of its reports."""
    closed = {it.case: it for it in ruling.closed}
    return [
        reports.put_case(case, case._replace(answered=closed[case.name].before))
        for case in reports.load_cases(db, [(ruling.player_id, name) for name in closed])
        if case.answered == closed[case.name].after
    ]


def _find_ruling(db: Database, ruling_id: str) -> LogEntry:
    parts = re.fullmatch(r"([a-z2-7]{20})-([0-9]{1,8})", ruling_id)
    if parts and (ruling := log.load(db, parts[1], int(parts[2]))):
        return ruling
    raise NotFound(f"There is no ruling {ruling_id[:64]!a}.")
