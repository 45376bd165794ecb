"""Rating a finished duel, holding it or voiding it.

The match and both ratings change in one transaction, conditional on all that was read. So the
worker, rulings and `rebuild` can race or repeat, and each rating still changes once.
"""

from __future__ import annotations

from minesweeper.engine.match import Reason
from minesweeper.engine.review.evidence import evidence_of
from minesweeper.engine.review.suspicions import FREE_CLICKS
from minesweeper.service.backend import Backend
from minesweeper.service.matches.current import find
from minesweeper.service.matches.no_shows import has_moved
from minesweeper.service.matches.rating_model import rating_changes, with_duel, without_duel
from minesweeper.service.scores.eligibility import objections
from minesweeper.service.scores.review_win import with_verdict
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.games.stored_game import Moderation, WinStatus
from minesweeper.storage.matches import matches, ratings
from minesweeper.storage.matches.duel import Duel, RatingChange, RatingNote
from minesweeper.storage.matches.ratings import Rating
from minesweeper.storage.matches.stored_match import RatingStatus, StoredMatch
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

_STATUSES = {None: RatingStatus.APPLIED, RatingNote.HELD: RatingStatus.PENDING}


def rate(backend: Backend, match_id: str) -> bool:
    """True if the duel changed."""

    def attempt() -> bool:
        current = find(backend, match_id)
        if current is None or not is_unsettled(stored := current.stored):
            return False
        after, writes = judged(backend, stored, stored.duel.moderation.status)
        if after != stored:
            backend.db.transact(writes)
        return after != stored

    return backend.db.retry_on_conflict(attempt)


def is_unsettled(stored: StoredMatch) -> bool:
    """Pending, or void since a ban that came while it was held: lifting that holds it again."""
    was_held = stored.duel.note is RatingNote.INELIGIBLE and stored.duel.moderation != Moderation()
    return bool(stored.match.result) and (stored.rating_status is RatingStatus.PENDING or was_held)


def judged(
    backend: Backend, stored: StoredMatch, ruling: WinStatus | None
) -> tuple[StoredMatch, list[Write]]:
    """A finished duel as it should be under this ruling, and the transaction that makes it so."""
    seated = [
        players.load(backend.db, it.player_id) if it.player_id else None for it in stored.entrants
    ]
    duel = stored.duel._replace(moderation=stored.duel.moderation._replace(status=ruling))
    note = _void_note(stored, seated)
    if not note and stored.rating_status is RatingStatus.PENDING and not duel.note:
        duel = _reviewed(backend, stored, duel)
    winner = None if stored.winner is None else seated[stored.winner]
    trusted = bool(winner and winner.trusted)
    waits = not ruling and bool(objections(duel.moderation._replace(trusted=trusted)))

    was_applied = stored.rating_status is RatingStatus.APPLIED
    writes = [players.check_unchanged(player) for player in seated if player]
    if was_applied and not waits and duel.overturned == stored.duel.overturned:
        after = stored._replace(duel=duel)
    else:
        note = note or (RatingNote.HELD if waits else None)
        status = _STATUSES.get(note, RatingStatus.VOID)
        after = stored._replace(rating_status=status, duel=duel._replace(note=note))
        if was_applied or not note:
            after, rating_writes = _with_new_ratings(backend, after, seated)
            writes += rating_writes
    return after, [matches.put_revised(stored, after)[1], *writes]


def _void_note(stored: StoredMatch, seated: list[Player | None]) -> RatingNote | None:
    if not all(player and not player.banned for player in seated):
        return RatingNote.INELIGIBLE
    # What an earlier release rated stays rated, also through a ruling.
    played = stored.rating_status is RatingStatus.APPLIED or all(map(has_moved, stored.match.seats))
    return None if played else RatingNote.NOT_PLAYED


def _reviewed(backend: Backend, stored: StoredMatch, duel: Duel) -> Duel:
    match = stored.match
    if match.result is None or stored.winner is None:
        return duel
    game, cleared = match.stopped_game(stored.winner), match.result.reason is Reason.CLEARED
    # Also one who did not clear the board, or a script could stop short and wait for the timeout.
    if not cleared and game.log.length <= FREE_CLICKS:
        return duel
    limit_ms = backend.hold_under.of(match.difficulty) if cleared else 0
    moderation = with_verdict(duel.moderation, game, limit_ms)
    # The evidence runs the solver, so only a duel that may be queued pays for it.
    doubt = evidence_of(game).doubt if moderation != duel.moderation else 0
    return duel._replace(moderation=moderation, doubt=doubt)


def _with_new_ratings(
    backend: Backend, stored: StoredMatch, seated: list[Player | None]
) -> tuple[StoredMatch, list[Write]]:
    """Takes back the changes that the seats hold, and makes new ones if the duel is applied."""
    difficulty, entrants = stored.match.difficulty, stored.entrants
    found = [ratings.load(backend.db, it.id, difficulty) if it else Rating() for it in seated]
    taken_back = [
        RatingChange(it.rating_change, it.deviation_change, it.refunded)
        for it in entrants
        if it.rating_change is not None
    ]
    after = list(map(without_duel, found, taken_back)) or found
    if stored.rating_status is RatingStatus.APPLIED:
        winner = stored.winner
        if winner is not None and stored.duel.overturned:
            winner = 1 - winner
        # Worked out again from today's ratings, they would not be what the ruling replaced.
        changes = stored.duel.replaced or rating_changes(after, winner)
        after, replaced = list(map(with_duel, after, changes)), tuple(taken_back)
        entrants = tuple(
            it._replace(rating_change=points, deviation_change=deviation, refunded=refunded)
            for it, (points, deviation, refunded) in zip(entrants, changes, strict=True)
        )
    else:
        replaced = ()
        entrants = tuple(
            it._replace(rating_change=None, deviation_change=0, refunded=False) for it in entrants
        )

    now = backend.clock()
    writes = [
        write
        for player, old, new in zip(seated, found, after, strict=True)
        if player
        for write in ratings.rating_writes(
            player.id, difficulty, old, new._replace(changed_at=now), corrected=bool(taken_back)
        )
    ]
    return stored._replace(entrants=entrants, duel=stored.duel._replace(replaced=replaced)), writes
