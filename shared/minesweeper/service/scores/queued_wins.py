"""Keeping the queue's wins in step with the scores."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from minesweeper.engine.review.evidence import evidence_of
from minesweeper.engine.rules import Difficulty
from minesweeper.service.scores.bests import bests_of
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.errors import Damaged
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.moderation import queue
from minesweeper.storage.moderation.queue import QueueKind, QueuePlace, order_of
from minesweeper.storage.players import players
from minesweeper.storage.scores import outcomes, player_stats
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import DAILY_CHALLENGE, TIME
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
        writes += _held_writes(db, stored, outcome)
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
    counted = outcomes.load_all(db, player_id)
    wanted = {(QueueKind.HELD, slot): game_id for slot, game_id in _best_held(counted).items()}
    for outcome in counted:
        if outcome.rank_status is RankStatus.FLAGGED:
            wanted[QueueKind.FLAGGED, outcome.game_id] = outcome.game_id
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


def _held_slot(leaderboard: Leaderboard) -> str:
    slot = f"{leaderboard.difficulty}#{leaderboard.mode}"
    if leaderboard.kind is DAILY_CHALLENGE:
        return f"{slot}#{leaderboard.first_day}"
    return slot if leaderboard.kind is TIME else f"{slot}#{leaderboard.kind.name}"


def _best_held(wins: Iterable[Outcome]) -> dict[str, str]:
    """By slot, the id of the best held win of each kind. One that is best twice has one slot."""
    bests = bests_of(win for win in wins if win.rank_status is RankStatus.HELD)
    slots: dict[str, str] = {}
    # The slot for time sorts before the others.
    for leaderboard in sorted((it for it in bests if _is_longest(it)), key=_held_slot):
        slots.setdefault(bests[leaderboard].game_id, _held_slot(leaderboard))
    return {slot: game_id for game_id, slot in slots.items()}


def _is_longest(leaderboard: Leaderboard) -> bool:
    """A kind names its longest period first."""
    return leaderboard.period is leaderboard.kind.periods[0]


def _held_writes(db: Database, stored: StoredGame, outcome: Outcome) -> list[Write]:
    """Only a player's best held win of each kind is listed. After its ruling, the next is."""
    player_id = stored.player_id
    counted = outcomes.wins_by_time(db, player_id, outcome.difficulty, outcome.mode)
    wins = {win.game_id: win for win in (*counted, outcome) if win.daily == outcome.daily}
    slots = {_held_slot(leaderboard) for win in wins.values() for leaderboard in win.entries}
    loaded = {stored.id: stored}
    while unread := set((wanted := _best_held(wins.values())).values()) - loaded.keys():
        game_id = min(unread)
        with suppress(Damaged):
            if found := games.load(db, game_id):
                loaded[game_id] = found
        if game_id not in loaded:
            del wins[game_id]
    current = queue.wins_of(db, player_id)
    writes = []
    for slot in sorted(slots):
        best, listed = wanted.get(slot), current.get((QueueKind.HELD, slot))
        if best and best != listed:
            writes.append(queue.put_win(_place_of(QueueKind.HELD, loaded[best]), slot))
        elif listed and not best:
            writes.append(queue.delete_win(QueueKind.HELD, player_id, slot))
    return writes


def _place_of(kind: QueueKind, win: StoredGame) -> QueuePlace:
    return QueuePlace(order_of(doubt_of(win), win.finished_at, win.id), kind, win.player_id)
