"""Bringing the leaderboards and a player's games and duels into line with a ruling."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.matches.entrants import rename_seats
from minesweeper.service.matches.repair import recheck_duels
from minesweeper.service.moderation.targets import WIN_ACTIONS, tasks_of
from minesweeper.service.scores.record_game import record
from minesweeper.service.scores.repair_player import clear_bests_if_banned, repair_scores
from minesweeper.storage.errors import Damaged, Unavailable
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import GameList
from minesweeper.storage.moderation import rechecks
from minesweeper.storage.moderation.log import RulingAction
from minesweeper.storage.moderation.rechecks import Recheck, Task
from minesweeper.storage.players import players
from minesweeper.storage.scores import outcomes

# A pass is bounded so that it fits a function's time, however many games there are.
GAMES_PER_PASS = 200
_GAMES_AT_ONCE = 5
# A request reads no more of the games of a player than this.
_SHORT_HISTORY = 100
# The index of a player's games may not list those that ended this recently.
_INDEX_LAG_MS = 60_000


def follow_up(
    backend: Backend, player_id: str, action: RulingAction, game_id: str, *, wait: bool
) -> None:
    """The streams would do all this too, but whoever ruled should see the result at once.

    Without `wait` it does what fits a request's time, and leaves the rest to them.
    """
    tasks = tasks_of(action)
    with suppress(*(() if wait else (Unavailable,))):
        if action in WIN_ACTIONS and game_id:
            record(backend, player_id, game_id)
        elif wait:
            for task in tasks:
                while pending := rechecks.load(backend.db, player_id, task):
                    run_pass(backend, pending)
        elif Task.GAMES in tasks:
            _update_unfinished(backend, player_id, _GAMES_AT_ONCE)
            if len(outcomes.load_all(backend.db, player_id, _SHORT_HISTORY)) < _SHORT_HISTORY:
                _recheck_fastest(backend, player_id, _GAMES_AT_ONCE)
            else:
                clear_bests_if_banned(backend, player_id)


def recheck(backend: Backend, wanted: Recheck) -> None:
    """For a stream record, which may be old or repeated."""
    if rechecks.load(backend.db, wanted.player_id, wanted.task) == wanted:
        run_pass(backend, wanted)


def run_pass(backend: Backend, pending: Recheck) -> None:
    db, player_id = backend.db, pending.player_id
    if pending.task is Task.NAME:
        rename_seats(backend, player_id)
        rechecks.advance(db, pending, None)
        return
    if pending.task is Task.DUELS:
        rechecks.advance(db, pending, recheck_duels(backend, player_id, pending.position))
        return
    if not pending.position:
        _update_unfinished(backend, player_id, GAMES_PER_PASS)
        _recheck_fastest(backend, player_id, GAMES_PER_PASS)
    before = pending.position or None
    listed = games.listed(db, player_id, GameList.FINISHED, before, GAMES_PER_PASS)
    _record_each(backend, player_id, [game_id for _, game_id in listed])
    rechecks.advance(db, pending, listed[-1][0] if len(listed) == GAMES_PER_PASS else None)


def _update_unfinished(backend: Backend, player_id: str, count: int) -> None:
    """A move reads no player, so the newest games get a copy of their flags now.

    The version stays, so no client sees a conflict. Should a move write the old copy back, or a
    game be missed, `record` corrects it a moment after it ends.
    """
    db = backend.db

    def update(game_id: str) -> None:
        stored, player = games.load(db, game_id), players.load(db, player_id)
        if player and stored and not stored.game.finished:
            flags = stored.moderation._replace(banned=player.banned, trusted=player.trusted)
            if flags != stored.moderation:
                games.replace(db, stored, stored._replace(moderation=flags))

    for _, game_id in games.listed(db, player_id, GameList.PLAYING, limit=count):
        with suppress(Damaged):
            db.retry_on_conflict(partial(update, game_id))


def _recheck_fastest(backend: Backend, player_id: str, count: int) -> None:
    # The leaderboards change first: marking each game takes long for a player with thousands.
    repair_scores(backend, player_id)
    # Fastest first, so that an unban changes each leaderboard only once.
    counted = outcomes.load_all(backend.db, player_id)
    counted.sort(key=lambda it: (it.time_ms, it.finished_at))
    wins = [it for it in counted if it.status is Status.WON][:count]
    since = backend.clock() - _INDEX_LAG_MS
    recent = [it for it in counted if it.finished_at > since][:count]
    _record_each(backend, player_id, [it.game_id for it in wins + recent])


def _record_each(backend: Backend, player_id: str, game_ids: list[str]) -> None:
    for game_id in dict.fromkeys(game_ids):
        # A damaged game is `rebuild`'s to report, and cannot rank while its player is banned.
        with suppress(Damaged):
            record(backend, player_id, game_id)
