"""Keeping the queue's wins in step with the scores."""

from __future__ import annotations

from contextlib import suppress

from minesweeper.engine.review.evidence import evidence_of
from minesweeper.engine.rules import Difficulty
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.errors import Damaged
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.moderation import queue
from minesweeper.storage.moderation.queue import QueueKind, QueuePlace, order_of
from minesweeper.storage.players import players
from minesweeper.storage.scores import outcomes, player_stats
from minesweeper.storage.scores.outcomes import Outcome, RankStatus

_REPAIRS_AT_ONCE = 50


def doubt_of(win: StoredGame) -> float:
    # A custom board never ranks, and can be too large to measure within a request.
    return 0 if win.difficulty is Difficulty.CUSTOM else evidence_of(win.game).doubt


def queue_writes(
    db: Database, stored: StoredGame, outcome: Outcome, counted: Outcome | None
) -> list[Write]:
    """For the transaction that replaces `counted` with `outcome`."""
    statuses = {outcome.rank_status, counted.rank_status if counted else None}
    writes = []
    if outcome.rank_status is RankStatus.FLAGGED:
        writes.append(queue.put_win(_place_of(QueueKind.FLAGGED, stored), stored.id))
    elif RankStatus.FLAGGED in statuses:
        writes.append(queue.delete_win(QueueKind.FLAGGED, stored.player_id, stored.id))
    if RankStatus.HELD in statuses:
        writes.append(_best_held_write(db, stored, outcome))
    return writes


def repair_queue(db: Database, player_id: str) -> bool:
    """Lists just those of the player's counted wins that await a ruling. True if any changed."""
    repaired = False
    while db.retry_on_conflict(lambda: _repair_some(db, player_id)):
        repaired = True
    return repaired


def _repair_some(db: Database, player_id: str) -> bool:
    # Every transaction that changes the queue changes the revision of the stats too.
    stats = player_stats.load(db, player_id)
    wanted: dict[tuple[QueueKind, str], str] = {}
    for outcome in outcomes.load_all(db, player_id):
        if outcome.rank_status is RankStatus.FLAGGED:
            wanted[QueueKind.FLAGGED, outcome.game_id] = outcome.game_id
        elif outcome.rank_status is RankStatus.HELD:
            wanted.setdefault((QueueKind.HELD, _held_slot(outcome)), outcome.game_id)
    current = queue.wins_of(db, player_id)
    writes = [queue.delete_win(kind, player_id, slot) for kind, slot in current.keys() - wanted]
    for (kind, slot), game_id in wanted.items() - current.items():
        if len(writes) < _REPAIRS_AT_ONCE and (win := games.load_many(db, [game_id]).get(game_id)):
            writes.append(queue.put_win(_place_of(kind, win), slot))
    if not writes or (player := players.load(db, player_id)) is None:
        return False
    guards = [players.check_unchanged(player), player_stats.put_stats(stats)]
    db.transact(guards + writes[:_REPAIRS_AT_ONCE])
    return True


def _held_slot(outcome: Outcome) -> str:
    slot = f"{outcome.difficulty}#{outcome.mode}"
    return slot if outcome.daily is None else f"{slot}#{outcome.daily}"


def _best_held_write(db: Database, stored: StoredGame, outcome: Outcome) -> Write:
    """Only a player's best held win on a leaderboard is listed. After its ruling, the next is."""
    slot = _held_slot(outcome)
    held = [stored] if outcome.rank_status is RankStatus.HELD else []
    for other in outcomes.wins_by_time(db, stored.player_id, outcome.difficulty, outcome.mode):
        same_slot = other.game_id != stored.id and _held_slot(other) == slot
        if same_slot and other.rank_status is RankStatus.HELD:
            with suppress(Damaged):
                if found := games.load(db, other.game_id):
                    held.append(found)
                    break
    if not held:
        return queue.delete_win(QueueKind.HELD, stored.player_id, slot)
    best = min(held, key=lambda win: (win.game.time_ms, win.finished_at))
    return queue.put_win(_place_of(QueueKind.HELD, best), slot)


def _place_of(kind: QueueKind, win: StoredGame) -> QueuePlace:
    return QueuePlace(order_of(doubt_of(win), win.finished_at, win.id), kind, win.player_id)
