"""What each kind of ruling changes, read and written in one shape so that any can be undone."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.moderation.lookup import find_win
from minesweeper.service.scores.eligibility import unranked_reasons
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import Ruling
from minesweeper.storage.moderation.log import Action, State
from minesweeper.storage.moderation.rechecks import Task
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Flag, Player

WIN_ACTIONS = {Action.APPROVE: Ruling.APPROVED, Action.REMOVE: Ruling.REMOVED}
FLAG_ACTIONS = {
    Action.BAN: (Flag.BANNED, True),
    Action.UNBAN: (Flag.BANNED, False),
    Action.TRUST: (Flag.TRUSTED, True),
    Action.UNTRUST: (Flag.TRUSTED, False),
    Action.ADD_MODERATOR: (Flag.MODERATOR, True),
    Action.REMOVE_MODERATOR: (Flag.MODERATOR, False),
}
NAME_ACTIONS = (Action.RENAME, Action.UNLOCK_NAME)


class Target(NamedTuple):
    state: State
    changing: Callable[[State], list[Write]]
    """The writes fail if the player has been erased."""
    grounds: tuple[str, ...] = ()


def target_name(action: Action, game_id: str) -> str | None:
    """Two rulings whose targets have the same name change the same thing."""
    if action in WIN_ACTIONS:
        return game_id
    if action in FLAG_ACTIONS:
        return FLAG_ACTIONS[action][0].name
    return "NAME" if action in NAME_ACTIONS else None


def task_of(action: Action) -> Task | None:
    """What is left to do once the profile has changed."""
    if action in FLAG_ACTIONS and FLAG_ACTIONS[action][0] is not Flag.MODERATOR:
        return Task.GAMES
    return Task.NAME if action in NAME_ACTIONS else None


def read_target(backend: Backend, player: Player, action: Action, game_id: str) -> Target:
    if action in WIN_ACTIONS:
        return _ruling_on(backend, player, game_id)
    if action in FLAG_ACTIONS:
        flag, _ = FLAG_ACTIONS[action]
        return Target(
            State(flag=player.has(flag)), lambda to: [players.flagging(player, flag, to.flag)]
        )
    if action in NAME_ACTIONS:
        return Target(
            State(player.name, player.name_locked),
            lambda to: [players.renaming(player, to.text, locked=to.flag)],
        )
    return Target(State(), lambda _: [players.check_unchanged(player)])


def _ruling_on(backend: Backend, player: Player, game_id: str) -> Target:
    win = find_win(backend, game_id)

    def changing(to: State) -> list[Write]:
        moderation = win.moderation._replace(ruling=Ruling(to.text) if to.text else None)
        return [players.check_unchanged(player), games.moderating(win, moderation)]

    return Target(State(win.moderation.ruling or ""), changing, tuple(unranked_reasons(win)))
