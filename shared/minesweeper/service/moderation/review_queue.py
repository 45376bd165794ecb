"""Reading the queue: wins, duels, ratings and reports, the most doubtful first."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import PRESETS
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.players.ratings import ShownRating, is_held
from minesweeper.service.scores.eligibility import awaits_ruling, objections
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import StoredGame
from minesweeper.storage.matches import matches, ratings
from minesweeper.storage.matches.duel import RatingNote
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.moderation import queue, reports
from minesweeper.storage.moderation.queue import QueueKind, QueuePlace
from minesweeper.storage.moderation.reports import Case
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

_POSITION = r"\d{4}#\d{13}#[\w#]{1,80}"


class QueueItem(NamedTuple):
    place: QueuePlace
    player: Player
    win: StoredGame | None = None
    case: Case | None = None
    match: StoredMatch | None = None
    rating: ShownRating | None = None


class QueuePage(NamedTuple):
    items: list[QueueItem]
    cursor: str | None


def queue_page(
    backend: Backend, kind: QueueKind | None, limit: int, cursor: str | None, viewer_id: str = ""
) -> QueuePage:
    """A page may be short, or even empty, and not the last."""
    scope = f"queue#{kind}"
    before = read_cursor(scope, cursor, _POSITION) if cursor else None
    kinds = [kind] if kind else QueueKind
    lists = (_listed(backend, it, before, limit + 1, viewer_id) for it in kinds)
    places = sorted((place for listed in lists for place in listed), reverse=True)
    following = write_cursor(scope, places[limit - 1].order) if len(places) > limit else None
    return QueuePage(_still_waiting(backend, places[:limit]), following)


def _listed(
    backend: Backend, kind: QueueKind, before: str | None, limit: int, viewer_id: str
) -> list[QueuePlace]:
    """Without the reports about the viewer, which a cursor must not give away either."""
    if kind is QueueKind.RATING:
        high = queue.high_ratings(backend.db, filter(backend.hold_under.of, PRESETS))
        return [it for it in high if before is None or it.order < before][:limit]
    hidden_id = viewer_id if kind is QueueKind.REPORT else None
    shown: list[QueuePlace] = []
    while len(shown) < limit:
        places = list(queue.listed(backend.db, kind, before, limit))
        shown += [it for it in places if it.player_id != hidden_id]
        if len(places) < limit:
            break
        before = places[-1].order
    return shown


def flagged_wins(backend: Backend, limit: int) -> list[tuple[StoredGame, str]]:
    """Newest first, each with its player's name."""
    places = sorted(queue.listed(backend.db, QueueKind.FLAGGED, None, None), key=lambda it: -it.at)
    return [(it.win, it.player.name) for it in _still_waiting(backend, places[:limit]) if it.win]


def _still_waiting(backend: Backend, places: list[QueuePlace]) -> list[QueueItem]:
    """The lists lag behind rulings, bans and erasures, so each entry is checked."""
    db, now = backend.db, backend.clock()
    wins = games.load_many(db, sorted({place.target.game_id for place in places} - {""}))
    loaded = matches.load_many(db, sorted({place.target.match_id for place in places} - {""}))
    kept = {
        id_: it._replace(match=it.match.at(now))
        for id_, it in loaded.items()
        if not it.expired(now)
    }
    rated = ratings.load_many(
        db, sorted({(it.player_id, it.target.rating) for it in places if it.target.rating})
    )
    names = {(place.player_id, place.case) for place in places if place.kind is QueueKind.REPORT}
    cases = {(case.player_id, case.name): case for case in reports.load_cases(db, sorted(names))}
    ids = {place.player_id for place in places}
    ids |= {entrant.player_id for match in kept.values() for entrant in match.entrants}
    profiles = players.load_many(db, ids - {""})

    def item_at(place: QueuePlace) -> QueueItem | None:
        game_id, match_id, difficulty = place.target
        player, win, match = profiles.get(place.player_id), wins.get(game_id), kept.get(match_id)
        if place.kind is QueueKind.DUEL:
            return _held_duel(place, match, profiles) if match else None
        if player and place.kind is QueueKind.REPORT:
            case = cases.get((player.id, place.case))
            return (
                QueueItem(place, player, win, case, match) if case and case.open_reports else None
            )
        if player is None or player.banned:
            return None
        if difficulty and (rating := rated.get((player.id, difficulty))) and not rating.status:
            shown = ShownRating(difficulty, rating, is_held(backend, player, difficulty, rating))
            return QueueItem(place, player, rating=shown) if shown.held else None
        return QueueItem(place, player, win) if win and awaits_ruling(win) else None

    return list(filter(None, map(item_at, places)))


def _held_duel(
    place: QueuePlace, match: StoredMatch, profiles: dict[str, Player]
) -> QueueItem | None:
    seated = [it for who in match.entrants if (it := profiles.get(who.player_id)) and not it.banned]
    if match.duel.note is not RatingNote.HELD or match.winner is None or len(seated) < 2:
        return None
    winner = seated[match.winner]
    waits = objections(match.duel.moderation._replace(trusted=winner.trusted))
    return QueueItem(place, winner, match=match) if waits else None
