"""What moderators are shown, over HTTP and by `minesweeper admin --json`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.api.games.replay_view import replay_view
from minesweeper.api.instants import date_of, instant
from minesweeper.api.matches.replay_views import replay_of_seat
from minesweeper.api.matches.views import match_view
from minesweeper.api.moderation import replies
from minesweeper.api.players.views import rating_view, stats_view
from minesweeper.api.replies import PlayerName
from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Status
from minesweeper.service.scores.eligibility import objections, unranked_reasons
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.moderation.log import LogEntry
from minesweeper.storage.players.players import Player

if TYPE_CHECKING:
    from minesweeper.engine.review.evidence import Evidence
    from minesweeper.service.moderation.details import (
        GameDetails,
        MatchDetails,
        PlayerDetails,
        ShownReport,
    )
    from minesweeper.service.moderation.review_queue import QueueItem
    from minesweeper.service.players.ratings import ShownRating

Names = dict[str, str]


def player_summary(player: Player) -> replies.PlayerSummary:
    return {
        "id": player.id,
        "name": player.name,
        "created_at": instant(player.created_at),
        "banned": player.banned,
        "trusted": player.trusted,
        "moderator": player.moderator,
        "name_locked": player.name_locked,
    }


def game_summary(stored: StoredGame) -> replies.GameSummary:
    game, ruling = stored.game, stored.moderation.status
    return {
        "id": stored.id,
        "status": "won" if game.status is Status.WON else "lost",
        "difficulty": stored.difficulty.value,
        "mode": game.setup.mode.value,
        "daily": None if stored.daily is None else date_of(stored.daily),
        "time_ms": game.time_ms,
        "bbbv": bbbv(game.board),
        "finished_at": instant(stored.finished_at),
        "unranked_reasons": unranked_reasons(stored),
        "ruling": ruling.value if ruling else None,
    }


def match_summary(stored: StoredMatch) -> replies.MatchSummary | None:
    match, moderation = stored.match, stored.duel.moderation
    if match.result is None or match.ended_at is None or match.starts_at is None:
        return None
    return {
        "id": stored.id,
        "difficulty": match.difficulty.value,
        "rated": stored.rated,
        "reason": match.result.reason.value,
        "time_ms": max(0, match.ended_at - match.starts_at),
        "ended_at": instant(match.ended_at),
        "players": [
            {
                "player": {"id": who.player_id, "name": who.name} if who.player_id else None,
                "won": index == stored.winner,
                "rating_change": who.rating_change,
            }
            for index, who in enumerate(stored.entrants)
        ],
        "rating_status": stored.rating_status.value if stored.rating_status else None,
        "rating_note": stored.duel.note.value if stored.duel.note else None,
        "objections": objections(moderation._replace(status=None)),
        "ruling": moderation.status.value if moderation.status else None,
    }


def rating_summary(shown: ShownRating) -> replies.RatingSummary:
    ruling = shown.rating.status
    return {**rating_view(shown), "ruling": ruling.value if ruling else None}


def queue_item_view(waiting: QueueItem) -> replies.QueueItem:
    place, player, win, case, match, rated = waiting
    return {
        "kind": place.kind.value,
        "doubt": place.doubt,
        "queued_at": instant((rated.rating.changed_at or player.created_at) if rated else place.at),
        "player": player_summary(player),
        "game_id": place.target.game_id or None,
        "win": game_summary(win) if win else None,
        "match_id": place.target.match_id or None,
        "match": match_summary(match) if match else None,
        "rating": rating_summary(rated) if rated else None,
        "reason": case.reason.value if case else None,
        "reports": case.open_reports if case else 0,
    }


def log_entry_view(entry: LogEntry, names: Names) -> replies.LogEntry:
    # Only a name's state has text, when it is about the player.
    game_id, match_id, difficulty = entry.target
    renamed = not entry.target and entry.before.text != entry.after.text
    return {
        "id": entry.id,
        "ruled_at": instant(entry.at),
        "action": entry.action.value,
        "player": {"id": entry.player_id, "name": names.get(entry.player_id, "")},
        "game_id": game_id or None,
        "match_id": match_id or None,
        "difficulty": difficulty.value if difficulty else None,
        "old_name": entry.before.text if renamed else None,
        "new_name": entry.after.text if renamed else None,
        "moderator": _named(entry.moderator_id, names),
        "operator": entry.operator or None,
        "grounds": entry.grounds,
        "note": entry.note,
        "undoes": entry._replace(number=entry.undoes).id if entry.undoes else None,
        "undone_by": entry._replace(number=entry.undone_by).id if entry.undone_by else None,
    }


def _evidence_view(evidence: Evidence) -> replies.Evidence:
    return {
        "doubt": evidence.doubt,
        "hold_reasons": list(evidence.hold_reasons),
        "measures": [
            {
                "name": measure.name,
                "label": measure.label,
                "value": measure.value,
                "unit": measure.unit,
                "human_limit": measure.human_limit,
                "unusual": measure.unusual,
            }
            for measure in evidence.measures
        ],
        "pace": [
            {
                "at_ms": point.at_ms,
                "t_ms": point.t_ms,
                "clicks": point.clicks,
                "opened": point.opened,
            }
            for point in evidence.pace
        ],
    }


def game_details_view(details: GameDetails) -> replies.GameDetails:
    return {
        "game": game_summary(details.stored),
        "player": player_summary(details.player),
        "replay": replay_view(details.stored, details.player),
        **_evidence_view(details.evidence),
        "played": details.totals.played,
        "won": details.totals.won,
        "other_times": [
            {
                "game_id": win.game_id,
                "time_ms": win.time_ms,
                "finished_at": instant(win.finished_at),
                "standing": win.rank_status.value,
            }
            for win in details.other_times
        ],
        "reports": [_report_view(shown, details.names) for shown in details.reports],
    }


def match_details_view(details: MatchDetails) -> replies.MatchDetails:
    stored = details.current.stored
    return {
        "match": match_view(details.current),
        "summary": match_summary(stored),
        "seats": [
            {
                "player": player_summary(player) if player else None,
                "rating": rating_summary(rating) if rating else None,
                "replay": replay_of_seat(stored, index) if player else None,
                "evidence": _evidence_view(evidence) if evidence else None,
            }
            for index, (player, evidence, rating) in enumerate(details.seats)
        ],
        "reports": [_report_view(shown, details.names) for shown in details.reports],
    }


def player_details_view(details: PlayerDetails) -> replies.PlayerDetails:
    return {
        "player": player_summary(details.player),
        "stats": stats_view(details.stats),
        "games": [game_summary(stored) for stored in details.games.games],
        "cursor": details.games.cursor,
        "open_reports": details.open_reports,
        "reports": [_report_view(shown, details.names) for shown in details.reports],
        "rulings": [log_entry_view(entry, details.names) for entry in details.rulings],
        "ratings": [rating_summary(shown) for shown in details.ratings],
        "duels": list(filter(None, map(match_summary, details.duels))),
    }


def _report_view(shown: ShownReport, names: Names) -> replies.PlayerReport:
    report, reporter = shown.report, _named(shown.report.reporter_id, names)
    return {
        "reported_at": instant(report.at),
        "reason": report.reason.value,
        "game_id": report.target.game_id or None,
        "match_id": report.match_id or None,
        "name": report.name,
        "note": report.note if reporter else "",
        "reporter": reporter,
        "open": shown.is_open,
    }


def _named(player_id: str, names: Names) -> PlayerName | None:
    return {"id": player_id, "name": names[player_id]} if player_id in names else None
