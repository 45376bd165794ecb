"""Reading the queue: held wins, flagged wins and reports, the most doubtful first."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.scores.eligibility import awaits_ruling
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.moderation import queue, reports
from minesweeper.storage.moderation.queue import QueueKind, QueuePlace
from minesweeper.storage.moderation.reports import Case
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

_POSITION = r"\d{4}#\d{13}#[\w#]{1,80}"


class QueueItem(NamedTuple):
    place: QueuePlace
    player: Player
    win: StoredGame | None
    case: Case | None


class QueuePage(NamedTuple):
    items: list[QueueItem]
    cursor: str | None


def queue_page(
    backend: Backend, kind: QueueKind | None, limit: int, cursor: str | None
) -> QueuePage:
    """A page may be short, or even empty, and not the last."""
    scope = f"queue#{kind}"
    before = read_cursor(scope, cursor, _POSITION) if cursor else None
    lists = (
        queue.listed(backend.db, it, before, limit + 1) for it in ([kind] if kind else QueueKind)
    )
    places = sorted((place for listed in lists for place in listed), reverse=True)
    following = write_cursor(scope, places[limit - 1].order) if len(places) > limit else None
    return QueuePage(_still_waiting(backend, places[:limit]), following)


def flagged_wins(backend: Backend, limit: int) -> list[tuple[StoredGame, str]]:
    """Newest first, each with its player's name."""
    places = sorted(queue.listed(backend.db, QueueKind.FLAGGED, None, None), key=lambda it: -it.at)
    return [(it.win, it.player.name) for it in _still_waiting(backend, places[:limit]) if it.win]


def _still_waiting(backend: Backend, places: list[QueuePlace]) -> list[QueueItem]:
    """The lists lag behind rulings, bans and erasures, so each entry is checked."""
    db = backend.db
    owners = players.load_many(db, {place.player_id for place in places})
    wins = games.load_many(db, sorted({place.game_id for place in places} - {""}))
    names = {(place.player_id, place.case) for place in places if place.kind is QueueKind.REPORT}
    cases = {(case.player_id, case.name): case for case in reports.load_cases(db, sorted(names))}
    found = []
    for place in places:
        player, win = owners.get(place.player_id), wins.get(place.game_id)
        if player and place.kind is QueueKind.REPORT:
            if (case := cases.get((player.id, place.case))) and case.open_reports:
                found.append(QueueItem(place, player, win, case))
        elif player and win and awaits_ruling(win) and not player.banned:
            found.append(QueueItem(place, player, win, None))
    return found
