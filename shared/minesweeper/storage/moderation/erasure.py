"""Erasing what moderation keeps about a player."""

from __future__ import annotations

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.moderation import authorship, log, queue, rechecks, reports
from minesweeper.storage.players.rate_limits import REPORT_COUNTER

_ITEMS_PER_PASS = 500
_PREFIXES = (
    log.PREFIX,
    reports.REPORT_PREFIX,
    reports.CASE_PREFIX,
    rechecks.PREFIX,
    REPORT_COUNTER,
)


def erase_moderation_data(db: Database, player_id: str) -> bool:
    """One bounded pass; True when nothing is left.

    What is about the player goes. What they wrote about others stays, without their id.
    """
    done = [
        authorship.anonymize(db, player_id, _ITEMS_PER_PASS),
        queue.discard_wins(db, player_id, _ITEMS_PER_PASS),
    ]
    for prefix in _PREFIXES:
        items = list(db.with_prefix(PLAYERS, player_id, prefix, _ITEMS_PER_PASS))
        authorship.discard_with_links(db, items)
        done.append(len(items) < _ITEMS_PER_PASS)
    return all(done)
