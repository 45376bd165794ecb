"""Searching for a rated duel: claim another's waiting place, or else take one.

Each place is a match of its own, so searches share no item. A player's pointer changes in the same
transaction as their seat, which keeps them to one duel at a time.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from minesweeper.engine.game import Game
from minesweeper.engine.match import COUNTDOWN_MS, TIME_LIMITS_MS
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden
from minesweeper.service.games.start import count_new_game
from minesweeper.service.ids import new_id
from minesweeper.service.matches.current import Snapshot, find
from minesweeper.service.matches.no_shows import check_may_search, no_shows_of
from minesweeper.service.matches.pairing import nearest_place
from minesweeper.service.matches.seats import (
    SEAT_ATTEMPTS,
    WAIT_MS,
    deal,
    new_match,
    seat_writes,
    take_seat,
)
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.dynamo.client import giving_way
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.matches import match_lists, matches, quick_queue, ratings
from minesweeper.storage.matches.stored_match import RatingStatus, StoredMatch

PLACE_KEPT_MS = 30_000
# A search that has lost so many places to others waits instead, and is soon claimed itself.
_CLAIMS = 3


def quick(backend: Backend, player_id: str, difficulty: Difficulty) -> Snapshot:
    search = _Search(backend, player_id, difficulty)
    current = search.run()
    if search.took_place and not search.tried:
        # Two who came at once have each missed the other. If the index lags, a renewal pairs them.
        with suppress(Unavailable):
            if search.nearest(current.stored):
                return search.run()
    return current


class _Search:
    """One request. What is cached is not done again after losing a race."""

    def __init__(self, backend: Backend, player_id: str, difficulty: Difficulty) -> None:
        self.backend, self.player_id, self.difficulty = backend, player_id, difficulty
        self.took_place = False
        self.tried: set[str] = set()
        """The places that it has tried to claim."""
        self.nth: int | None = None

    @cached_property
    def rating(self) -> int:
        return ratings.load(self.backend.db, self.player_id, self.difficulty).shown

    @cached_property
    def game(self) -> Game:
        return deal(self.backend, self.difficulty)

    def nearest(self, own: StoredMatch | None) -> Snapshot | None:
        if len(self.tried) >= _CLAIMS:
            return None
        return nearest_place(
            self.backend, self.player_id, self.difficulty, self.rating, own, self.tried
        )

    def run(self) -> Snapshot:
        return self.backend.db.retry_on_conflict(self._attempt, SEAT_ATTEMPTS)

    def _attempt(self) -> Snapshot:
        backend, difficulty = self.backend, self.difficulty
        player = load_caller(backend, self.player_id)
        if player.banned:
            raise Forbidden("You are banned from rated duels. Private races are still open to you.")
        pointer = quick_queue.load_pointer(backend.db, player.id)
        # Reading a duel whose place has lapsed cancels it, so a late claim cannot revive it.
        duels = [found for id_ in pointer.match_ids if (found := find(backend, id_))]
        for duel in duels:
            if not (duel.stored.match.ended or duel.stored.match.waiting):
                return duel
        places = [stored for stored, _ in duels if stored.match.waiting]
        own = next((it for it in places if it.match.difficulty is difficulty), None)
        no_shows = no_shows_of(pointer, [stored for stored, _ in duels])
        if own is None:
            check_may_search(no_shows, backend.clock())
            self.nth = self.nth or count_new_game(backend.db, player.id, backend.clock())[1]

        def move_writes(to: StoredMatch) -> list[Write]:
            given_up = [_put_moved(it, to.id, backend.clock()) for it in places if it.id != to.id]
            stays = pointer.match_id == to.id
            return (
                given_up if stays else [*given_up, quick_queue.put_pointer(pointer, to, no_shows)]
            )

        if other := self.nearest(own):
            self.tried.add(other.stored.id)
            ends_at = other.now + COUNTDOWN_MS + TIME_LIMITS_MS[difficulty]
            deadline = quick_queue.put_deadline(other.stored.id, ends_at)
            with giving_way():
                return take_seat(backend, other, player, deadline, *move_writes(other.stored))

        if own:
            now = backend.clock()
            if (renewed := self._renewed(own, now)) == own:
                return Snapshot(own, now)
            stored, write = matches.put_revised(own, renewed)
            if also := move_writes(stored):
                backend.db.transact([write, match_lists.check_name(player), *also])
            else:
                backend.db.write(write)
            return Snapshot(stored, now)

        game, now = self.game, backend.clock()
        stored = new_match(new_id(), player, difficulty, game, 2, now, self.nth or 0)
        stored = self._renewed(stored._replace(rating_status=RatingStatus.PENDING), now)
        backend.db.transact(
            [matches.put_new(stored), *seat_writes(player, stored), *move_writes(stored)]
        )
        self.took_place = True
        return Snapshot(stored, now)

    def _renewed(self, stored: StoredMatch, now: int) -> StoredMatch:
        until = min(now + PLACE_KEPT_MS, stored.created_at + WAIT_MS)
        return stored._replace(
            match=stored.match._replace(waits_until=until),
            duel=stored.duel._replace(host_rating=self.rating),
        )


def _put_moved(place: StoredMatch, match_id: str, now: int) -> Write:
    duel = place.duel._replace(moved_to=match_id)
    return matches.put_revised(place, place._replace(match=place.match.cancel(now), duel=duel))[1]
