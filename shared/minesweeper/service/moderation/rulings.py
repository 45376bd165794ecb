"""Rulings on wins, duels, ratings and players. One that changes nothing is not logged: None."""

from __future__ import annotations

from collections.abc import Iterable

from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden, NotFound, Refusal, RulingConflict
from minesweeper.service.moderation import targets
from minesweeper.service.moderation.actor import OPERATOR, Actor
from minesweeper.service.moderation.commit import check_right, commit, recheck_writes
from minesweeper.service.moderation.lookup import find_win, find_won_duel
from minesweeper.service.moderation.recheck import follow_up
from minesweeper.service.players.names import generated_name
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.moderation import reports
from minesweeper.storage.moderation.log import Closed, LogEntry, RulingAction, State
from minesweeper.storage.moderation.reports import Case, ReportReason
from minesweeper.storage.moderation.target_id import THE_PLAYER, TargetId
from minesweeper.storage.players.players import Player

# A transaction holds a hundred writes. Ruling again closes the next cases.
_CASES_AT_ONCE = 50
_ACTIONS = {status: action for action, status in targets.WIN_ACTIONS.items()}


def rule_on(
    backend: Backend, game_id: str, status: WinStatus, actor: Actor = OPERATOR
) -> LogEntry | None:
    entries, _ = rule_on_many(backend, [game_id], status, actor)
    return entries[0] if entries else None


def rule_on_many(
    backend: Backend, game_ids: Iterable[str], status: WinStatus, actor: Actor
) -> tuple[list[LogEntry], dict[str, Refusal]]:
    """A win that cannot be ruled on is skipped, with the reason. If all are, it is raised."""
    action, skipped, ruled = _ACTIONS[status], dict[str, Refusal](), []
    for game_id in dict.fromkeys(game_ids):
        try:
            player_id = find_win(backend, game_id).player_id
            ruled.append(
                (player_id, game_id, _rule(backend, player_id, action, actor, TargetId(game_id)))
            )
        except (Forbidden, NotFound, RulingConflict) as refusal:
            skipped[game_id] = refusal
    if skipped and not ruled:
        raise next(iter(skipped.values()))
    # After all the rulings, as a request may have time for only some of this.
    for player_id, game_id, _ in ruled:
        follow_up(backend, player_id, action, game_id, wait=not actor.moderator_id)
    return [entry for _, _, entry in ruled if entry], skipped


def rule_on_duel(
    backend: Backend, match_id: str, status: WinStatus, actor: Actor = OPERATOR
) -> LogEntry | None:
    """Approval rates it as played, and removal as its winner's loss."""
    _, winner_id = find_won_duel(backend, match_id)
    return _rule(backend, winner_id, _ACTIONS[status], actor, TargetId(match_id=match_id))


def rule_on_rating(
    backend: Backend,
    player_id: str,
    difficulty: Difficulty,
    status: WinStatus,
    actor: Actor = OPERATOR,
) -> LogEntry | None:
    """Approval lets it on the ladder, and removal keeps it off, wherever it goes from here."""
    return _rule(backend, player_id, _ACTIONS[status], actor, TargetId(rating=difficulty))


def rule_on_player(
    backend: Backend,
    player_id: str,
    action: RulingAction,
    actor: Actor = OPERATOR,
    name: str | None = None,
) -> LogEntry | None:
    """`name` is for a rename, which otherwise gives a generated one."""
    entry = _rule(backend, player_id, action, actor, name=name)
    follow_up(backend, player_id, action, "", wait=not actor.moderator_id)
    return entry


def dismiss(
    backend: Backend,
    player_id: str,
    actor: Actor = OPERATOR,
    reason: ReportReason | None = None,
    about: TargetId = THE_PLAYER,
) -> LogEntry | None:
    """Closes the case with this reason and target, or with neither all of the player's."""
    reason = reason or (ReportReason.CHEATING if about else None)
    return _rule(backend, player_id, RulingAction.DISMISS, actor, about, reason=reason)


def _rule(
    backend: Backend,
    player_id: str,
    action: RulingAction,
    actor: Actor,
    about: TargetId = THE_PLAYER,
    name: str | None = None,
    reason: ReportReason | None = None,
) -> LogEntry | None:
    check_right(actor, action, player_id)

    def draft(player: Player, entry: LogEntry) -> tuple[LogEntry, list[Write]] | None:
        target = targets.read_target(backend, player, action, about)
        check_right(actor, action, *target.players)
        before, after = target.state, _wanted(player, action, name)
        overrules = action in targets.WIN_ACTIONS and before.text and before != after
        if overrules and not actor.overrule:
            raise RulingConflict(f"Another ruling has already {before.text} {_named(about)}.")
        cases = _answered_by(backend.db, player_id, action, about, reason)
        if before == after and not cases:
            return None
        count = sum(case.open_reports for case in cases)
        grounds = [*target.grounds, *([f"{count} report{'s' * (count > 1)}"] if count else [])]
        entry = entry._replace(
            target=about,
            before=before,
            after=after,
            grounds=", ".join(grounds),
            closed=tuple(Closed(case.name, case.answered, case.reports) for case in cases),
        )
        case_writes = [reports.put_case(it, it._replace(answered=it.reports)) for it in cases]
        return entry, target.writes_for(after) + case_writes + recheck_writes(action, entry)

    return commit(backend, player_id, action, f"{about.key}|{name}|{reason}", actor, draft)


def _named(about: TargetId) -> str:
    if about.match_id:
        return f"duel {about.match_id}"
    return f"their {about.rating} rating" if about.rating else f"win {about.game_id}"


def _wanted(player: Player, action: RulingAction, name: str | None) -> State:
    if action in targets.WIN_ACTIONS:
        return State(targets.WIN_ACTIONS[action].value)
    if action in targets.FLAG_ACTIONS:
        return State(flag=targets.FLAG_ACTIONS[action][1])
    if action is RulingAction.RENAME:
        return State(name or (player.name if player.name_locked else generated_name()), True)
    return State(player.name) if action is RulingAction.UNLOCK_NAME else State()


def _answered_by(
    db: Database, player_id: str, action: RulingAction, about: TargetId, reason: ReportReason | None
) -> list[Case]:
    if action in targets.WIN_ACTIONS:
        reason = ReportReason.CHEATING
    elif action is RulingAction.RENAME:
        reason = ReportReason.NAME
    if reason:
        cases = [reports.load_case(db, player_id, reason, about)]
    elif action is RulingAction.BAN:
        cases = [
            it for it in reports.cases_about(db, player_id) if it.reason is ReportReason.CHEATING
        ]
    else:
        cases = reports.cases_about(db, player_id) if action is RulingAction.DISMISS else []
    return [case for case in cases if case.open_reports][:_CASES_AT_ONCE]
