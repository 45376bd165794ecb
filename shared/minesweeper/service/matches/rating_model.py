"""The arithmetic of ratings. A change is in whole points, so it can be taken back exactly."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce

from minesweeper.storage.matches.duel import RatingChange
from minesweeper.storage.matches.ratings import LADDER_FROM_MATCHES, Rating

# Anyone can make guests, so beating them leads no higher than this.
MOST_FROM_NEWCOMERS = 1700

_NEW = Rating()
# The library's own proportions, but for a larger tau: a rating goes on following a player's form.
_MODEL = PlackettLuce(_NEW.mean, _NEW.deviation, beta=_NEW.deviation / 2, tau=_NEW.deviation / 30)


def rating_changes(before: Sequence[Rating], winner: int | None) -> list[RatingChange]:
    # A tie is half a win for each: the library's own ties differ from one version to the next.
    outcomes = [_after_win(before, index) for index in ((0, 1) if winner is None else (winner,))]
    changes = []
    for index, (old, opponent) in enumerate(zip(before, reversed(before), strict=True)):
        mean, deviation = map(fmean, zip(*(it[index] for it in outcomes), strict=True))
        points = round(mean - old.mean)
        if opponent.matches < LADDER_FROM_MATCHES:
            points = min(points, max(0, MOST_FROM_NEWCOMERS - old.shown))
        changes.append(RatingChange(points, round(deviation - old.deviation, 6)))
    return changes


def with_duel(rating: Rating, change: RatingChange) -> Rating:
    return rating._replace(
        mean=rating.mean + (0 if change.refunded else change.points),
        deviation=round(rating.deviation + change.deviation, 6),
        matches=rating.matches + 1,
    )


def without_duel(rating: Rating, change: RatingChange) -> Rating:
    """Later duels are not worked out again: their players have been told the results."""
    return rating._replace(
        mean=rating.mean - (0 if change.refunded else change.points),
        deviation=min(round(rating.deviation - change.deviation, 6), _NEW.deviation),
        matches=max(0, rating.matches - 1),
    )


def _after_win(before: Sequence[Rating], winner: int) -> list[tuple[float, float]]:
    teams = [[_MODEL.rating(rating.mean, rating.deviation)] for rating in before]
    ranks = [1.0 if index == winner else 2.0 for index in range(len(before))]
    return [(new.mu, new.sigma) for [new] in _MODEL.rate(teams, ranks)]
