"""A player reports a win, another's play or a name."""

from __future__ import annotations

from minesweeper.engine.game import Status
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, NotFound, RateLimited
from minesweeper.service.ids import fingerprint, is_id
from minesweeper.service.players.lookup import find_player, load_caller
from minesweeper.service.scores.queued_wins import doubt_of
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.moderation import authorship, reports
from minesweeper.storage.moderation.reports import Report, ReportReason
from minesweeper.storage.players import players, rate_limits
from minesweeper.storage.players.rate_limits import RateLimit, RateLimitExceeded

REPORTS_PER_PLAYER = RateLimit(uses=20, window_ms=24 * 60 * 60 * 1000)


def report(
    backend: Backend,
    reporter_id: str,
    player_id: str,
    reason: ReportReason,
    game_id: str,
    note: str,
) -> None:
    """A repeat changes nothing, and does not count against the limit."""
    db = backend.db
    if player_id == reporter_id:
        raise Invalid(("player_id", "must be another player's"))

    def attempt() -> None:
        reporter = load_caller(backend, reporter_id)
        player, now = find_player(backend, player_id), backend.clock()
        if reason is ReportReason.NAME:
            # A new name can be reported afresh. It is no matter in which game it was seen.
            win, topic = None, f"{reason}#{fingerprint(player.name)[:16]}"
        else:
            win = _reported_win(backend, player_id, game_id) if game_id else None
            topic = f"{reason}#{game_id}"
        if authorship.has_written(db, reporter_id, player_id, topic):
            return
        count_write = rate_limits.put_report_count(db, reporter_id, REPORTS_PER_PLAYER, now)
        before = reports.load_case(db, player_id, reason, win.id if win else "")
        case = before._replace(
            reports=before.reports + 1, reported_at=now, win_doubt=doubt_of(win) if win else 0
        )
        new = Report(
            player_id, now, reason, case.game_id, case.reports, reporter_id, note, player.name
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


def _reported_win(backend: Backend, player_id: str, game_id: str) -> StoredGame:
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    # One answer for all three, so that a report tells nothing about a private game.
    if stored is None or stored.player_id != player_id or stored.game.status is not Status.WON:
        raise NotFound("That player has no such win.")
    return stored
