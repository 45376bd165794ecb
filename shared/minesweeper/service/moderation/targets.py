"""What each kind of ruling changes, read and written in one shape so that any can be undone."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound, RulingConflict
from minesweeper.service.matches.rating import judged
from minesweeper.service.moderation.lookup import find_win, find_won_duel
from minesweeper.service.scores.eligibility import objections, unranked_reasons
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.matches import ratings
from minesweeper.storage.matches.stored_match import RatingStatus
from minesweeper.storage.moderation.log import RulingAction, State
from minesweeper.storage.moderation.rechecks import Task
from minesweeper.storage.moderation.target_id import TargetId
from minesweeper.storage.players import players, renames
from minesweeper.storage.players.players import Player, ProfileFlag

WIN_ACTIONS = {RulingAction.APPROVE: WinStatus.APPROVED, RulingAction.REMOVE: WinStatus.REMOVED}
FLAG_ACTIONS = {
    RulingAction.BAN: (ProfileFlag.BANNED, True),
    RulingAction.UNBAN: (ProfileFlag.BANNED, False),
    RulingAction.TRUST: (ProfileFlag.TRUSTED, True),
    RulingAction.UNTRUST: (ProfileFlag.TRUSTED, False),
    RulingAction.ADD_MODERATOR: (ProfileFlag.MODERATOR, True),
    RulingAction.REMOVE_MODERATOR: (ProfileFlag.MODERATOR, False),
}
NAME_ACTIONS = (RulingAction.RENAME, RulingAction.UNLOCK_NAME)


class RulingTarget(NamedTuple):
    state: State
    writes_for: Callable[[State], list[Write]]
    """The writes fail if the player has been erased."""
    grounds: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    """Others whom the ruling touches, and who therefore cannot make it."""


def target_name(action: RulingAction, target: TargetId) -> str | None:
    """Two rulings whose targets have the same name change the same thing."""
    if action in WIN_ACTIONS:
        return target.key
    if action in FLAG_ACTIONS:
        return FLAG_ACTIONS[action][0].name
    return "NAME" if action in NAME_ACTIONS else None


def tasks_of(action: RulingAction) -> list[Task]:
    """What is left to do once the profile has changed."""
    if action in FLAG_ACTIONS and FLAG_ACTIONS[action][0] is not ProfileFlag.MODERATOR:
        return [Task.GAMES, Task.DUELS]
    return [Task.NAME] if action in NAME_ACTIONS else []


def read_target(
    backend: Backend, player: Player, action: RulingAction, target: TargetId
) -> RulingTarget:
    if action in WIN_ACTIONS and target.match_id:
        return _duel(backend, target.match_id)
    if action in WIN_ACTIONS and target.rating:
        return _rating(backend, player, target.rating)
    if action in WIN_ACTIONS:
        return _win(backend, player, target.game_id)
    if action in FLAG_ACTIONS:
        flag, _ = FLAG_ACTIONS[action]
        return RulingTarget(
            State(flag=player.has(flag)), lambda to: [players.update_flag(player, flag, to.flag)]
        )
    if action in NAME_ACTIONS:
        return RulingTarget(
            State(player.name, player.name_locked),
            lambda to: renames.update_name(player, to.text, locked=to.flag),
        )
    return RulingTarget(State(), lambda _: [players.check_unchanged(player)])


def _win(backend: Backend, player: Player, game_id: str) -> RulingTarget:
    win = find_win(backend, game_id)

    def writes_for(to: State) -> list[Write]:
        moderation = win.moderation._replace(status=_status(to))
        return [players.check_unchanged(player), games.put_moderation(win, moderation)]

    return RulingTarget(
        State(win.moderation.status or ""), writes_for, tuple(unranked_reasons(win))
    )


def _duel(backend: Backend, match_id: str) -> RulingTarget:
    stored, _ = find_won_duel(backend, match_id)
    moderation = stored.duel.moderation

    def writes_for(to: State) -> list[Write]:
        after, writes = judged(backend, stored, _status(to))
        is_void = RatingStatus.VOID in (stored.rating_status, after.rating_status)
        if is_void and to.text:
            cause = after.duel.note or stored.duel.note or "void"
            raise RulingConflict(f"Duel {match_id} cannot be rated ({cause}), whatever the ruling.")
        return writes

    seated = tuple(entrant.player_id for entrant in stored.entrants)
    return RulingTarget(
        State(moderation.status or ""), writes_for, tuple(objections(moderation)), seated
    )


def _rating(backend: Backend, player: Player, difficulty: Difficulty) -> RulingTarget:
    rating = ratings.load(backend.db, player.id, difficulty)
    if not (rating.matches or rating.status):
        raise NotFound(f"That player has no {difficulty} rating.")

    def writes_for(to: State) -> list[Write]:
        ruled = rating._replace(status=_status(to))
        writes = ratings.rating_writes(player.id, difficulty, rating, ruled)
        return [players.check_unchanged(player), *writes]

    grounds = f"{rating.shown} after {rating.matches} duel{'s' * (rating.matches != 1)}"
    return RulingTarget(State(rating.status or ""), writes_for, (grounds,))


def _status(state: State) -> WinStatus | None:
    return WinStatus(state.text) if state.text else None
