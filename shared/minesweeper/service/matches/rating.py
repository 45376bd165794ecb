"""Changing two ratings for a finished duel, in one transaction with the mark that it was done."""

from __future__ import annotations

from openskill.models import PlackettLuce

from minesweeper.engine.match import Reason
from minesweeper.engine.review.suspicions import FREE_CLICKS, review
from minesweeper.service.backend import Backend
from minesweeper.service.matches.current import find
from minesweeper.storage.matches import matches, ratings
from minesweeper.storage.matches.ratings import Rating
from minesweeper.storage.matches.stored_match import RatingStatus, StoredMatch
from minesweeper.storage.players import players

_NEW = Rating()
# The library's own proportions, but for a larger tau: a rating goes on following a player's form.
_MODEL = PlackettLuce(_NEW.mean, _NEW.deviation, beta=_NEW.deviation / 2, tau=_NEW.deviation / 30)


def rate(backend: Backend, match_id: str) -> None:
    backend.db.retry_on_conflict(lambda: _rate(backend, match_id))


def updated(before: list[Rating], places: list[int]) -> list[Rating]:
    teams = [[_MODEL.rating(rating.mean, rating.deviation)] for rating in before]
    return [
        Rating(round(new.mu, 6), new.sigma, old.matches + 1)
        for old, [new] in zip(before, _MODEL.rate(teams, [*map(float, places)]), strict=True)
    ]


def _rate(backend: Backend, match_id: str) -> None:
    db = backend.db
    if (current := find(backend, match_id)) is None:
        return
    stored = current.stored
    if not stored.match.result or stored.rating_status is not RatingStatus.PENDING:
        return
    found = [players.load(db, it.player_id) if it.player_id else None for it in stored.entrants]
    eligible = [player for player in found if player and not player.banned]
    if len(eligible) < len(found) or _winner_is_flagged(stored):
        matches.replace(db, stored, stored._replace(rating_status=RatingStatus.VOID))
        return

    difficulty = stored.match.difficulty
    before = [ratings.load_all(db, player.id).get(difficulty, _NEW) for player in eligible]
    after = updated(before, stored.match.places())
    rated, writes = stored._replace(rating_status=RatingStatus.APPLIED), []
    for index, (player, old, new) in enumerate(zip(eligible, before, after, strict=True)):
        entrant = stored.entrants[index]._replace(rating_change=new.shown - old.shown)
        rated = rated.with_entrant(index, entrant)
        writes += [
            players.check_unchanged(player),
            ratings.put_rating(player.id, difficulty, old, new),
        ]
    db.transact([matches.put_revised(stored, rated)[1], *writes])


def _winner_is_flagged(stored: StoredMatch) -> bool:
    result = stored.match.result
    if result is None or result.winner is None:
        return False
    cleared = result.reason is Reason.CLEARED
    game = stored.match.stopped_game(result.winner)
    # Also one who did not clear the board, or a script could stop short and wait for the timeout.
    return (cleared or game.log.length > FREE_CLICKS) and bool(review(game))
