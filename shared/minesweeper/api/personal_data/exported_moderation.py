"""Moderation's part of a player's export. It names no moderator, and nobody who reported them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from minesweeper.api.instants import instant
from minesweeper.api.moderation.views import log_entry_view
from minesweeper.service.backend import Backend
from minesweeper.service.moderation.details import seen_by
from minesweeper.storage.moderation import log, reports
from minesweeper.storage.players.players import Player


def rulings_on(backend: Backend, player: Player) -> Iterator[Mapping[str, Any]]:
    for entry in reversed(log.about(backend.db, player.id)):
        shown = log_entry_view(seen_by(player.id, entry), {}).items()
        yield {name: it for name, it in shown if name not in ("player", "moderator", "operator")}


def reports_by(backend: Backend, player: Player) -> Iterator[Mapping[str, Any]]:
    made = reports.written_by(backend.db, player.id)
    for report in sorted(made, key=lambda it: (it.at, it.player_id, it.case)):
        yield {
            "reported_at": instant(report.at),
            "player_id": report.player_id,
            "game_id": report.target.game_id or None,
            "match_id": report.match_id or None,
            "reason": report.reason,
            "note": report.note,
        }
