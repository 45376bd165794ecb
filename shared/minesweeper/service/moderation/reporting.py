"""A player reports a win, another's play, in a match or at large, or a name."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.engine.game import Status
from minesweeper.engine.review.evidence import evidence_of
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, NotFound, RateLimited
from minesweeper.service.ids import fingerprint, is_id
from minesweeper.service.players.lookup import find_player, load_caller
from minesweeper.service.scores.queued_wins import doubt_of
from minesweeper.storage.games import games
from minesweeper.storage.matches import matches
from minesweeper.storage.moderation import reports
from minesweeper.storage.moderation.reports import Report, ReportReason
from minesweeper.storage.moderation.target_id import THE_PLAYER, TargetId
from minesweeper.storage.players import players, rate_limits
from minesweeper.storage.players.players import Player
from minesweeper.storage.players.rate_limits import RateLimit, RateLimitExceeded

REPORTS_PER_PLAYER = RateLimit(uses=20, window_ms=24 * 60 * 60 * 1000)


class _Seen(NamedTuple):
    name: str
    doubt: Callable[[], float] = lambda: 0
    """It runs the solver, which a repeated or refused report must not cost."""


def report(
    backend: Backend,
    reporter_id: str,
    player_id: str,
    reason: ReportReason,
    seen_in: TargetId,
    note: str,
) -> None:
    """A repeat of a report that awaits a ruling changes nothing, and does not count."""
    db = backend.db
    if player_id == reporter_id:
        raise Invalid(("player_id", "must be another player's"))

    def attempt() -> None:
        reporter = load_caller(backend, reporter_id)
        player, now = find_player(backend, player_id), backend.clock()
        of_name = reason is ReportReason.NAME
        if seen_in.match_id:
            seen = _in_match(backend, player, seen_in.match_id)
        elif seen_in.game_id and not of_name:
            seen = _in_win(backend, player, seen_in.game_id)
        else:
            seen = _Seen(player.name)
        # A new name can be reported afresh. It is no matter where it was seen.
        target = THE_PLAYER if of_name else seen_in
        about = f"{reason}#{fingerprint(seen.name)[:16] if of_name else target.key}"
        before = reports.load_case(db, player_id, reason, target)
        if (topic := reports.next_topic(db, reporter_id, before, about)) is None:
            return
        count_write = rate_limits.put_count(
            db, reporter_id, rate_limits.REPORT_COUNTER, REPORTS_PER_PLAYER, now
        )
        case = before._replace(
            reports=before.reports + 1, reported_at=now, win_doubt=0 if of_name else seen.doubt()
        )
        new = Report(
            player_id,
            now,
            reason,
            target,
            case.reports,
            reporter_id,
            note,
            seen.name,
            seen_in.match_id,
        )
        checks = [players.check_unchanged(reporter), players.check_unchanged(player)]
        db.transact(
            [
                *checks,
                count_write,
                reports.put_case(before, case),
                *reports.report_writes(new, topic),
            ]
        )

    try:
        db.retry_on_conflict(attempt)
    except RateLimitExceeded as exceeded:
        message = f"A player may make {REPORTS_PER_PLAYER.uses} reports a day."
        raise RateLimited(message, exceeded.wait_ms) from None


def _in_win(backend: Backend, player: Player, game_id: str) -> _Seen:
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    # One answer for all three, so that a report tells nothing about a private game.
    if stored is None or stored.player_id != player.id or stored.game.status is not Status.WON:
        raise NotFound("That player has no such win.")
    return _Seen(player.name, lambda: doubt_of(stored))


def _in_match(backend: Backend, player: Player, match_id: str) -> _Seen:
    stored = matches.load(backend.db, match_id) if is_id(match_id) else None
    seat = stored.seat_of(player.id) if stored and not stored.expired(backend.clock()) else None
    if stored is None or seat is None:
        raise NotFound("That player has no seat in such a match.")
    name, match = stored.entrants[seat].name, stored.match
    return _Seen(name, lambda: evidence_of(match.stopped_game(seat)).doubt if match.result else 0)
