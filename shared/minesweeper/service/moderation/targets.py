"""What each kind of ruling changes, read and written in one shape so that any can be undone."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.moderation.lookup import find_win
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.moderation.log import RulingAction, State
from minesweeper.storage.moderation.rechecks import Task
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


def target_name(action: RulingAction, game_id: str) -> str | None:
    """Two rulings whose targets have the same name change the same thing."""
    if action in WIN_ACTIONS:
        return game_id
    if action in FLAG_ACTIONS:
        return FLAG_ACTIONS[action][0].name
    return "NAME" if action in NAME_ACTIONS else None


def task_of(action: RulingAction) -> Task | None:
    """What is left to do once the profile has changed."""
    if action in FLAG_ACTIONS and FLAG_ACTIONS[action][0] is not ProfileFlag.MODERATOR:
        return Task.GAMES
    return Task.NAME if action in NAME_ACTIONS else None


def read_target(
    backend: Backend, player: Player, action: RulingAction, game_id: str
) -> RulingTarget:
    if action in WIN_ACTIONS:
        return _ruling_on(backend, player, game_id)
    if action in FLAG_ACTIONS:
        flag, _ = FLAG_ACTIONS[action]
        return RulingTarget(
            State(flag=player.has(flag)), lambda to: [players.update_flag(player, flag, to.flag)]
        )
    if action in NAME_ACTIONS:
        return RulingTarget(
            State(player.name, player.name_locked),
            lambda to: [renames.update_name(player, to.text, locked=to.flag)],
        )
    return RulingTarget(State(), lambda _: [players.check_unchanged(player)])


def _ruling_on(backend: Backend, player: Player, game_id: str) -> RulingTarget:
    win = find_win(backend, game_id)

    def writes_for(to: State) -> list[Write]:
        moderation = win.moderation._replace(status=WinStatus(to.text) if to.text else None)
        return [players.check_unchanged(player), games.put_moderation(win, moderation)]

    return RulingTarget(
        State(win.moderation.status or ""), writes_for, tuple(unranked_reasons(win))
    )
